"""Splits documents in two by their names."""

from spacy_newsense.arrays import key_of

HALVES = ("tuning", "reported")


def half_of(name: str) -> str:
    return HALVES[key_of(name) % 2]
