"""How well a word suits a context that the counts never saw: a perceptron over word vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, mix
from ..text.context import Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH, WordVectors
from .clues import TOPIC_WIDTH, Surroundings
from .perceptron import Perceptron

_CLOSENESS = np.tile(np.array([3, 2, 2, 1], dtype=np.float32), 2)
_SIGN_SIZE = np.float32(0.08)


class Scenes(NamedTuple):
    """Contexts in 32 bytes each, so that training can hold millions."""

    rows: Ints  # (n, 2 * TOPIC_WIDTH) uint16: the content words' rows in the word vectors.
    shapes: Ints  # (n, 4) uint32: keys of the two tokens on each side. A content word has its tag's.

    @classmethod
    def of(cls, contexts: Contexts, around: Surroundings) -> "Scenes":
        near = np.hstack([around.left[:, :2], around.right[:, :2]])
        is_open = contexts.traits[near] & (Trait.TOPICAL | Trait.NUMBER).value
        keys = mix(np.where(is_open, contexts.tag[near], contexts.surface[near]), 1) >> np.uint64(32)
        return cls(contexts.row[around.topics].astype(np.uint16), keys.astype("<u4"))

    @staticmethod
    def width(vectors: WordVectors) -> int:
        return 3 * vectors.table.shape[1] + 4 * 32

    def inputs(self, vectors: WordVectors) -> Floats:
        """The topic, the nearest content word on each side, and the bits of the shapes."""
        words = vectors.matrix[self.rows]
        topic = _CLOSENESS @ words
        topic /= np.sqrt(np.square(topic, dtype=np.float64).sum(axis=1, keepdims=True)) + VECTOR_LENGTH
        nearest = words[:, ::TOPIC_WIDTH].reshape(len(words), 2 * words.shape[2]) / np.float32(VECTOR_LENGTH)
        signs = np.unpackbits(self.shapes.view(np.uint8), axis=1) * (2 * _SIGN_SIZE) - _SIGN_SIZE
        return np.hstack([topic, nearest, signs])


@dataclass(frozen=True)
class WordFit:
    """A context's vector times a word's estimates log P(context | word), up to a constant of the context."""

    network: Perceptron
    words: Ints  # (words + 1, dimensions) int8, in the order of `Homophones.words`. The last is zero.
