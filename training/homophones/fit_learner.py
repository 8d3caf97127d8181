"""Trains the network that tells how well a word suits a context."""

from collections.abc import Iterator

import numpy as np

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors
from spacy_newsense.typos.perceptron import Layer, Perceptron
from spacy_newsense.typos.word_fit import Scenes, WordFit

BATCH = 512
_HIDDEN = 384
_DIMENSIONS = 96
_DENSE_RATE = 0.003
_WORD_RATE = 0.15


class FitLearner:
    """Learns to pick each context's own word among the words of its batch.

    A word's vector is a projection of its chiVe vector, which serves rare words, plus a part of its own.
    """

    def __init__(self, vectors: WordVectors, word_rows: Ints, seed: int) -> None:
        self._vectors = vectors
        self._random = np.random.default_rng(seed)
        self._meanings = vectors.matrix[word_rows] / np.float32(VECTOR_LENGTH)
        size = self._meanings.shape[1]
        inputs = Scenes.width(vectors)
        self.dense = [
            self._normal((inputs, _HIDDEN), 0.3),
            np.zeros(_HIDDEN, dtype=np.float32),
            self._normal((_HIDDEN, _DIMENSIONS), 0.05),
            self._normal((size, _DIMENSIONS), 0.1),
        ]
        self._means = [np.zeros_like(each) for each in self.dense]
        self._squares = [np.zeros_like(each) for each in self.dense]
        self._own = np.zeros((len(word_rows), _DIMENSIONS), dtype=np.float32)
        self._own_squares = np.full(len(word_rows), 1, dtype=np.float32)

    def _normal(self, shape: tuple[int, int], scale: float) -> Floats:
        return self._random.standard_normal(shape, dtype=np.float32) * np.float32(scale)

    def learn(self, scenes: Scenes, words: Ints) -> Iterator[float]:
        """One pass over the examples. Yields the loss of each batch."""
        order = self._random.permutation(len(words))
        for step, start in enumerate(range(0, len(words), BATCH), 1):
            batch = order[start : start + BATCH]
            inputs = Scenes(scenes.rows[batch], scenes.shapes[batch]).inputs(self._vectors)
            loss, dense_slopes, own_slopes = self.slopes(inputs, words[batch])
            remaining = 1 - start / len(words)
            self._adam(dense_slopes, step, _DENSE_RATE * remaining)
            self._adagrad(words[batch], own_slopes, _WORD_RATE * remaining**0.5)
            yield loss

    def slopes(self, inputs: Floats, words: Ints) -> tuple[float, list[Floats], Floats]:
        """The summed cross-entropy, and its gradients for `dense` and for each row's word vector."""
        first, bias, second, projection = self.dense
        hidden = np.maximum(inputs @ first + bias, 0)
        scenes = hidden @ second
        meanings = self._meanings[words]
        targets = meanings @ projection + self._own[words]
        error = scenes @ targets.T
        error -= error.max(axis=1, keepdims=True)
        # Far smaller probabilities would be denormal numbers, which are very slow.
        np.exp(np.maximum(error, -40, out=error), out=error)
        error /= error.sum(axis=1, keepdims=True)
        loss = -float(np.log(error.diagonal()).sum())
        error[np.diag_indices(len(words))] -= 1
        at_scenes, at_targets = error @ targets, error.T @ scenes
        at_hidden = (at_scenes @ second.T) * (hidden > 0)
        dense = [inputs.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_scenes, meanings.T @ at_targets]
        return loss, dense, at_targets

    def _adam(self, slopes: list[Floats], step: int, rate: float) -> None:
        rate *= (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for value, slope, mean, square in zip(self.dense, slopes, self._means, self._squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            value -= rate * mean / (np.sqrt(square) + 1e-6)

    def _adagrad(self, words: Ints, slopes: Floats, rate: float) -> None:
        # A word that a batch holds twice learns from one of its rows, which costs only frequent words.
        self._own_squares[words] += np.square(slopes).mean(axis=1)
        self._own[words] -= slopes * (rate / np.sqrt(self._own_squares[words]))[:, None]

    def finish(self) -> WordFit:
        first, bias, second, projection = self.dense
        words = np.pad(self._meanings @ projection + self._own, ((0, 1), (0, 0)))
        unit = np.abs(words).max() / 127
        output = Layer(second * unit, np.zeros(_DIMENSIONS, dtype=np.float32))
        return WordFit(Perceptron((Layer(first, bias), output)), np.rint(words / unit).astype(np.int8))
