"""Learns the encoder of uses: from a context, pick its word among those of a batch."""

import numpy as np
from rich.progress import track
from scipy.sparse import csr_array

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.novelty.encoder import DIMENSIONS, GRAMMAR_FEATURES, MAP_SCALE, UseEncoder, grammar_of
from spacy_newsense.novelty.uses import ROWS
from spacy_newsense.text.lexicon import VECTOR_LENGTH, Lexicon
from spacy_newsense.text.neighbours import NEIGHBOURS

from .samples import Sample

_BATCH = 512
_SHARPNESS = 8
_INPUT_LENGTH = 4
_TYPICAL_LENGTH = 400  # Of a stored sum: fine enough, and its square stays exact in float32.


class _Table:
    """Vectors that a batch touches sparsely, trained by AdaGrad."""

    def __init__(self, vectors: Floats, rate: float = 0.1) -> None:
        self.rate = rate
        self.vectors = vectors.astype(np.float32)
        self.squares = np.zeros(len(vectors), dtype=np.float32)

    def step(self, indices: Ints, gradients: Floats) -> None:
        """Row n of `gradients` applies to each vector in row n of `indices`."""
        touched, inverse = np.unique(indices.ravel(), return_inverse=True)
        examples = np.arange(indices.size) // indices.shape[1]
        summed = csr_array((np.ones(indices.size, dtype=np.float32), (inverse, examples))) @ gradients
        self.squares[touched] += (summed * summed).mean(axis=1)
        self.vectors[touched] -= self.rate * summed / np.sqrt(self.squares[touched, None] + 1e-8)


def learn_encoder(lexicon: Lexicon, sample: Sample, seed: int) -> UseEncoder:
    random = np.random.default_rng(seed)
    inputs = lexicon.vectors.matrix * np.float32(_INPUT_LENGTH / VECTOR_LENGTH)
    words, answers = np.unique(sample.words, return_inverse=True)
    outputs = _Table(0.1 * inputs[lexicon.vectors.rows_of(words), :DIMENSIONS])
    grammar = _Table(np.zeros((GRAMMAR_FEATURES, DIMENSIONS)))
    classes = _classes_of_rows(lexicon, sample)
    class_count = int(classes.max()) + 1
    by_class = _Table(np.zeros((NEIGHBOURS * class_count, DIMENSIONS)), rate=0.03)
    maps = random.normal(0, 0.03, (NEIGHBOURS * inputs.shape[1], DIMENSIONS)).astype(np.float32)
    momentum, squares = np.zeros_like(maps), np.zeros_like(maps)
    order = random.permutation(len(answers))
    for start in track(range(0, len(order), _BATCH), "Learning contexts"):
        batch = order[start : start + _BATCH]
        uses, right = sample.uses[batch], outputs.vectors[answers[batch]]
        context_words, marks = inputs[uses[:, ROWS]].reshape(len(batch), -1), grammar_of(uses)
        placed = classes[uses[:, ROWS]] + np.arange(NEIGHBOURS) * class_count
        sums = (
            context_words @ maps
            + grammar.vectors[marks.T].sum(axis=0)
            + by_class.vectors[placed.T].sum(axis=0)
        )
        lengths = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-3
        encoded = sums / lengths
        errors = _softmax(_SHARPNESS * encoded @ right.T)
        errors[np.diag_indices(len(batch))] -= 1
        outputs.step(answers[batch, None], errors.T @ encoded)
        towards = errors @ right
        gradients = (towards - encoded * (towards * encoded).sum(axis=1, keepdims=True)) / lengths
        grammar.step(marks, gradients)
        by_class.step(placed, gradients)
        # Adam, with a rate that falls to zero.
        gradient = context_words.T @ gradients
        momentum += 0.1 * (gradient - momentum)
        squares += 0.01 * (gradient * gradient - squares)
        maps -= 0.003 * (1 - start / len(order)) * momentum / (np.sqrt(squares) + 1e-8)
    scale = _TYPICAL_LENGTH / float(lengths.mean())
    used = np.flatnonzero(grammar.squares)
    whole_maps = np.rint(maps * (scale * MAP_SCALE * _INPUT_LENGTH / VECTOR_LENGTH)).astype(np.int16)
    return UseEncoder(
        whole_maps.reshape(NEIGHBOURS, -1, DIMENSIONS),
        classes.astype(np.uint16),
        _in_bytes(by_class.vectors * scale).reshape(NEIGHBOURS, class_count, DIMENSIONS),
        used.astype(np.int32),
        _in_bytes(grammar.vectors[used] * scale),
    )


def _classes_of_rows(lexicon: Lexicon, sample: Sample) -> Ints:
    """Rare words share a row, and a kept use knows its context words only by their rows."""
    thesaurus = lexicon.thesaurus
    commonest_first = np.argsort(-sample.frequencies.lookup(thesaurus.keys), kind="stable")
    rows, firsts = np.unique(lexicon.vectors.rows_of(thesaurus.keys[commonest_first]), return_index=True)
    classes = np.zeros(len(lexicon.vectors.table), dtype=np.int32)
    classes[rows] = thesaurus.classes[commonest_first[firsts]] * (rows > 0)
    return classes


def _in_bytes(vectors: Floats) -> Ints:
    return np.rint(vectors).clip(-127, 127).astype(np.int8)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
