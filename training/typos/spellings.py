"""Chooses the words that can be suggested, and which of them are homophones of each written surface."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Ints
from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.kana import KANJI, KATAKANA, to_katakana
from spacy_newsense.text.network_inputs import plain_surface
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.conversion import is_same_kanji, reading_of
from spacy_newsense.typos.spellings import Spellings, WordIndex, index_keys, sound_keys
from spacy_newsense.typos.strings import Strings

_MOST_WORDS = 60_000
_MOST_HOMOPHONES = 12
_NAME_SHARE = 0.05  # Of a name's uses count, since writers attend to names.
_OTHER_READING_SHARE = 0.3
_LISTED_USES = 30  # What JMdict adds by calling a noun common, or an idiom of four kanji.
_EVERYDAY_KANJI = 1200
_NEGLIGIBLE_SHARE = 0.005
_DIVIDED_BY_KANJI = ("動詞", "形容詞", "副詞")  # Their kanji divide one native word's senses: 挙げる, 揚げる.


class Word(NamedTuple):
    form: Form
    uses: float


def spellings_of(counts: Counter[Form], entries: Sequence[Entry]) -> Spellings:
    known = _words(counts, entries)
    words = known[:_MOST_WORDS]
    readings = [word.form.reading for word in words]
    lists = _Homophones(known, entries).lists(words)
    owners, sounds = sound_keys(readings)
    keys = index_keys(Strings.of(list(lists)).key)
    return Spellings(
        texts=[word.form.surface for word in words],
        lemmas=[word.form.lemma if traits_of(word.form) & Trait.TOPICAL else "" for word in words],
        readings=index_keys(Strings.of(readings).key),
        logs=np.log1p([word.uses for word in words]).astype(np.float16),
        by_sound=_index(sounds, owners),
        homophones=_index(
            keys.repeat(list(map(len, lists.values()))), np.array([n for own in lists.values() for n in own])
        ),
        only_variants=np.sort(keys[[not own for own in lists.values()]]),
    )


def _index(keys: Ints, words: Ints) -> WordIndex:
    order = np.argsort(keys, kind="stable")
    return WordIndex(keys[order], words[order].astype(np.uint16))


def _words(counts: Counter[Form], entries: Iterable[Entry]) -> list[Word]:
    """The commonest first."""
    words: dict[tuple[str, str], Word] = {}
    usual: dict[str, Word] = {}

    def add(form: Form, uses: float) -> None:
        earlier = words.get((form.surface, form.reading), Word(form, 0))
        words[form.surface, form.reading] = earlier._replace(uses=earlier.uses + uses)

    for form, count in counts.most_common():
        form = form._replace(reading=reading_of(form))
        is_plain = form.surface.isalpha() and form.surface == plain_surface(form.surface)
        if is_plain and KATAKANA.fullmatch(form.reading) and "数詞" not in form.tag:
            uses = count * (_NAME_SHARE if "固有名詞" in form.tag else 1)
            add(form, uses)
            usual.setdefault(form.surface, Word(form, uses))
    # Sudachi gives most surfaces one reading everywhere, so JMdict's other common ones get a share.
    for text, reading, is_noun in _common_words(entries):
        form, uses = usual.get(text) or (Form(text, text, text, "名詞-普通名詞", reading), 0)
        if (uses or is_noun) and text.isalpha() and text == plain_surface(text):
            share = _OTHER_READING_SHARE * (reading != form.reading)
            add(form._replace(reading=reading), share * uses + _LISTED_USES * is_noun)
    # Two tokens can sound like one: 始め + て, 初めて.
    adverbs = {form.reading for form, _ in words.values() if form.tag == "副詞" and KANJI.match(form.surface)}
    for form, uses in list(words.values()):
        if form.tag.startswith("動詞") and form.reading + "テ" in adverbs:
            add(
                form._replace(surface=form.surface + "て", reading=form.reading + "テ"),
                _OTHER_READING_SHARE * uses,
            )
    return sorted(words.values(), key=lambda word: -word.uses)


def _common_words(entries: Iterable[Entry]) -> Iterator[tuple[str, str, bool]]:
    for entry in entries:
        first = (entry.spellings or entry.readings)[0]
        for reading in entry.readings if entry.spellings else [first]:
            is_idiom = "yoji" in entry.senses[0].misc and reading is entry.readings[0]
            if first.is_usual and (is_idiom or (first.priorities and reading.priorities)):
                yield first.text, to_katakana(reading.text), is_idiom or "n" in entry.senses[0].pos


class _Homophones:
    def __init__(self, known: Sequence[Word], entries: Iterable[Entry]) -> None:
        self._entries: dict[str, set[int]] = defaultdict(set)
        self._standard: set[str] = set()
        for entry in entries:
            for spelling in entry.spellings:
                if not spelling.is_search_only and "iK" not in spelling.notes:
                    self._entries[spelling.text].add(entry.number)
                if spelling.priorities:
                    self._standard.add(spelling.text)
        self._by_surface: dict[str, list[Word]] = defaultdict(list)
        kanji_uses: Counter[str] = Counter()
        for word in known:
            if kanji := "".join(KANJI.findall(word.form.surface)):
                self._by_surface[word.form.surface].append(word)
                kanji_uses.update(dict.fromkeys(kanji, int(word.uses)))
        self._everyday = {kanji for kanji, _ in kanji_uses.most_common(_EVERYDAY_KANJI)}

    def lists(self, words: Sequence[Word]) -> dict[str, list[int]]:
        """Indices in `words`, by reading, and by each surface that needs other words than its reading's."""
        by_reading: dict[str, list[int]] = defaultdict(list)
        for number, word in enumerate(words):
            if KANJI.search(word.form.surface):
                by_reading[word.form.reading].append(number)
        lists = {reading: numbers[:_MOST_HOMOPHONES] for reading, numbers in by_reading.items()}
        for surface, own in self._by_surface.items():
            sounding = [(number, word) for word in own for number in by_reading.get(word.form.reading, ())]
            others = sorted(pair for pair in sounding if words[pair[0]].form.surface != surface)
            kept = {
                words[number].form.surface: number
                for number, word in others
                if self._may_be_meant(word, words[number])
            }
            if len(own) > 1 or len(kept) < len(others):
                lists[surface] = list(kept.values())[:_MOST_HOMOPHONES]
        return lists

    def _may_be_meant(self, written: Word, other: Word) -> bool:
        """Not if it is a mere variant. Those have old or rare kanji (棲息), or are in use (充分)."""
        one, two = written.form, other.form
        if is_same_kanji(one.surface, two.surface):
            return False
        if one.norm != two.norm and self._entries[one.lemma].isdisjoint(self._entries[two.lemma]):
            return True
        if two.lemma not in self._standard or not self._everyday.issuperset(
            "".join(KANJI.findall(one.surface))
        ):
            return False
        is_divided = one.tag.startswith(_DIVIDED_BY_KANJI) and two.tag.startswith(_DIVIDED_BY_KANJI)
        # JMdict also lists slips, such as 絶体.
        return is_divided or (len(one.surface) > 1 and written.uses < _NEGLIGIBLE_SHARE * other.uses)
