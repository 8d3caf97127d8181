"""Tables of known errors, and the search for all their rows at once. docs/rules.md has the notation."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays import Ints
from ...text.kana import KATAKANA
from .excuses import is_accident, is_name_or_mention
from .writing import Hit, Writing

FOLDER = Path(__file__).with_name("tables")

_PLAIN = r"[^\s{}\[\]>]*"
_ROW = re.compile(rf"(?:\{{(\S+?)\}})?({_PLAIN})\[({_PLAIN})>({_PLAIN})\]({_PLAIN})(?:\{{(\S+)\}})?")
_COMMENT = re.compile("#.*")
_ONE_KANJI = re.compile("[一-鿿][がをに]")
_KEY_LENGTH = 4  # So many letters of a row are hashed.
_KEY_BITS = 20
_MULTIPLIER = np.uint32(0x9E3779B1)


class Neighbours(NamedTuple):
    """What may stand on one side of a row."""

    texts: tuple[str, ...]
    tags: tuple[str, ...]
    is_edge: bool  # A mark, or the edge of a paragraph.

    @classmethod
    def of(cls, choices: list[str]) -> "Neighbours | None":
        texts = tuple(each for each in choices if each[0] not in "@$")
        tags = tuple(each[1:] for each in choices if each[0] == "@")
        return cls(texts, tags, "$" in choices) if choices else None

    def are_at(self, writing: Writing, offset: int, is_before: bool) -> bool:
        text, beside = writing.text, offset - is_before
        return (
            (self._end_at(writing, offset) if is_before else text.startswith(self.texts, offset))
            or (self.is_edge and not text[beside].isalnum() and text[beside] != " ")
            or (bool(self.tags) and writing.form_at(beside).tag.startswith(self.tags))
        )

    def _end_at(self, writing: Writing, offset: int) -> bool:
        """One kanji must be a whole word: 説明責任を ends with 責任を, but 三味線を not with 線を."""
        return writing.text.endswith(self.texts, 0, offset) and any(
            writing.text.endswith(each, 0, offset)
            and (not _ONE_KANJI.fullmatch(each) or writing.starts_token(offset - len(each)))
            for each in self.texts
        )


@lru_cache(maxsize=4096)
def _wanted_and_barred(choices: str) -> tuple[Neighbours | None, Neighbours | None]:
    listed = choices.split("|")
    wanted, barred = (
        [each for each in listed if each[0] != "!"],
        [each[1:] for each in listed if each[0] == "!"],
    )
    return Neighbours.of(wanted), Neighbours.of(barred)


def _fits(choices: str, writing: Writing, offset: int, is_before: bool) -> bool:
    wanted, barred = _wanted_and_barred(choices)
    return (wanted is None or wanted.are_at(writing, offset, is_before)) and not (
        barred and barred.are_at(writing, offset, is_before)
    )


class Table:
    def __init__(self, source: str) -> None:
        self.rows = _COMMENT.sub("", source).split()
        # A row is taken apart only once a text has its first letters, which keeps loading short.
        keys = re.sub(r"\{[^}]*\}|>[^\]]*\]|\[", "", " ".join(self.rows)).split()
        self._by_key: dict[str, list[str]] = {}
        for key, row in zip(keys, self.rows, strict=True):
            self._by_key.setdefault(key[:_KEY_LENGTH], []).append(row)
        letters = (
            np.array(list(self._by_key), dtype=f"U{_KEY_LENGTH}").view(np.uint32).reshape(-1, _KEY_LENGTH)
        )
        lengths = (letters > 0).sum(axis=1)
        self._is_key = np.zeros(1 << _KEY_BITS, dtype=bool)
        for length, slots in enumerate(_slots(list(letters.T)), 1):
            self._is_key[slots[lengths == length]] = True

    def matches(self, writing: Writing) -> Iterator[tuple[str, Hit]]:
        """Each with its row."""
        text = writing.text
        for length, slots in enumerate(_slots_of(text), 1):
            for start in self._is_key.take(slots).nonzero()[0].tolist():
                for row in self._by_key.get(text[start : start + length], ()):
                    if hit := _match(row, writing, start):
                        yield row, hit

    def find(self, writing: Writing) -> Iterator[Hit]:
        return (hit for _, hit in self.matches(writing))


@cache
def table(*names: str) -> Table:
    return Table("\n".join((FOLDER / f"{name}.txt").read_text("utf-8") for name in names))


def _slots(columns: list[Ints]) -> list[Ints]:
    """The hashes of the first letter of some strings, of their first two, and so on."""
    hashes = np.ones_like(columns[0])
    slots: list[Ints] = []
    for column in columns:
        hashes = (hashes + column) * _MULTIPLIER
        hashes ^= hashes >> 15
        slots.append((hashes * _MULTIPLIER >> 32 - _KEY_BITS).astype(np.intp))
    return slots


def _slots_of(text: str) -> list[Ints]:
    letters = np.frombuffer((text + "\n" * _KEY_LENGTH).encode("utf-32-le", "replace"), dtype="<u4")
    return _slots([letters[shift : shift + len(text)] for shift in range(_KEY_LENGTH)])


class Row(NamedTuple):
    before: str
    text: str
    start: int  # Of the wrong part, in `text`.
    end: int
    replacements: list[str]
    after: str


@cache
def parse(row: str) -> Row:
    parts = _ROW.fullmatch(row)
    if parts is None:
        raise ValueError(f"Not a row of a table: {row}")
    before, head, wrong, right, tail, after = parts.groups("")
    return Row(before, head + wrong + tail, len(head), len(head + wrong), right.split("|"), after)


def _goes_on_garbled(row: Row, text: str, end: int) -> bool:
    """メンテナスン begins with メンテナス, but that row's suggestion would leave a letter over."""
    return (
        row.end == len(row.text)
        and text[end] in row.replacements[0][-2:]
        and KATAKANA.fullmatch(text[end]) is not None
        and not KATAKANA.match(text, end + 1)
    )


def _match(source: str, writing: Writing, start: int) -> Hit | None:
    row, text = parse(source), writing.text
    end = start + len(row.text)
    if (
        text.startswith(row.text, start)
        and (not row.before or _fits(row.before, writing, start, True))
        and (not row.after or _fits(row.after, writing, end, False))
        and not is_accident(writing, start, end, bool(row.before), bool(row.after))
        and not _goes_on_garbled(row, text, end)
        and not is_name_or_mention(writing, start, end)
    ):
        return Hit(start + row.start, start + row.end, row.replacements)
    return None
