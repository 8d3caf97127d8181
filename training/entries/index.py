"""Tatoeba's index as labels: which characters of a sentence are which entry."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from spacy_newsense.dictionary.entries import Entry, fold

from ..data.tatoeba import IndexWord, read_indexed, read_recently_indexed

Split = Literal["training", "tuning", "reported"]


class Word(NamedTuple):
    start: int
    end: int  # After its endings, which the index counts with it.
    entries: tuple[int, ...]  # Several if the index does not tell namesakes apart, and none if it has gone.


class Sentence(NamedTuple):
    number: int
    text: str
    words: list[Word]


def split_of(text: str) -> Split:
    """By text, since Tatoeba has some sentences twice."""
    splits: dict[int, Split] = {0: "reported", 1: "tuning"}
    return splits.get(zlib.crc32(text.encode()) % 10, "training")


class Headwords:
    """Finds the entries that a word of the index names."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._written: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            for text in entry.texts:
                self._written[text].append(entry)
        self._named = cache(self._find)

    def entries_of(self, word: IndexWord) -> tuple[int, ...]:
        return (word.entry,) if word.entry else self._named(word.headword, word.reading)

    def _find(self, headword: str, reading: str) -> tuple[int, ...]:
        """The index gives an entry's first spelling, as it was then."""
        found = [
            each
            for each in self._written.get(fold(headword), [])
            if not reading or fold(reading) in each.texts
        ]
        for is_meant in (
            lambda entry: (
                headword in (entry.name.partition("(")[0], (entry.spellings + entry.readings)[0].text)
            ),
            lambda entry: not reading or entry.readings[0].text == reading,
            lambda entry: any(each.priorities for each in entry.readings),
        ):
            found = list(filter(is_meant, found)) or found
        return tuple(entry.number for entry in found)


def indexed_sentences(data: Path, entries: Iterable[Entry]) -> list[Sentence]:
    """Each text once, with its latest index."""
    headwords = Headwords(entries)
    latest = {each.text: each for each in (*read_indexed(data), *read_recently_indexed(data))}
    return [
        Sentence(
            each.number, text, [Word(word.start, word.end, headwords.entries_of(word)) for word in each.words]
        )
        for text, each in latest.items()
    ]
