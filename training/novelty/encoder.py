"""Learns the context encoder: from a context, pick its word among those of a batch."""

import numpy as np
from rich.progress import track
from scipy.sparse import csr_array

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.novelty.encoder import DIMENSIONS, GRAMMAR_FEATURES, MAP_SCALE, ContextEncoder, grammar_of
from spacy_newsense.novelty.samples import Sample
from spacy_newsense.novelty.uses import NEIGHBOURS, ROWS
from spacy_newsense.text.lexicon import VECTOR_LENGTH, Lexicon

_BATCH = 512
_SHARPNESS = 8
_INPUT_LENGTH = 4
_TYPICAL_LENGTH = 400  # Of a stored sum: fine enough, and its square stays exact in float32.


class _Table:
    """Vectors that a batch touches sparsely, trained by AdaGrad."""

    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors.astype(np.float32)
        self.squares = np.zeros(len(vectors), dtype=np.float32)

    def step(self, indices: Ints, gradients: Floats) -> None:
        """Row n of `gradients` applies to each vector in row n of `indices`."""
        touched, inverse = np.unique(indices.ravel(), return_inverse=True)
        examples = np.arange(indices.size) // indices.shape[1]
        summed = csr_array((np.ones(indices.size, dtype=np.float32), (inverse, examples))) @ gradients
        self.squares[touched] += (summed * summed).mean(axis=1)
        self.vectors[touched] -= 0.1 * summed / np.sqrt(self.squares[touched, None] + 1e-8)


def learn_encoder(lexicon: Lexicon, sample: Sample, *, epochs: int, seed: int) -> ContextEncoder:
    random = np.random.default_rng(seed)
    inputs = lexicon.vectors.matrix * np.float32(_INPUT_LENGTH / VECTOR_LENGTH)
    words, answers = np.unique(sample.words, return_inverse=True)
    outputs = _Table(0.1 * inputs[lexicon.vectors.rows_of(words), :DIMENSIONS])
    grammar = _Table(np.zeros((GRAMMAR_FEATURES, DIMENSIONS)))
    maps = random.normal(0, 0.03, (NEIGHBOURS * inputs.shape[1], DIMENSIONS)).astype(np.float32)
    momentum, squares = np.zeros_like(maps), np.zeros_like(maps)
    order = np.concatenate([random.permutation(len(answers)) for _ in range(epochs)])
    for start in track(range(0, len(order), _BATCH), "Learning contexts"):
        batch = order[start : start + _BATCH]
        uses, right = sample.uses[batch], outputs.vectors[answers[batch]]
        context_words, marks = inputs[uses[:, ROWS]].reshape(len(batch), -1), grammar_of(uses)
        sums = context_words @ maps + grammar.vectors[marks].sum(axis=1)
        lengths = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-3
        encoded = sums / lengths
        errors = _softmax(_SHARPNESS * encoded @ right.T) - np.eye(len(batch), dtype=np.float32)
        outputs.step(answers[batch, None], errors.T @ encoded)
        towards = errors @ right
        gradients = (towards - encoded * (towards * encoded).sum(axis=1, keepdims=True)) / lengths
        grammar.step(marks, gradients)
        # Adam, with a rate that falls to zero.
        gradient = context_words.T @ gradients
        momentum += 0.1 * (gradient - momentum)
        squares += 0.01 * (gradient * gradient - squares)
        maps -= 0.003 * (1 - start / len(order)) * momentum / (np.sqrt(squares) + 1e-8)
    scale = _TYPICAL_LENGTH / float(lengths.mean())
    used = np.flatnonzero(grammar.squares)
    whole_maps = np.rint(maps * (scale * MAP_SCALE * _INPUT_LENGTH / VECTOR_LENGTH)).astype(np.int16)
    return ContextEncoder(
        whole_maps.reshape(NEIGHBOURS, -1, DIMENSIONS),
        used.astype(np.int32),
        np.rint(grammar.vectors[used] * scale).clip(-127, 127).astype(np.int8),
    )


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
