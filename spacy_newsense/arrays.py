"""Array types, and the 64-bit keys that stand for strings and features."""

from array import array
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

# Arrays, since NumPy converts a scalar anew for each operation.
_ODD_MULTIPLIER = np.array(0x9E3779B97F4A7C15, dtype=np.uint64)
_WORTH_SORTING = 1000
_HALF = np.array(32, dtype=np.uint64)


def key_of(text: str) -> int:
    """A key that is the same in every process and release. Stored models depend on it."""
    if not text:
        return 0
    return int.from_bytes(blake2b(text.encode("utf-8", "replace"), digest_size=8).digest(), "little")


# For the facts of a token, of which tags, letters and readings recur.
remembered_key_of = lru_cache(maxsize=50_000)(key_of)


def keys_of(texts: list[str]) -> Keys:
    return np.array([key_of(text) for text in texts], dtype=np.uint64)


def as_bytes(*keys: int) -> bytes:
    """A row to remember, of which `np.frombuffer` makes `Keys` once many are joined."""
    return array("Q", keys).tobytes()


def mix(first: NDArray[Any], *others: NDArray[Any] | int) -> Keys:
    """One key for each combination of integers or keys. Arguments broadcast, and their order matters."""
    mixed = first.astype(np.uint64, copy=False) * _ODD_MULTIPLIER
    for other in others:
        mixed ^= mixed >> _HALF
        mixed = (mixed + np.asarray(other, dtype=np.uint64)) * _ODD_MULTIPLIER
    return mixed


def places_in(sorted_keys: Ints, keys: Ints, side: Literal["left", "right"] = "left") -> Ints:
    """`searchsorted`. Many keys are sorted first, so that each search finds its path in the cache."""
    if keys.size < _WORTH_SORTING or len(sorted_keys) < _WORTH_SORTING:
        return sorted_keys.searchsorted(keys, side)
    order, places = keys.argsort(axis=None), np.empty(keys.size, dtype=np.intp)
    places[order] = sorted_keys.searchsorted(keys.ravel()[order], side)
    return places.reshape(keys.shape)


def find(sorted_keys: Ints, keys: Ints) -> Ints:
    """The index of each key in `sorted_keys`, or -1."""
    if len(sorted_keys) == 0:
        return np.full(keys.shape, -1)
    places = places_in(sorted_keys, keys)
    return np.where(sorted_keys.take(places, mode="clip") == keys, places, -1)


def expand_ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index in the ranges, as (the number of its range, the index)."""
    sizes = (ends - starts).astype(np.int64)
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - (sizes.cumsum() - sizes))[owners]


def is_new(*columns: Ints) -> Bools:
    """Whether each row differs from the one before."""
    differs = np.zeros(len(columns[0]), dtype=bool)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs


def groups_of(values: NDArray[Any]) -> list[Ints]:
    """The indices of each distinct value, in the order of the values."""
    if len(values) == 0:
        return []
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    cuts = [0, *(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist(), len(order)]
    return [order[start:end] for start, end in pairwise(cuts)]


def ranks_in(groups: Ints) -> Ints:
    """How many earlier items are of the same group."""
    order, ranks = groups.argsort(kind="stable"), np.empty(len(groups), dtype=int)
    ranks[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    return ranks


def logistic(log_odds: Floats) -> Floats:
    """By way of tanh, which cannot overflow."""
    return (1 + np.tanh(log_odds / 2)) / 2


def highest(values: Floats, owners: Ints, count: int, least: float = -np.inf) -> Floats:
    """For each of `count` owners, the highest of its values, or `least`."""
    found = np.full(count, least)
    np.maximum.at(found, owners, values.astype(np.float64, copy=False))
    return found


def log_sums(logs: Floats, owners: Ints, count: int) -> Floats:
    """For each of `count` owners, the log of the sum of the exponentials of its values, or minus infinity."""
    peaks = highest(logs, owners, count)
    return peaks + np.log(np.maximum(np.bincount(owners, np.exp(logs - peaks[owners]), count), 1))
