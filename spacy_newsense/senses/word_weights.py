"""What labels have taught about single words, on top of the evidence that all words share."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Keys, expand_ranges, places_in
from .features import FEATURE_BITS, VECTOR_SCALE

# Scores are logits, stored as bytes in these steps.
PATTERN_STEP = 1 / 32
VECTOR_STEP = 1 / 16
_CHUNK = 512  # So many vectors fit the processor's cache.


@dataclass(frozen=True)
class WordWeights:
    """A logistic regression for each word that had examples."""

    # Sorted: the word's number, and then the pattern's key in the low bits. Ends in a sentinel.
    patterns: Keys
    ranks: Ints  # Beside `patterns`: which of the word's slots the weight is for.
    values: Ints  # Beside `patterns`.
    vector_rows: Ints  # (slots,) Row 0 of `vectors` is zero.
    vectors: Ints  # (rows, width of `Surroundings.vectors`)

    def scores(self, keys: Keys, vectors: Floats, words: Ints, uses: Ints, slots: Ints) -> Floats:
        """The logit of each of `slots`, which hold all of each use's word in order."""
        wanted = (keys | (words.astype(np.uint64) << np.uint64(FEATURE_BITS))[:, None]).ravel()
        firsts = places_in(self.patterns, wanted)
        hits = (self.patterns[firsts] == wanted).nonzero()[0]
        owners, weights = expand_ranges(firsts[hits], places_in(self.patterns, wanted[hits], "right"))
        places = uses.searchsorted(np.arange(len(words)))[hits[owners] // keys.shape[1]] + self.ranks[weights]
        scores = np.bincount(places, self.values[weights], len(slots)) * PATTERN_STEP
        rows = self.vector_rows[slots]
        dense = rows.nonzero()[0]
        # Whole numbers whose sums stay below 2 ** 24, so the products are exact in any batch.
        for start in range(0, len(dense), _CHUNK):
            chunk = dense[start : start + _CHUNK]
            products = np.vecdot(vectors[uses[chunk]], self.vectors[rows[chunk]].astype(np.float32))
            scores[chunk] += products.astype(np.float64) * (VECTOR_STEP / VECTOR_SCALE)
        return scores
