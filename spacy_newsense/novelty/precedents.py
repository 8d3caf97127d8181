"""Labelled uses that the judge remembers, so that a use like one of them gets a like verdict."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges
from ..text.lexicon import VECTOR_LENGTH
from .encoder import DIMENSIONS

WIDTH = 2 * DIMENSIONS  # The leading columns of `Clues.context_vectors`.


@dataclass(frozen=True)
class Precedents:
    words: Keys  # (precedents,) Sorted.
    vectors: Ints | Floats  # (precedents, WIDTH) What the nearest words and the paragraph were about.
    is_new: Bools

    @classmethod
    def none(cls) -> "Precedents":
        return cls(np.zeros(0, np.uint64), np.zeros((0, WIDTH), np.int8), np.zeros(0, bool))

    def likeness(self, words: Keys, vectors: Floats | Ints) -> Floats:
        """From 0 to 1, to the word's most similar ordinary precedent and to its most similar new one.

        Shape (n,) -> (n, 2).
        """
        uses, theirs = expand_ranges(self.words.searchsorted(words), self.words.searchsorted(words, "right"))
        own = vectors[uses, :WIDTH].astype(np.float32)
        cosines = np.vecdot(own, self.vectors[theirs].astype(np.float32)) / (2 * VECTOR_LENGTH**2)
        highest = np.zeros((len(words), 2))
        np.maximum.at(highest, (uses, self.is_new[theirs].astype(int)), cosines.astype(float))
        return highest**2
