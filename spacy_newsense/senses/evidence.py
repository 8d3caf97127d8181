"""The evidence that every sense has, whether or not its word was ever labelled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, find
from ..text.lexicon import VECTOR_LENGTH
from .features import GRAMMAR_PATTERNS, Surroundings

# Stored weights are whole numbers, and these turn their products into logits.
MAP_STEP = 1 / 1024 / VECTOR_LENGTH**2
USUAL_TOPIC_STEP = 1 / 32 / VECTOR_LENGTH
GRAMMAR_STEP = 1 / 32
EXPECTED_STEPS = 64
_CHUNK = 512  # So many vectors fit the processor's cache.


@dataclass(frozen=True)
class SharedEvidence:
    """The senses of words that have several are numbered here from 1. Row 0 is zero."""

    rows: Ints  # (senses,)
    vectors: Ints  # (rows, dimensions) From the glosses, among the word vectors.
    usual_topics: Ints  # (rows, dimensions) How the sense's topics in raw text differ from its word's.
    traits: Ints  # (rows, traits) Whether the sense is transitive, a counter, used in the negative...
    view_map: Ints  # (3 * dimensions, dimensions) From `TopicReader.read` to the vector that fits there.
    patterns: Ints  # (patterns,) The sorted keys of the grammar patterns that favour some trait.
    by_pattern: Ints  # (patterns + 1, traits) The last row is zero.

    def scores(self, surroundings: Surroundings, uses: Ints, senses: Ints, expected: Floats) -> Floats:
        """Two logits for each sense: from the words and grammar around, and from `expected` vectors."""
        views = surroundings.views
        # In float64 the products of whole numbers are exact, however BLAS splits the batch.
        wanted = np.empty((len(views), 2, views.shape[2]), dtype=np.float32)
        wanted[:, 0] = (views.reshape(-1, len(self.view_map)) @ self._view_map) * MAP_STEP
        wanted[:, 1] = expected
        grammar = self.by_pattern[find(self.patterns, surroundings.patterns[:, GRAMMAR_PATTERNS])].sum(axis=1)
        rows = self.rows[senses]
        scores = np.empty((len(rows), 2))
        for start in range(0, len(rows), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            own, owners = rows[chunk], uses[chunk]
            scores[chunk] = np.einsum("ikj,ij->ik", wanted[owners], self.vectors[own].astype(np.float32))
            usual = np.vecdot(views[owners, 2], self.usual_topics[own].astype(np.float32))
            scores[chunk, 0] += usual * USUAL_TOPIC_STEP
        scores[:, 0] += np.vecdot(grammar[uses], self.traits[rows]) * GRAMMAR_STEP
        return scores

    def topic_fits(self, topics: Floats, senses: Ints) -> Floats:
        """The logit that a topic of length 1 alone gives each sense. One topic may serve for all."""
        rows, from_topic = self.rows[senses], self.view_map[-topics.shape[1] :].astype(np.float32)
        aims = self.vectors[rows] @ from_topic.T * MAP_STEP + self.usual_topics[rows] * USUAL_TOPIC_STEP
        return np.vecdot(aims, topics) * VECTOR_LENGTH

    @cached_property
    def _view_map(self) -> Floats:
        return self.view_map.astype(np.float64)
