"""How ordinary prose uses its words, and how the writing of some fields does."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Keys, find
from ..text.context import Contexts
from .generative import GenerativeModel
from .uses import ROWS

ENOUGH_USES = 20  # For a user's corpus to speak for a word that nothing else is known of.


@dataclass(frozen=True)
class KnownUses:
    """The generative model counts a sample of each word's uses, and supervised LOF keeps a few of those."""

    words: Keys  # (words,) Sorted. A word's index here is its *place*.
    frequencies: Ints  # (words,) In all the prose.
    total: int  # The frequency of all words, known or not.
    generative: GenerativeModel
    starts: Ints  # (words + 1,) Each word's kept uses.
    columns: Ints  # (ROWS and MARKS, kept uses) Transposed, which compresses better.
    densities: Ints  # (2, kept uses) As `lof.densities` gives them.
    anywhere: Ints  # Uses of all sorts of words. A context that is far from these too is merely rare.

    def uses_of(self, words: Keys) -> Ints:
        """How often the prose has each word, or 0 if too seldom to know it."""
        places = find(self.words, words)
        return self.frequencies[places] * (places >= 0)

    def rows_of(self, word: int) -> Ints:
        """The context words of the word's kept uses, as rows of the word vectors."""
        place = int(find(self.words, np.array([word], dtype=np.uint64))[0])
        kept = slice(self.starts[place], self.starts[place + 1]) if place >= 0 else slice(0)
        return self.columns[ROWS, kept].T


@dataclass(frozen=True)
class GlossedWords:
    """The dictionary's words that have no vector. Each takes the one that is nearest to its first sense."""

    words: Keys  # (words,) Sorted.
    rows: Ints  # (words + 1,) Of the word vectors. The last is 0, for other words.

    def rows_at(self, contexts: Contexts, positions: Ints) -> Ints:
        own = contexts.row[positions]
        return np.where(own > 0, own, self.rows[find(self.words, contexts.word[positions])])


@dataclass(frozen=True)
class FieldUses:
    """Words as manuals and statutes use them. Every array has a last item of zeros, for other words."""

    words: Keys  # (words,) Sorted.
    keyness: Floats  # The log of how much commoner the word is there, or 0 if it is not.
    misfits: Floats  # How much less its uses there fit its known uses than those of most words do.
    centres: Ints  # (words + 1, VIEWS, DIMENSIONS) The direction of those uses.
