"""Counts of 64-bit keys: exact and mergeable while learning, two bytes each in a model."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, Keys

_COUNT_BITS = np.uint64(20)
_MOST = np.uint64((1 << 20) - 1)
_SLOTS = 4
# The last stands for every count at which a Tally stops.
_LEVELS = np.array([0, 1, 3, *np.geomspace(8, 4e5, 28), 2.5e6], dtype=np.float32)
_LEVEL_EDGES = np.sqrt(_LEVELS[1:] * _LEVELS[:-1])


@dataclass(frozen=True)
class Tally:
    """Exact counts up to about a million. The order of merging does not matter."""

    # Sorted. A key's top 44 bits and its count share one integer, so that merging is a plain sort.
    entries: Keys

    @classmethod
    def of(cls, keys: Keys, weight: int | Ints = 1) -> "Tally":
        return cls._summed((keys.ravel() & ~_MOST) | np.asarray(weight).astype(np.uint64))

    @classmethod
    def merge(cls, tallies: Iterable["Tally"]) -> "Tally":
        """Merges as it reads, so that memory follows the distinct keys and not the number of tallies."""
        pending = [np.empty(0, dtype=np.uint64)]
        for tally in tallies:
            pending.append(tally.entries)
            if sum(map(len, pending[1:])) > len(pending[0]):
                pending = [cls._summed(np.concatenate(pending)).entries]
        return cls._summed(np.concatenate(pending))

    @classmethod
    def highest(cls, tallies: Iterable["Tally"]) -> "Tally":
        """Each key with the highest of its counts."""
        entries = np.sort(np.concatenate([tally.entries for tally in tallies]))
        is_last = np.ones(len(entries), dtype=bool)
        is_last[:-1] = (entries[1:] ^ entries[:-1]) > _MOST
        return cls(entries[is_last])

    @classmethod
    def _summed(cls, entries: Keys) -> "Tally":
        if len(entries) == 0:
            return cls(entries)
        entries.sort()
        firsts = np.flatnonzero(np.concatenate([[True], (entries[1:] ^ entries[:-1]) > _MOST]))
        keys = entries[firsts] & ~_MOST
        entries &= _MOST
        keys |= np.minimum(np.add.reduceat(entries, firsts), _MOST)
        return cls(keys)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def counts(self) -> Ints:
        return (self.entries & _MOST).astype(np.int32)

    @property
    def keys(self) -> Keys:
        """With their lowest 20 bits cleared."""
        return self.entries & ~_MOST

    def at_least(self, count: int) -> "Tally":
        return Tally(self.entries[self.counts >= count])

    def lookup(self, keys: Keys) -> Floats:
        if len(self.entries) == 0:
            return np.zeros(keys.shape, dtype=np.float32)
        wanted = keys & ~_MOST
        # Where the key matches, XOR leaves just the count.
        found = self.entries.take(self.entries.searchsorted(wanted), mode="clip") ^ wanted
        return (found * (found <= _MOST)).astype(np.float32)


def add_tally(tallies: list[Tally], tally: Tally) -> None:
    """Merges now and then, so that memory follows the distinct keys."""
    tallies.append(tally)
    if sum(map(len, tallies[1:])) > len(tallies[0]):
        tallies[:] = [Tally.merge(tallies)]


def tally_once(keys: Keys, groups: Ints, weight: int = 1) -> Tally:
    """Counts a key once in each group of rows, since a writer repeats both phrases and mistakes."""
    high = keys >> _COUNT_BITS << _COUNT_BITS
    marked = np.sort((high | groups.astype(np.uint64)[:, None] % (1 << _COUNT_BITS))[keys != 0])
    is_new = np.ones(len(marked), dtype=bool)
    is_new[1:] = marked[1:] != marked[:-1]
    return Tally.of(marked[is_new], weight)


@dataclass(frozen=True)
class CountTable:
    """Approximate counts, found with one memory access.

    A key picks a bucket of four slots. A slot holds an 11-bit fingerprint and one of 31 levels, each half
    as high again as the last. A full bucket drops its lowest counts. About one absent key in 700 gets a
    false count.
    """

    slots: Ints  # (buckets, 4) uint16

    @classmethod
    def pack(cls, tally: Tally, load: float = 2.0) -> "CountTable":
        """`load` is the mean number of keys in a bucket: 1 drops 0.4% of them, 2 drops 4%, 3 drops 11%."""
        size = max(int(len(tally) / load), 64)
        buckets, marks = _locate(tally.entries, size)
        levels = _LEVEL_EDGES.searchsorted(tally.counts).astype(np.uint16)
        order = np.argsort(buckets * len(_LEVELS) - levels, kind="stable")
        buckets, values = buckets[order], (marks | levels)[order]
        ranks = np.arange(len(buckets)) - buckets.searchsorted(buckets)
        fits = ranks < _SLOTS
        slots = np.zeros((size, _SLOTS), dtype=np.uint16)
        slots[buckets[fits], ranks[fits]] = values[fits]
        return cls(slots)

    def lookup(self, keys: Keys) -> Floats:
        """The count of each key, in the shape of `keys`."""
        buckets, marks = _locate(keys.ravel(), len(self.slots))
        # Where the fingerprint matches, XOR leaves just the level.
        found = self.slots.take(buckets, axis=0) ^ marks[:, None]
        found *= found < len(_LEVELS)
        levels = np.maximum(np.maximum(found[:, 0], found[:, 1]), np.maximum(found[:, 2], found[:, 3]))
        return _LEVELS.take(levels).reshape(keys.shape)


def _locate(keys: Keys, size: int) -> tuple[Ints, Ints]:
    """Each key's bucket, and its fingerprint in the top 11 of 16 bits."""
    buckets = (((keys >> 32) * size) >> 32).view(np.int64)
    return buckets, (keys >> _COUNT_BITS).astype(np.uint16) << 5
