"""What the models know of words in general: a dense vector and thesaurus classes for each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Keys, find, keys_of

VECTOR_LENGTH = 100


def short_keys(keys: Keys) -> Ints:
    """Half the size. One unknown word in 10,000 then gets another's vector, which does little harm."""
    return (keys >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True)
class WordVectors:
    """Centred and shortened chiVe vectors. Rare words share a row. Row 0 is zero, for unknown words.

    Components are whole numbers, so their dot products are exact in float32. Results therefore do not
    depend on how BLAS happens to split a batch.
    """

    keys: Ints  # (words,) The sorted `short_keys` of normalised forms.
    rows: Ints  # (words,)
    table: Ints  # (rows, dimensions) Each about VECTOR_LENGTH long, the principal components in order.
    fine_classes: Ints  # (rows,) From 1; 0 for row 0.
    coarse_classes: Ints  # (rows,)

    @cached_property
    def matrix(self) -> Floats:
        return self.table.astype(np.float32)

    def rows_of(self, words: Keys) -> Ints:
        places = find(self.keys, short_keys(words))
        return np.where(places >= 0, self.rows[places], 0)


@dataclass(frozen=True)
class Thesaurus:
    """Classes of words, numbered from 1. Class 0 stands for a word without one."""

    words: list[str]  # In the order of `keys`.
    keys: Keys  # (words,) Sorted.
    classes: Ints  # (words,)

    @classmethod
    def of(cls, classes: dict[str, int]) -> "Thesaurus":
        words = list(classes)
        keys = keys_of(words)
        order = np.argsort(keys)
        numbers = np.array(list(classes.values()), dtype=np.int32)
        return cls([words[index] for index in order], keys[order], numbers[order])

    def classes_of(self, words: Keys) -> Ints:
        return self._classes_then_none[find(self.keys, words)]

    @cached_property
    def _classes_then_none(self) -> Ints:
        return np.pad(self.classes, (0, 1))


@dataclass(frozen=True)
class Lexicon:
    vectors: WordVectors
    thesaurus: Thesaurus
