"""Reads Tatoeba's sentences and the Tanaka Corpus's index of their words."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.errors import InputError

from .files import ADVICE, find_file, read_text

INDEX = "tatoeba/jpn_indices.*"
JAPANESE = "tatoeba/jpn_sentences.*"
ENGLISH = "tatoeba/eng_sentences.*"
RECENT_INDEX = "jmdict_2026/jpn_indices_recent.*"

_WORD = re.compile(
    r"(?P<headword>[^|(\[{~]+)(?:\|\d+)?(?:\((?:#(?P<entry>\d+)|(?P<reading>[^)]+))\))?"
    r"(?:\[(?P<sense>\d+)\])?(?:\{(?P<surface>[^}]+)\})?"
)


class IndexWord(NamedTuple):
    headword: str
    reading: str  # Empty unless the headword is ambiguous.
    entry: int  # JMdict's number, or 0 where it is not given.
    sense: int  # 0 means untagged, not the first sense.
    start: int
    end: int


class IndexedSentence(NamedTuple):
    number: int
    text: str
    translation: str
    words: list[IndexWord]


def read_sentences(data: Path, pattern: str = JAPANESE) -> dict[int, str]:
    """Texts by sentence number."""
    return {number: text for number, _, text in read_rows(data, pattern)}


def read_indexed(data: Path) -> Iterator[IndexedSentence]:
    """The indexed sentences, less those that were edited after they were indexed."""
    japanese, english = read_sentences(data), read_sentences(data, ENGLISH)
    for number, translation, index in read_rows(data, INDEX):
        # Popped, since a sentence is indexed once for each of its translations.
        text = japanese.pop(number, "")
        if words := locate_words(index, text):
            yield IndexedSentence(
                number, text, english.get(int(translation), "") if translation.isdecimal() else "", words
            )


def read_recently_indexed(data: Path) -> Iterator[IndexedSentence]:
    """Later lines of the index, if the data has them. Their sense numbers are of their own dates."""
    if any(data.glob(RECENT_INDEX)):
        for number, _, rest in read_rows(data, RECENT_INDEX):
            index, _, text, translation = rest.split("\t")
            if words := locate_words(index, text):
                yield IndexedSentence(number, text, translation, words)


def locate_words(index: str, text: str) -> list[IndexWord]:
    """The index's words with their offsets, or none if the text does not hold them all in order."""
    words = []
    end = 0
    for found in filter(None, map(_WORD.match, index.split())):
        surface = found["surface"] or found["headword"]
        start = text.find(surface, end)
        if start < 0:
            return []
        end = start + len(surface)
        entry, sense = int(found["entry"] or 0), int(found["sense"] or 0)
        words.append(IndexWord(found["headword"], found["reading"] or "", entry, sense, start, end))
    return words


def read_rows(data: Path, pattern: str) -> Iterator[tuple[int, str, str]]:
    """Each file has a sentence number and two or more other columns."""
    path = find_file(data, pattern)
    for line_number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            cells = line.rstrip("\r").split("\t", 2)
            if len(cells) < 3 or not cells[0].isdecimal():
                raise InputError(
                    f"{path}, line {line_number}: expected a sentence number and two more columns. {ADVICE}"
                )
            yield int(cells[0]), cells[1], cells[2]
