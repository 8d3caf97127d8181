"""How a corpus uses its words. It rests on the word vectors alone, so it outlives any one model."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Keys, find
from .generative import GenerativeModel
from .uses import ROWS

ENOUGH_USES = 20  # For a corpus to speak for a word that nothing else is known of.


@dataclass(frozen=True)
class KnownSenses:
    """How each word's known uses divide among its senses, commonest first."""

    starts: Ints  # (words + 1,) Each word's range in `sizes`.
    sizes: Ints  # The uses that the generative model counted for each sense.


@dataclass(frozen=True)
class KnownUses:
    words: Keys  # (words,) Sorted.
    frequencies: Ints  # (words,) In the whole corpus.
    total: int  # The frequency of all words, known or not.
    sizes: Ints  # (words,) The uses that the generative model counted.
    generative: GenerativeModel
    starts: Ints  # (words + 1,) Each word's range in `columns`.
    columns: Ints  # (ROWS and MARKS, kept uses) Transposed, which compresses better.
    spelling_logs: Floats  # (words,) The mean of log P(spelling | word) over the word's own uses.
    anywhere: Ints  # Uses of all sorts of words. A context that is far from these too is merely rare.
    senses: KnownSenses | None = None  # Without them, all the uses of a word count as one sense.

    def of(self, place: int) -> Ints:
        return self.columns[:, self.starts[place] : self.starts[place + 1]].T

    def uses_of(self, words: Keys) -> Ints:
        """How often the corpus has each word, or 0 if too seldom to know it."""
        return np.pad(self.frequencies, (0, 1))[find(self.words, words)]

    def rows_of(self, word: int) -> Ints:
        """The context words of the word's kept uses, as rows of the word vectors."""
        place = int(find(self.words, np.array([word], dtype=np.uint64))[0])
        return (self.of(place) if place >= 0 else self.anywhere[:0])[:, ROWS]
