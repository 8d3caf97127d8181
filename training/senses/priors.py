"""Which JMdict senses a Sudachi form can have, and how likely each is before its context is seen."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokens import Form

from ..data.jmdict import Entry, Sense, Spelling
from .dictionary import Dictionary, SenseId, fold

# All scores here are logits.
IMPOSSIBLE = -9.0
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_BY_USAGE_NOTE = {
    **dict.fromkeys(("arch", "obs", "obsc", "rare"), -2.5),
    **dict.fromkeys(("sl", "m-sl", "net-sl", "vulg", "X", "chn", "dated", "poet", "derog"), -1.0),
}
_BOUND = frozenset(("suf", "n-suf", "pref", "n-pref", "ctr", "aux", "aux-v", "aux-adj", "prt"))
_ADVERBIAL = frozenset(("adv", "adv-to", "n-adv", "n-t", "conj", "int", "exp"))


class Candidates(NamedTuple):
    senses: list[SenseId]
    fit: Floats  # (forms, senses) How well the spelling, reading and part of speech agree.
    commonness: Floats  # (senses,) From the dictionary's priorities, order and notes.


def candidates(forms: Sequence[Form], dictionary: Dictionary, also: Sequence[int] = ()) -> Candidates:
    """The senses of one word's forms, and those of the entries in `also`."""
    by_form = [_entries_for(form, dictionary) for form in forms]
    numbers = sorted({*also, *(number for entries in by_form for number in entries)})
    entries = [dictionary.entries[number] for number in numbers]
    senses = [SenseId(entry.number, n) for entry in entries for n in range(1, len(entry.senses) + 1)]
    if len(senses) < 2:
        return Candidates(senses, np.zeros((len(forms), len(senses))), np.zeros(len(senses)))
    fit = [
        [
            score + IMPOSSIBLE * (entry.number not in found and entry.number not in also)
            for entry in entries
            for score in _fit(form, entry)
        ]
        for form, found in zip(forms, by_form, strict=True)
    ]
    commonness = [score for entry in entries for score in _commonness(entry)]
    return Candidates(senses, np.array(fit), np.array(commonness))


def _entries_for(form: Form, dictionary: Dictionary) -> set[int]:
    def written(text: str) -> set[int]:
        entries = dictionary.written(text)
        return {
            each.number
            for each in entries
            if any(_pos_fit(form.tag, s.pos) > IMPOSSIBLE for s in each.senses)
        }

    by_lemma, by_norm = written(form.lemma), written(form.norm)
    if _has_kanji(form.lemma):
        return by_lemma or by_norm
    # Kana fit every homophone, so Sudachi's choice of kanji narrows them down.
    in_kana = {number for number in by_lemma if _is_known_in_kana(dictionary.entries[number], form.lemma)}
    return (by_lemma & by_norm or by_norm) | in_kana or by_lemma


def _fit(form: Form, entry: Entry) -> list[float]:
    lemma, sound = fold(form.lemma), _lemma_reading(form)
    in_kanji = _has_kanji(lemma)
    spelling = _named(entry.spellings, lemma) or _named(entry.spellings, form.norm)
    reading = _named(entry.readings, lemma) or next(
        (each for each in entry.readings if each.text.translate(_TO_HIRAGANA) == sound), None
    )
    score = 0.0
    if reading is None or (spelling and spelling.text not in (reading.only_spellings or [spelling.text])):
        score -= 3.0
    elif reading is not entry.readings[0] and not reading.priorities:
        score -= 0.7
    if in_kanji and spelling is not None and spelling is not entry.spellings[0] and not spelling.priorities:
        # A rare spelling of a common word has none of that word's commonness.
        score -= 0.5 + _priority(entry) + bool(spelling.notes)
    if not in_kanji and entry.spellings and not _is_usually_kana(entry):
        score -= 1.5
    if spelling is None and _has_kanji(form.norm):
        score -= 2.0
    scores = []
    for sense in entry.senses:
        own = _pos_fit(form.tag, sense.pos) + ("uk" in sense.misc) * (-0.7 if in_kanji else 0.7)
        if in_kanji and spelling is not None:
            own += _spelling_fit(spelling.text, sense, entry)
        if reading is not None and reading.text not in (sense.only_readings or [reading.text]):
            own -= 3.0
        scores.append(score + own)
    return scores


def _spelling_fit(spelling: str, sense: Sense, entry: Entry) -> float:
    if spelling not in (sense.only_spellings or [spelling]):
        return -5.0
    if sense.note.startswith(("esp.", "usu.")) or sense.only_spellings:
        if spelling in sense.note or sense.only_spellings:
            return 0.0 if spelling == entry.spellings[0].text else 2.0
        return -1.0 * any(other.text in sense.note for other in entry.spellings)
    return 0.0


@cache
def _pos_fit(tag: str, pos: tuple[str, ...]) -> float:
    is_verb = any(
        each.startswith(("v1", "v2", "v4", "v5", "vs-", "vk", "vz", "vr", "vn", "aux-v")) for each in pos
    )
    is_adjective = any(each in ("adj-i", "adj-ix", "adj-ku", "adj-shiku", "aux-adj") for each in pos)
    if tag.startswith(("動詞", "形容詞")):
        return 0.0 if (is_verb if tag.startswith("動詞") else is_adjective) else IMPOSSIBLE
    if (is_verb or is_adjective) and not any(each.startswith(("n", "adj-n", "adv")) for each in pos):
        return IMPOSSIBLE
    if tag.startswith("名詞-数詞"):
        return 0.0 if "num" in pos else -2.0
    if "助数詞" in tag and "ctr" in pos:
        return 0.5
    if _BOUND.issuperset(pos):
        return -4.0 if tag.startswith(("副詞", "形状詞")) else -1.0
    if tag.startswith("副詞"):
        return 0.0 if _ADVERBIAL.intersection(pos) else -2.0
    if tag.startswith("形状詞"):
        return 0.0 if any(each.startswith(("adj", "adv")) for each in pos) else -2.0
    if "副詞可能" not in tag and _ADVERBIAL.issuperset(pos):
        return -1.0
    return 0.0


def _commonness(entry: Entry) -> list[float]:
    priority = _priority(entry)
    return [
        priority
        - 2.0 * math.log(number)
        + min((_BY_USAGE_NOTE.get(note, 0.0) for note in sense.misc), default=0.0)
        - 0.5 * bool(sense.fields)
        for number, sense in enumerate(entry.senses, 1)
    ]


def _priority(entry: Entry) -> float:
    marks = {mark for each in entry.spellings + entry.readings for mark in each.priorities}
    # nf01 holds the 500 commonest words of a newspaper, and nf48 the last of 24,000.
    band = min((int(mark[2:]) for mark in marks if mark.startswith("nf")), default=48)
    common = not marks.isdisjoint(("ichi1", "news1", "spec1", "gai1"))
    return 1.5 * bool(marks) + common + (48 - band) / 48


def _lemma_reading(form: Form) -> str:
    """Sudachi reads the inflected form, so the lemma's ending replaces the surface's."""
    stem = max(size for size in range(len(form.surface) + 1) if form.lemma.startswith(form.surface[:size]))
    reading = form.reading
    if form.tag.startswith(("動詞", "形容詞")):
        reading = reading[: len(reading) - len(form.surface) + stem] + form.lemma[stem:]
    return reading.translate(_TO_HIRAGANA)


def _named(spellings: Sequence[Spelling], text: str) -> Spelling | None:
    return next((each for each in spellings if fold(each.text) == text), None)


def _is_known_in_kana(entry: Entry, kana: str) -> bool:
    reading = _named(entry.readings, fold(kana))
    return reading is not None and _is_usually_kana(entry) and bool(reading.priorities or not entry.spellings)


def _is_usually_kana(entry: Entry) -> bool:
    return not entry.spellings or any("uk" in sense.misc for sense in entry.senses)


@cache
def _has_kanji(text: str) -> bool:
    return bool(traits_of(Form(text, "", "", "", "")) & Trait.KANJI.value)
