"""Turns a use's description into a vector, so that the uses of one sense lie close together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..text.lexicon import WordVectors
from ..text.neighbours import LEFT, PARTNER, RIGHT
from .uses import CLASSES, FIRST_CLASS, SURFACE, WORDS, Uses

LENGTH = 32  # Of a vector in whole numbers. So few steps lose little, and compress well.
INPUT_STEP = 1 / 16
HIDDEN_STEP = 1 / 32
WORD_DIMENSIONS = 96
_PARTNER_DIMENSIONS = 64
_NEARNESS = np.array([2, 2, 1, 2, 2, 1], dtype=np.float32) / 4
_CHUNK = 512  # So many uses fit the processor's cache.


@dataclass(frozen=True)
class UseEncoder:
    """A network with one hidden layer, which all words share. It sees the context and not the word.

    Its sums are of whole numbers, so they are exact, and the same in any batch.
    """

    embedding: Ints  # A row for each feature from FIRST_CLASS on, and then one of zeros.
    first: Ints  # (inputs, hidden units + dimensions) The last columns lead straight to the vector.
    first_scales: Floats
    biases: Floats  # Of the hidden units.
    second: Ints  # (hidden units, dimensions)
    second_scales: Floats

    def encode(self, uses: Uses, words: WordVectors) -> Floats:
        """Shape (uses, dimensions). Each is about LENGTH long."""
        (first, second), units = self._matrices, len(self.second)
        vectors = np.empty((len(uses.features), second.shape[1]), dtype=np.float32)
        for start in range(0, len(vectors), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            some = uses.select(chunk)
            embedded = self.embedding.take(embedding_rows(some).T, axis=0).sum(axis=0, dtype=np.int16)
            sums = inputs_of(some, words, embedded) @ first
            sums *= self.first_scales
            hidden = sums[:, :units] + self.biases
            np.rint(hidden.clip(0, 255, out=hidden), out=hidden)
            vectors[chunk] = in_whole_numbers(hidden @ second * self.second_scales + sums[:, units:])
        return vectors

    @cached_property
    def _matrices(self) -> tuple[Floats, Floats]:
        return self.first.astype(np.float32), self.second.astype(np.float32)


def inputs_of(uses: Uses, words: WordVectors, *more: Ints) -> Floats:
    """The network's reading, the topic, and the vectors of the nearest words, the partner and all six."""
    near = words.table.take(uses.features[:, WORDS].T, axis=0)
    together = np.rint(_NEARNESS @ near[:PARTNER].reshape(PARTNER, -1)).reshape(near.shape[1:])
    near, together = near[:, :, :WORD_DIMENSIONS], together[:, :WORD_DIMENSIONS]
    blocks = [uses.expected, uses.topic, near[LEFT], near[RIGHT], near[PARTNER, :, :_PARTNER_DIMENSIONS]]
    return np.concatenate([*blocks, together, *more], axis=1, dtype=np.float32)


def embedding_rows(uses: Uses) -> Ints:
    """Of the thesaurus classes, the grammar and the tag. A missing feature gives -1."""
    return np.maximum(uses.features[:, CLASSES.start : SURFACE].astype(np.int32) - FIRST_CLASS, -1)


def in_whole_numbers(vectors: Floats) -> Floats:
    """The same directions, each about LENGTH long, or zero."""
    lengths = np.sqrt(np.square(vectors, dtype=np.float64).sum(axis=1, keepdims=True))
    return np.rint(vectors * (LENGTH / np.maximum(lengths, 1e-6)), dtype=np.float64).astype(np.float32)
