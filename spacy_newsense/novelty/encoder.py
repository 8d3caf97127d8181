"""Turns a use into dense vectors, between which supervised LOF measures its distances."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..text.lexicon import Lexicon
from .uses import AFTER, BEFORE, MARK_VALUES, MARKS, NEIGHBOUR_WEIGHTS, NEIGHBOURS, ROWS

DIMENSIONS = 64
VIEWS = 2
LENGTH = 127
MAP_SCALE = 128  # The maps are stored as whole numbers, this many times too large.
_PAIRS = 3
_GRAMMAR_COLUMNS = MARKS.stop - MARKS.start + _PAIRS
GRAMMAR_FEATURES = _GRAMMAR_COLUMNS * MARK_VALUES
_FIRST_FEATURES = np.arange(0, GRAMMAR_FEATURES, MARK_VALUES)


def grammar_of(uses: Ints) -> Ints:
    """Feature numbers for the marks, alone and in pairs."""
    # uint16 wraps round at a multiple of MARK_VALUES.
    pairs = (uses[:, BEFORE - 1 : AFTER + 1] * 31 + uses[:, BEFORE : AFTER + 2]) & (MARK_VALUES - 1)
    return np.concatenate([uses[:, MARKS], pairs], axis=1) + _FIRST_FEATURES


@dataclass(frozen=True)
class ContextEncoder:
    """A linear map for all words, learnt so that contexts of one word lie close together."""

    maps: Ints  # (NEIGHBOURS, word vector dimensions, DIMENSIONS)
    grammar_features: Ints
    grammar_vectors: Ints  # (grammar features, DIMENSIONS)


class Views:
    """An encoder applied to a lexicon. All sums are of whole numbers, so they are the same in any batch."""

    def __init__(self, encoder: ContextEncoder, lexicon: Lexicon) -> None:
        words = lexicon.vectors.matrix
        self._mapped = np.concatenate(
            [np.rint(words @ (each / np.float32(MAP_SCALE))).astype(np.int16) for each in encoder.maps]
        )
        self._first_rows = np.arange(NEIGHBOURS)[:, None] * len(words)
        self._plain = np.ascontiguousarray(lexicon.vectors.table[:, :DIMENSIONS])
        self._grammar = np.zeros((GRAMMAR_FEATURES, DIMENSIONS), dtype=np.int16)
        self._grammar[encoder.grammar_features] = encoder.grammar_vectors

    def of(self, uses: Ints) -> Floats:
        """The topic, and the encoded words and grammar. Shape (VIEWS, n, DIMENSIONS).

        Each vector is zero or about LENGTH long.
        """
        rows = uses[:, ROWS].T
        plain = self._plain.take(rows, axis=0).reshape(NEIGHBOURS, -1).astype(np.float32)
        views = np.empty((VIEWS, len(uses), DIMENSIONS), dtype=np.float32)
        views[0] = (NEIGHBOUR_WEIGHTS @ plain).reshape(-1, DIMENSIONS)
        views[1] = self._mapped.take(rows + self._first_rows, axis=0).sum(axis=0, dtype=np.int16)
        views[1] += self._grammar.take(grammar_of(uses).T, axis=0).sum(axis=0, dtype=np.int16)
        lengths = np.sqrt(np.vecdot(views, views))
        views *= (LENGTH / np.maximum(lengths, 1))[:, :, None]
        return np.rint(views, out=views)
