"""Artificial errors. Their sorts and shares follow the real ones of the tuning sources."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from spacy_newsense.text.kana import HIRAGANA, KANJI, KATAKANA, to_hiragana, to_katakana
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.corrections import difference
from spacy_newsense.typos.operations import Operation

from .keyboard import mistyped, stray, voiced_otherwise

# What is written in place of each particle or ending, the likelier the more often it stands here.
_CONFUSED = {
    "を": "がががががのののののにににととはでお",
    "が": "ををををををのにかはで",
    "の": "ををををににがなもはとで",
    "に": "ををををののななががでと",
    "と": "ををのにで",
    "で": "のののをにててが",
    "は": "のをなばがに",
    "な": "ににににののはが",
    "て": "たたでと",
    "た": "てててだ",
    "も": "の",
    "か": "がを",
    "ば": "は",
    "だ": "た",
}
_PARTICLES = "をををののにににががははでとなも"
_LEFT_OVER = ("する", "した", "して", "こと", "され", "いる", "ます", "から", "ない", "です")
_INFLECTING = ("動詞", "形容詞")
_LEAST_GAP = 5  # In tokens, between two errors.
_TRIES = 12
_MOST_HOMOPHONES = 16

Slip = Callable[[Form, Form], str | None]  # A token and the one before it -> what is written for the token.


class Mistake(NamedTuple):
    """An error, by the edit that mends it."""

    start: int  # In the text as written.
    end: int
    replacement: str
    operation: Operation


class ErrorMaker:
    def __init__(self, counts: Counter[Form]) -> None:
        self.random = Random()
        self._counts = counts
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._kanji_readings: dict[str, set[str]] = defaultdict(set)
        for form, count in counts.items():
            if KANJI.search(form.surface) and form.surface.isalpha() and KATAKANA.fullmatch(form.reading):
                spellings[form.reading][form.surface] += count // (8 if "固有名詞" in form.tag else 1) + 1
                if len(form.surface) == 1:
                    self._kanji_readings[form.surface].add(form.reading)
        # An input method offers rare words more than their share of use.
        self._by_reading = {
            reading: [(text, count**0.5) for text, count in own.most_common(_MOST_HOMOPHONES)]
            for reading, own in spellings.items()
        }
        self._norms = {form.surface: form.norm for form, _ in reversed(counts.most_common())}
        self._inflections: dict[str, Counter[str]] = defaultdict(Counter)
        for form, count in counts.items():
            if form.tag.startswith(_INFLECTING):
                self._inflections[form.lemma][form.surface] += count
        self._parts = self._kanji_by_reading()
        shares: list[tuple[Slip, float]] = [
            (self._particle_dropped, 9),
            (self._hiragana_dropped, 7),
            (self._katakana_dropped, 3.5),
            (self._kanji_dropped, 1.5),
            (self._word_dropped, 0.8),
            (self._doubled, 5),
            (self._particle_added, 5),
            (self._kana_added, 5),
            (self._word_left_over, 1.5),
            (self._letter_added, 0.4),
            (self._particle_confused, 18),
            (self._hiragana_mistyped, 6),
            (self._inflected_wrongly, 2),
            (self._voiced_wrongly, 2.5),
            (self._katakana_mistyped, 4.5),
            (self._swapped, 1.5),
            (self._converted, 24),
            (self._converted_in_two, 4),
            (self._kana_converted, 3),
            (self._kanji_converted, 3),
            (self._mistyped_and_converted, 5),
        ]
        self._slips, self._odds = [slip for slip, _ in shares], list(accumulate(each for _, each in shares))

    def corrupt(self, forms: Sequence[Form], errors: int) -> tuple[str, list[Mistake]]:
        """The text of some tokens, with up to so many errors."""
        written: dict[int, str] = {}
        for slip in self.random.choices(self._slips, cum_weights=self._odds, k=errors):
            for _ in range(_TRIES * (len(forms) > 2)):
                place = self.random.randrange(len(forms))
                # What has no tag is no word of the corpora: a space, or a planted name.
                if not forms[place].tag or any(abs(place - other) < _LEAST_GAP for other in written):
                    continue
                wrong = slip(forms[place], forms[max(place - 1, 0)])
                if wrong is not None and wrong != forms[place].surface:
                    written[place] = wrong
                    break
        pieces, mistakes, size = [], [], 0
        for place, form in enumerate(forms):
            piece = written.get(place, form.surface)
            if place in written and (mistake := _mistake(piece, form.surface, size)):
                mistakes.append(mistake)
            else:
                piece = form.surface
            # Tokens have lost their spaces, and Latin words would join.
            if piece.isascii() and piece.isalnum() and place not in written:
                piece += " " * (place + 1 < len(forms) and forms[place + 1].surface.isascii())
            pieces.append(piece)
            size += len(piece)
        return "".join(pieces), mistakes

    def _at(self, form: Form, is_wanted: Callable[[str], object]) -> int | None:
        places = [place for place, character in enumerate(form.surface) if is_wanted(character)]
        return self.random.choice(places) if places else None

    def _changed(
        self, form: Form, is_wanted: Callable[[str], object], new: Callable[[str], str]
    ) -> str | None:
        if (place := self._at(form, is_wanted)) is None:
            return None
        return form.surface[:place] + new(form.surface[place]) + form.surface[place + 1 :]

    def _particle_dropped(self, form: Form, before: Form) -> str | None:
        is_optional = form.surface in "はも" and self.random.random() < 0.7
        return "" if form.surface in _CONFUSED and form.tag.startswith("助詞") and not is_optional else None

    def _hiragana_dropped(self, form: Form, before: Form) -> str | None:
        # てる for ている is casual, and no error.
        if form.tag.startswith("助詞") or (form.norm == "居る" and self.random.random() < 0.85):
            return None
        return self._changed(form, HIRAGANA.match, lambda _: "")

    def _katakana_dropped(self, form: Form, before: Form) -> str | None:
        wrong = self._changed(form, KATAKANA.match, lambda _: "") if _is_loanword(form) else None
        return None if wrong and self._is_variant(wrong, form) else wrong

    def _kanji_dropped(self, form: Form, before: Form) -> str | None:
        is_word = len(form.surface) == 2 and "固有名詞" not in form.tag
        return self._changed(form, KANJI.match, lambda _: "") if is_word else None

    def _word_dropped(self, form: Form, before: Form) -> str | None:
        return "" if form.surface in ("する", "こと", "ある", "いう", "ない", "よう") else None

    def _doubled(self, form: Form, before: Form) -> str | None:
        text = form.surface
        if text.isascii() or not text.isalpha() or form.tag.startswith(("感動詞", "副詞", "名詞-数詞")):
            return None
        if len(text) > 3 or self.random.random() < 0.3:
            return self._changed(form, str.isalpha, lambda character: 2 * character)
        if len(before.surface + text) <= 3 and before.surface.isalpha() and self.random.random() < 0.15:
            return text + before.surface + text
        return 2 * text if HIRAGANA.fullmatch(text) or self.random.random() < 0.3 else None

    def _particle_added(self, form: Form, before: Form) -> str | None:
        particle = self.random.choice(_PARTICLES)
        if form.tag.startswith("助詞"):
            return form.surface + particle if self.random.random() < 0.5 else particle + form.surface
        return form.surface + particle if form.surface.isalpha() and self.random.random() < 0.3 else None

    def _kana_added(self, form: Form, before: Form) -> str | None:
        random = self.random
        if _is_loanword(form):
            wrong = self._changed(
                form,
                KATAKANA.match,
                lambda each: each + to_katakana(random.choice(["ン", "ッ", "ー", stray(each, random)])),
            )
            return None if wrong and self._is_variant(wrong, form) else wrong
        if form.tag.startswith(("動詞", "助動詞")) and random.random() < 0.3:
            return form.surface + random.choice("るるるいしたすく")
        is_wanted = HIRAGANA.match if random.random() < 0.85 else KANJI.match
        return self._changed(form, is_wanted, lambda each: each + stray(each, random))

    def _word_left_over(self, form: Form, before: Form) -> str | None:
        is_near_verb = form.tag.startswith(("動詞", "助動詞")) or before.tag.startswith("動詞")
        word = self.random.choice(_LEFT_OVER)
        return self.random.choice([word + form.surface, form.surface + word]) if is_near_verb else None

    def _letter_added(self, form: Form, before: Form) -> str | None:
        if len(form.surface) < 2 or not HIRAGANA.match(form.surface[-1]):
            return None
        return form.surface[:-1] + self.random.choice("sstnkrmdhwy") + form.surface[-1]

    def _particle_confused(self, form: Form, before: Form) -> str | None:
        if form.surface not in _CONFUSED or not form.tag.startswith(("助詞", "助動詞")):
            return None
        return (
            self.random.choice(_CONFUSED[form.surface])
            if form.surface == "を" or self.random.random() < 0.65
            else None
        )

    def _hiragana_mistyped(self, form: Form, before: Form) -> str | None:
        if form.tag.startswith("助詞") and self.random.random() < 0.65:
            return None
        if self.random.random() < 0.06:
            return self._changed(
                form, HIRAGANA.match, lambda each: self.random.choice([to_katakana(each), "おん"])
            )
        return self._changed(form, HIRAGANA.match, lambda each: mistyped(each, self.random))

    def _inflected_wrongly(self, form: Form, before: Form) -> str | None:
        """Another form of a verb or an adjective: 読むました."""
        if not form.tag.startswith(_INFLECTING) or form.lemma not in self._inflections:
            return None
        surfaces, uses = zip(*self._inflections[form.lemma].items(), strict=True)
        return self.random.choices(surfaces, uses)[0]

    def _voiced_wrongly(self, form: Form, before: Form) -> str | None:
        """A voicing mark that is lost, added or mistaken: ベット for ベッド."""
        if not _is_loanword(form):
            return None
        return self._changed(form, voiced_otherwise, lambda each: self.random.choice(voiced_otherwise(each)))

    def _katakana_mistyped(self, form: Form, before: Form) -> str | None:
        if not _is_loanword(form):
            return None
        chance = self.random.random()
        if chance < 0.12:
            wrong = self._changed(form, KATAKANA.match, to_hiragana)
        elif chance < 0.17:
            wrong = self._changed(form, KATAKANA.match, lambda each: self._spelling(each, each) or each)
        else:
            wrong = self._changed(form, KATAKANA.match, lambda each: mistyped(each, self.random))
        return None if wrong and self._is_variant(wrong, form) else wrong

    def _swapped(self, form: Form, before: Form) -> str | None:
        text = form.surface
        if len(text) < 2 or not (_is_loanword(form) or HIRAGANA.fullmatch(text)):
            return None
        place = self.random.randrange(len(text) - 1)
        return text[:place] + text[place + 1] + text[place] + text[place + 2 :]

    def _converted(self, form: Form, before: Form) -> str | None:
        if not KANJI.search(form.surface) or form.tag.startswith(("名詞-固有名詞", "名詞-数詞")):
            return None
        wrong = self._spelling(form.reading, form.surface)
        return _Converted(wrong) if wrong and not self._is_variant(wrong, form) else None

    def _converted_in_two(self, form: Form, before: Form) -> str | None:
        """The input method took one word for two: 木会 for 機会."""
        reading = form.reading
        is_converted = KANJI.search(form.surface) or _is_loanword(form)
        if len(reading) < 2 or not is_converted or form.tag.startswith(("名詞-固有名詞", "名詞-数詞")):
            return None
        cut = self.random.randrange(1, len(reading))
        parts = [
            to_hiragana(part) if to_hiragana(part) in _CONFUSED else self._spelling(part, "")
            for part in (reading[:cut], reading[cut:])
        ]
        wrong = "".join(filter(None, parts))
        return (
            _Converted(wrong)
            if all(parts) and KANJI.search(wrong) and not self._is_variant(wrong, form)
            else None
        )

    def _kana_converted(self, form: Form, before: Form) -> str | None:
        """Kanji for a word in kana (泣く for なく), or for two tokens (出会っ for であっ)."""
        text = form.surface
        if not (KATAKANA.fullmatch(text) or HIRAGANA.fullmatch(text)):
            return None
        if len(text) == 1 and self.random.random() < 0.75:
            return None
        wrong = self._spelling(to_katakana(text), text)
        return _Converted(wrong) if wrong and not self._is_variant(wrong, form) else None

    def _kanji_converted(self, form: Form, before: Form) -> str | None:
        """One kanji of a word for another of its sound, which mostly makes a non-word: 報導."""
        text = form.surface
        if len(text) != 2 or not KANJI.fullmatch(text) or "普通名詞" not in form.tag:
            return None
        side = self.random.randrange(2)
        for cut in range(1, len(form.reading)):
            offered = self._parts.get((form.reading[:cut], form.reading[cut:])[side], [])
            if text[side] in offered:
                other = self.random.choice(offered)
                wrong = text[0] + other if side else other + text[1]
                return None if self._is_variant(wrong, form) else _Converted(wrong)
        return None

    def _mistyped_and_converted(self, form: Form, before: Form) -> str | None:
        """A slip in the reading that still converts: 対処 for 対象."""
        reading = form.reading
        if len(reading) < 3 or not KANJI.search(form.surface) or "固有名詞" in form.tag:
            return None
        for _ in range(_TRIES):
            place, chance = self.random.randrange(len(reading)), self.random.random()
            new = "" if chance < 0.3 else mistyped(reading[place], self.random)
            if chance > 0.9:
                new = reading[place] + self.random.choice("ウイン")
            wrong = self._spelling(reading[:place] + new + reading[place + 1 :], form.surface)
            if wrong and (set(wrong) & set(form.surface) or self.random.random() < 0.3):
                return None if self._is_variant(wrong, form) else _Converted(wrong)
        return None

    def _spelling(self, reading: str, other_than: str) -> str | None:
        offered = [each for each in self._by_reading.get(reading, ()) if each[0] != other_than]
        # Where only obscure words share the reading, the input method seldom offers one first.
        weights = [weight * (3 if set(text) & set(other_than) else 1) for text, weight in offered]
        if self.random.random() * 30 >= sum(weights):
            return None
        return self.random.choices(offered, weights)[0][0]

    def _is_variant(self, wrong: str, form: Form) -> bool:
        return self._norms.get(wrong) == form.norm or wrong.rstrip("ー") == form.surface.rstrip("ー")

    def _kanji_by_reading(self) -> dict[str, list[str]]:
        """From words of two kanji, of which one is known alone with its reading."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for form in self._counts:
            if len(form.surface) == 2 and KANJI.fullmatch(form.surface) and "普通名詞" in form.tag:
                first, second = form.surface[0], form.surface[1]
                for cut in range(1, len(form.reading)):
                    head, tail = form.reading[:cut], form.reading[cut:]
                    if head in self._kanji_readings[first] or tail in self._kanji_readings[second]:
                        found[head][first] += 1
                        found[tail][second] += 1
        return {
            reading: [kanji for kanji, words in own.most_common(40) if words > 2]
            for reading, own in found.items()
        }


class _Converted(str):
    """A word that came from the input method, and that no edit of one character describes."""


def _is_loanword(form: Form) -> bool:
    return len(form.surface) > 2 and "固有名詞" not in form.tag and bool(KATAKANA.fullmatch(form.surface))


def _mistake(wrong: str, right: str, offset: int) -> Mistake | None:
    """None for an edit that the network cannot express."""
    head, old, new = difference(wrong, right)
    if isinstance(wrong, _Converted):
        return Mistake(offset, offset + len(wrong), right, Operation.RECONVERT)
    if not old:
        operation = Operation.INSERT_AFTER if offset + head else None
    elif not new:
        operation = Operation(Operation.DELETE_ONE + len(old) - 1) if len(old) <= 3 else None
    elif len(old) == len(new) == 1:
        operation = Operation.REPLACE
    else:
        operation = Operation.SWAP_WITH_NEXT if old == new[::-1] else Operation.RECONVERT
    return None if operation is None else Mistake(offset + head, offset + head + len(old), new, operation)
