"""Every spelling and reading of JMdict, by its hash."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, expand_ranges, places_in
from .hashing import scrambled

INDEX_BITS = 20  # Room for a million entries.
PREFIX_BITS = 23
FIRST_READING = 2  # As a `Listing.form`.
_INDEX_MASK = np.array(2**INDEX_BITS - 1, dtype=np.uint64)
_PREFIX_SHIFT = np.array(64 - PREFIX_BITS, dtype=np.uint64)


class Usage(IntEnum):
    """How an entry is usually written."""

    KANJI = 0
    SOMETIMES_KANA = 1  # In a later sense.
    KANA = 2
    ONLY_KANA = 3


class Listing(NamedTuple):
    """What JMdict says of one text of one entry. Each field is a small number."""

    form: int  # 0 for the first spelling, 1 for another, 2 for the first reading and 3 for another.
    script: int  # The `Script` flags of the forms that are this text.
    oddness: int  # 0 for a usual form, 1 for a rare or irregular one and 2 for one that is only for searches.
    form_priority: int
    priority: int  # The entry's.
    usage: int  # A `Usage`.
    pos: int  # A number for the first sense's parts of speech.
    rarity: int  # 0 if a sense is ordinary, 1 if all are slang or a field's, 2 if names, and 3 if archaic.
    size: int  # The binary logarithm of the number of senses.
    kind: int  # The `Kind` of the entry, where it is several tokens.
    is_one_token: int  # In split mode C.


@dataclass(frozen=True)
class EntryTable:
    """A *row* is one text of one entry. Entries go by their *index* in `numbers`."""

    keys: Keys  # (rows,) Sorted: `row_keys` of the text, plus the entry's index.
    listing_ids: Ints  # (rows,)
    listings: Ints  # (distinct, fields of `Listing`)
    sense_ids: Ints  # (rows,)
    senses: Keys  # (distinct, word classes) Bit n - 1 is set if the text and the class allow sense n.
    numbers: Ints  # (entries,) JMdict's.
    letters: Keys  # (entries,) The `letter_bits` of all its spellings.
    prefixes: Ints  # Bytes: the bit at `prefix_places` is set for every text that a longer one starts with.

    def rows_of(self, hashes: Keys) -> tuple[Ints, Ints]:
        """For each row with one of the texts: the index of its hash, and the row."""
        keys = row_keys(hashes)
        starts = places_in(self.keys, keys)
        hits = (self.keys.take(starts, mode="clip") & ~_INDEX_MASK == keys).nonzero()[0]
        owners, rows = expand_ranges(starts[hits], places_in(self.keys, keys[hits] | _INDEX_MASK, "right"))
        return hits[owners], rows

    def entries_of(self, rows: Ints) -> Ints:
        return (self.keys[rows] & _INDEX_MASK).astype(np.intp)

    def listed(self, rows: Ints) -> dict[str, Ints]:
        """The fields of each row's `Listing`, by name."""
        return dict(zip(Listing._fields, self.listings[self.listing_ids[rows]].T, strict=True))

    def may_go_on(self, hashes: Keys) -> Bools:
        places = prefix_places(hashes)
        return (self.prefixes[places >> 3] >> (places & 7) & 1).astype(bool)


def row_keys(hashes: Keys) -> Keys:
    return scrambled(hashes) & ~_INDEX_MASK


def prefix_places(hashes: Keys) -> Ints:
    return (scrambled(hashes) >> _PREFIX_SHIFT).astype(np.intp)
