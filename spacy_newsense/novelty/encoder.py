"""Turns a use into dense vectors, between which supervised LOF measures its distances."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..text.lexicon import VECTOR_LENGTH, WordVectors
from ..text.neighbours import NEIGHBOURS, PARTNER
from .uses import AFTER, BEFORE, MARK_VALUES, MARKS, NEIGHBOUR_WEIGHTS, ROWS

DIMENSIONS = 64
# The views of a use: its context words summed, the same in their places with the grammar, and its partner.
TOPIC_VIEW, PHRASE_VIEW, PARTNER_VIEW = range(VIEWS := 3)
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


def in_whole_numbers(vectors: Floats) -> Floats:
    """Each zero or about VECTOR_LENGTH long. Their products are exact, and so the same in any batch."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    return np.rint(vectors * (VECTOR_LENGTH / np.maximum(lengths, 1))[..., None])


@dataclass(frozen=True)
class UseEncoder:
    """A linear map for all words, learnt so that the contexts of one word lie close together."""

    maps: Ints  # (NEIGHBOURS, word vector dimensions, DIMENSIONS)
    classes: Ints  # (rows of word vectors,) The fused thesaurus's class of each row's commonest word.
    class_vectors: Ints  # (NEIGHBOURS, classes + 1, DIMENSIONS)
    grammar_features: Ints
    grammar_vectors: Ints  # (grammar features, DIMENSIONS)


class Views:
    """An encoder applied to the word vectors."""

    def __init__(self, encoder: UseEncoder, vectors: WordVectors) -> None:
        self._mapped = np.concatenate(
            [
                np.rint(vectors.matrix @ (each / np.float32(MAP_SCALE))).astype(np.int16)
                + by_class[encoder.classes]
                for each, by_class in zip(encoder.maps, encoder.class_vectors, strict=True)
            ]
        )
        self._first_rows = np.arange(NEIGHBOURS)[:, None] * len(vectors.table)
        self._plain = np.ascontiguousarray(vectors.table[:, :DIMENSIONS])
        self._grammar = np.zeros((GRAMMAR_FEATURES, DIMENSIONS), dtype=np.int16)
        self._grammar[encoder.grammar_features] = encoder.grammar_vectors

    def of(self, uses: Ints) -> Floats:
        """Shape (VIEWS, n, DIMENSIONS), `in_whole_numbers`."""
        rows = uses[:, ROWS].T
        plain = self._plain.take(rows, axis=0).astype(np.float32)
        views = np.empty((VIEWS, len(uses), DIMENSIONS), dtype=np.float32)
        views[TOPIC_VIEW] = (NEIGHBOUR_WEIGHTS @ plain.reshape(NEIGHBOURS, -1)).reshape(-1, DIMENSIONS)
        views[PHRASE_VIEW] = self._mapped.take(rows + self._first_rows, axis=0).sum(axis=0, dtype=np.int16)
        views[PHRASE_VIEW] += self._grammar.take(grammar_of(uses).T, axis=0).sum(axis=0, dtype=np.int16)
        views[PARTNER_VIEW] = plain[PARTNER]
        return in_whole_numbers(views)
