"""A polynomial hash of text, so that a run of tokens has the same key wherever the tokenizer cut it.

hash(a + b) = hash(a) + shift(a) * hash(b), modulo 2 ** 64.
"""

from functools import cache
from operator import mul

import numpy as np

from ..arrays import Bools, Keys, key_of
from ..dictionary.entries import fold
from ..text.kana import to_hiragana

LONGEST_TEXT = 64
_BASE = 0x9E3779B97F4A7C15
_MODULUS = 2**64
_POWERS = [pow(_BASE, exponent + 1, _MODULUS) for exponent in range(LONGEST_TEXT)]
_HALF = np.array(32, dtype=np.uint64)
_MULTIPLIER = np.array(_BASE, dtype=np.uint64)


def plain(text: str) -> str:
    """Either kana and either width are the same text."""
    return to_hiragana(fold(text))


def hash_of(text: str) -> int:
    """0 for no text."""
    return sum(map(mul, map(ord, text), _POWERS)) % _MODULUS


def hashes_of(texts: str) -> Keys:
    """Of texts with spaces between them."""
    return np.array([hash_of(text) for text in texts.split()], dtype=np.uint64)


def among(keys: Keys, few: Keys) -> Bools:
    """`np.isin`, without its cost for each call."""
    return (keys[..., None] == few).any(axis=-1)


def shift_of(text: str) -> int:
    return _POWERS[min(len(text), LONGEST_TEXT) - 1] if text else 1


def scrambled(hashes: Keys) -> Keys:
    """With high bits that serve as an index."""
    return (hashes ^ (hashes >> _HALF)) * _MULTIPLIER


def letter_bits(text: str) -> int:
    """A Bloom filter of all but the kana, which tells 腹がたつ from a homophone in other kanji."""
    bits = 0
    for character in text:
        if not "ぁ" <= character <= "ー":
            bits |= _bits_of(character)
    return bits


@cache
def _bits_of(character: str) -> int:
    key = key_of(character)
    return 1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)
