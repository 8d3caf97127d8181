"""A sense as one number, which sorts by entry."""

from typing import TypeVar

from ..arrays import Ints

MOST_SENSES = 64  # Of one entry.
UNLISTED = 0  # The number under which labelled uses gather a slang sense that JMdict lacks.

Number = TypeVar("Number", int, Ints)


def sense_key(entry: Number, number: Number | int) -> Number:
    return entry * MOST_SENSES + number


def entry_of(key: Number) -> Number:
    return key // MOST_SENSES


def number_of(key: Number) -> Number:
    return key % MOST_SENSES
