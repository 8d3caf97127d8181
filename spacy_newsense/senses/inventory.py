"""The senses that a use can have, and how likely each is before its context is read."""

from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, find, mix, places_in
from ..entries.units import Candidates
from ..text.lexicon import short_keys
from .keys import is_listed, number_of, sense_key

_SHARE_STEP = -1 / 16  # Shares are stored as their logs, in bytes.


class Register(IntFlag):
    MARKED = auto()  # Slang, or a field's jargon. A use of it counts as a new sense.
    WRITTEN = auto()  # It has written sentences, whose label decided MARKED.
    SLANG = auto()  # The rest are JMdict's tags.
    FIELD = auto()
    OFFENSIVE = auto()
    FUNCTION_WORD = auto()
    DESCRIBED = auto()  # The model has a vector for it. The rarest words have none.
    FAMILIAR = auto()  # MARKED, but a reader would hardly notice it: an official term, or old slang.


class Options(NamedTuple):
    """The senses that some uses can have, use by use. Each field has shape (options,)."""

    use: Ints
    sense: Ints  # An index into the inventory.
    entry_prior: Floats  # The log of the entry's chance, by the spelling, the reading and the tag.
    entry_share: Floats  # The log of its written share of this spelling's uses, or 0.
    share: Floats  # The log of the sense's share of its entry's uses.


@dataclass(frozen=True)
class Inventory:
    keys: Ints  # (senses,) Sorted.
    shares: Ints  # (senses,)
    registers: Ints  # (senses,)
    homographs: Ints  # Sorted. A key for each spelling with each entry that it can be,
    homograph_shares: Ints  # and that entry's share.

    def options(self, candidates: Candidates, spellings: Keys) -> Options:
        """`spellings` has the key of each use's dictionary form."""
        entries = candidates.entry.astype(self.keys.dtype)
        bounds = (places_in(self.keys, sense_key(each, 0)) for each in (entries, entries + 1))
        owners, senses = expand_ranges(*bounds)
        numbers = number_of(self.keys[senses]).astype(np.uint64)
        allowed = (candidates.senses[owners] << np.uint64(1) >> numbers) & np.uint64(1)
        kept = (allowed > 0) | ~is_listed(self.keys[senses])
        owners, senses = owners[kept], senses[kept]
        # The spelling may rule some senses out, and the others then divide the entry among them.
        shares = self.shares[senses] * _SHARE_STEP
        shares -= np.log(np.bincount(owners, np.exp(shares))[owners])

        uses = candidates.unit
        found = find(self.homographs, short_keys(mix(spellings[uses], entries)))
        all_written = np.bincount(uses, found < 0)[uses] == 0
        entry_shares = np.zeros(len(uses))
        entry_shares[all_written] = self.homograph_shares[found[all_written]] * _SHARE_STEP
        return Options(uses[owners], senses, candidates.log_prior[owners], entry_shares[owners], shares)

    def are(self, register: Register, senses: Ints) -> Bools:
        """Sense -1, a label of the user, is of none."""
        return (self.registers[senses] & register.value > 0) & (senses >= 0)

    @cached_property
    def described(self) -> Ints:
        """The number of each sense among the DESCRIBED ones, from 1, or 0."""
        is_described = self.registers & Register.DESCRIBED.value > 0
        return is_described.cumsum(dtype=np.int32) * is_described

    @property
    def probabilities(self) -> Floats:
        """Of each sense, within its entry."""
        return np.exp(self.shares * _SHARE_STEP)


def in_share_steps(shares: Floats) -> Ints:
    return np.rint(np.log(np.maximum(shares, 1e-6)) / _SHARE_STEP).astype(np.uint8)
