"""A sense as one number, which sorts by entry."""

from typing import TypeVar

import numpy as np

from ..arrays import Bools, Ints

MOST_SENSES = 64  # Of one entry.
# The numbers of a word's slang and jargon senses that JMdict lacks. No entry of its has 48 senses.
UNLISTED = (0, *range(48, MOST_SENSES))

_IS_LISTED = ~np.isin(np.arange(MOST_SENSES), UNLISTED)

Number = TypeVar("Number", int, Ints)


def sense_key(entry: Number, number: Number | int) -> Number:
    return entry * MOST_SENSES + number


def entry_of(key: Number) -> Number:
    return key // MOST_SENSES


def number_of(key: Number) -> Number:
    return key % MOST_SENSES


def is_listed(keys: Ints | int) -> Bools:
    return _IS_LISTED[keys % MOST_SENSES]
