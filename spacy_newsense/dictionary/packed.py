"""The whole dictionary in compressed blocks, each of which is decoded only when it is asked for."""

import json
import re
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..arrays import Ints, keys_of
from ..text.lexicon import short_keys
from .entries import Entry, NamedSense, Sense, Spelling, fold

BLOCK_ENTRIES = 64
_BLOCK_MASK = np.uint32(2**13 - 1)  # Room for half a million entries.
_REMEMBERED_ENTRIES = 20_000
_REMEMBERED_TEXTS = 2000
_REMEMBERED_BLOCKS = 2000  # Under 20 MB, and nearly all that hold a common word.
_NAME = re.compile(r"(?P<text>[^(:#]+)(?:\([^)]+\))?(?::\d+)?(?:#(?P<sense>\d{1,9}))?")
_Rows = list[list[Any]]


@dataclass(frozen=True)
class PackedDictionary:
    """A block is zlib's compression of `BLOCK_ENTRIES` entries, each a line of JSON."""

    blocks: Ints  # Bytes.
    block_starts: Ints  # (blocks + 1,)
    first_numbers: Ints  # (blocks,) The entries are sorted by number.
    preset: Ints  # Bytes: frequent strings, without which such short blocks hardly compress.
    index: Ints  # Sorted: for each of `indexed_texts`, its `index_keys` plus the number of its block.
    namesakes: Ints  # The sorted numbers of the entries whose name was taken when they came.

    def __iter__(self) -> Iterator[Entry]:
        for block in range(len(self.block_starts) - 1):
            yield from map(_decode, self._lines(block))

    @cached_property
    def entry(self) -> Callable[[int], Entry]:
        """The entry with a number. Raises KeyError."""
        return lru_cache(_REMEMBERED_ENTRIES)(self._entry)

    @cached_property
    def labelled(self) -> Callable[[str], NamedSense]:
        """The sense with this name, or else a label of the user's own."""
        return lru_cache(_REMEMBERED_ENTRIES)(self._labelled)

    @cached_property
    def described(self) -> Callable[[int, int], NamedSense]:
        """An entry's sense, both given by number."""
        return lru_cache(_REMEMBERED_ENTRIES)(self._described)

    def written(self, text: str) -> list[Entry]:
        """The entries that have this spelling or reading, by number."""
        return list(self._remembered_written(fold(text)))

    def name(self, entry: Entry) -> str:
        """A name that no other entry has: `時間(じかん)`, or `バス:1098400`."""
        return f"{entry.name}:{entry.number}" if entry.number in self._namesakes else entry.name

    def label(self, entry: Entry, sense: int) -> str:
        """What `token._.sense` holds for the sense with this number, from 1."""
        return f"{self.name(entry)}#{sense}"

    def named(self, name: str) -> Entry | None:
        """The entry with this name, or with a sense that has this label."""
        parts = _NAME.fullmatch(name)
        if parts is None:
            return None
        for entry in self._indexed(fold(parts["text"])):
            has_sense = 1 <= int(parts["sense"] or 1) <= len(entry.senses)
            if has_sense and self.name(entry) == name.partition("#")[0]:
                return entry
        return None

    def _written(self, text: str) -> list[Entry]:
        return [entry for entry in self._indexed(text) if text in entry.texts]

    def _indexed(self, text: str) -> Iterator[Entry]:
        """The entries that have this among their `indexed_texts`, and perhaps a few more."""
        (key,) = index_keys([text])
        hits = self.index[self.index.searchsorted(key) : self.index.searchsorted(key | _BLOCK_MASK, "right")]
        lines = (line for block in (hits & _BLOCK_MASK).tolist() for line in self._lines(block))
        return (_decode(line) for line in lines if text in fold(line))

    def _entry(self, number: int) -> Entry:
        return _decode(self._line(number))

    def _described(self, number: int, sense: int) -> NamedSense:
        # With this sense alone, since a common word has dozens.
        _, spellings, readings, senses, *rest = json.loads(self._line(number))
        entry = _decoded(number, spellings, readings, [senses[sense - 1]], *rest)
        (listed,) = entry.senses
        return NamedSense(
            self.label(entry, sense), listed.short_gloss, number, *entry.headword(1), tuple(listed.tags)
        )

    def _labelled(self, label: str) -> NamedSense:
        entry = self.named(label) if "#" in label else None
        if entry is None:
            return NamedSense(label, label)
        return self._described(entry.number, int(label.rpartition("#")[2]))

    def _line(self, number: int) -> str:
        lines = self._remembered_block(max(bisect_right(self._first_numbers, number) - 1, 0))
        start = lines.find(b"\n[%d," % number) + 1
        if not start:
            raise KeyError(number)
        return lines[start : lines.index(b"\n", start)].decode()

    def _lines(self, block: int) -> list[str]:
        return self._block(block).decode().split("\n")[1:-1]

    def _block(self, block: int) -> bytes:
        """With a line break before and after every line."""
        start, end = self.block_starts[block : block + 2].tolist()
        return b"\n%b\n" % zlib.decompressobj(zdict=self.preset.data).decompress(self.blocks[start:end].data)

    @cached_property
    def _remembered_block(self) -> Callable[[int], bytes]:
        return lru_cache(_REMEMBERED_BLOCKS)(self._block)

    @cached_property
    def _remembered_written(self) -> Callable[[str], list[Entry]]:
        return lru_cache(_REMEMBERED_TEXTS)(self._written)

    @cached_property
    def _first_numbers(self) -> list[int]:
        return self.first_numbers.tolist()

    @cached_property
    def _namesakes(self) -> frozenset[int]:
        return frozenset(self.namesakes.tolist())


def index_keys(texts: list[str]) -> Ints:
    """So few bits collide often, which costs only the decoding of another block."""
    return short_keys(keys_of(texts)) & ~_BLOCK_MASK


def indexed_texts(entry: Entry) -> list[str]:
    """Its name may hold a spelling that JMdict has since removed."""
    return [*entry.texts, fold(entry.name.partition("(")[0])]


def encode(entry: Entry) -> str:
    """The entry's line in a block."""
    senses = [sense[: Sense._fields.index("references")] for sense in entry.senses]
    parts = [list(map(_trimmed, each)) for each in (entry.spellings, entry.readings, senses)]
    added = [number for number, sense in enumerate(entry.senses, 1) if sense.is_added]
    orders = [sense.order for sense in entry.senses]
    is_in_order = orders == list(range(1, len(orders) + 1))
    line = _trimmed((entry.number, *parts, added, [] if is_in_order else orders, entry.kept_name))
    return json.dumps(line, ensure_ascii=False, separators=(",", ":"))


def _trimmed(fields: tuple[Any, ...]) -> tuple[Any, ...]:
    """Less the empty fields at the end, which the defaults restore."""
    return fields if fields[-1] or len(fields) == 1 else _trimmed(fields[:-1])


def _decode(line: str) -> Entry:
    return _decoded(*json.loads(line))


def _decoded(
    number: int,
    spellings: _Rows,
    readings: _Rows,
    senses: _Rows,
    added: Sequence[int] = (),
    orders: Sequence[int] = (),
    kept_name: str = "",
) -> Entry:
    numbered = [
        Sense(*_fields(row), order=orders[place] if orders else place + 1, is_added=place + 1 in added)  # type: ignore[misc]
        for place, row in enumerate(senses)
    ]
    written, read = (tuple([Spelling(*_fields(row)) for row in rows]) for rows in (spellings, readings))
    return Entry(number, written, read, tuple(numbered), kept_name)


def _fields(row: list[Any]) -> list[Any]:
    return [tuple(each) if isinstance(each, list) else each for each in row]
