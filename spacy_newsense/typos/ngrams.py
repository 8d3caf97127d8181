"""Which runs of two and three tokens the corpora have, and which strings are JMdict's."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Bools, Ints, Keys, key_of, mix
from ..text.network_inputs import plain_surface
from ..text.tokens import Tokens

_BITS_A_KEY = 9  # About one absent key in 40 is then taken for present.
_SHIFTS = np.array([8, 14, 20, 26], dtype=np.uint64)
_ONE = np.uint64(1)


@dataclass(frozen=True)
class KeyFilter:
    """A Bloom filter whose bits for one key share a word, so a key costs one memory access."""

    words: Keys

    @classmethod
    def of(cls, keys: Keys) -> "KeyFilter":
        words = np.zeros(len(keys) * _BITS_A_KEY // 64 + 64, dtype=np.uint64)
        np.bitwise_or.at(words, *_locate(keys, len(words)))
        return cls(words)

    def has(self, keys: Keys) -> Bools:
        places, bits = _locate(keys, len(self.words))
        return self.words[places] & bits == bits


def _locate(keys: Keys, size: int) -> tuple[Ints, Keys]:
    keys = mix(keys >> 20, 0)  # A Tally keeps no more of a key.
    places = ((keys >> 32) * size >> 32).view(np.int64)
    return places, np.bitwise_or.reduce([_ONE << (keys >> shift & 63) for shift in _SHIFTS])


@lru_cache(maxsize=100_000)
def _surface_key(surface: str) -> int:
    return key_of(plain_surface(surface))


def surface_keys(surfaces: Iterable[str]) -> Keys:
    return np.array(list(map(_surface_key, surfaces)), dtype=np.uint64)


def pair_keys(before: Keys, after: Keys) -> Keys:
    return mix(before + _ONE, after, 2)


def ngram_keys(tokens: Tokens) -> tuple[Keys, Keys]:
    """The pair and the triple that end at each position. Neither reaches past a boundary."""
    own = surface_keys(form.surface for form in tokens.forms)[tokens.form_ids]
    before = np.roll(own, 1)
    return pair_keys(before, own), mix(np.roll(before, 1) * (before != 0) + _ONE, before, own, 3)
