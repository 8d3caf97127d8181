"""The context network: what it expects at each place, and whether an error is there.

It runs in ONNX Runtime on whole numbers, each row scaled by itself, so a result never depends on the batch.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, keys_of
from .lexicon import Lexicon, WordVectors
from .network_inputs import (
    OFFSETS,
    TOPIC_REACH,
    VECTOR_SCALE,
    Vocabulary,
    fact_keys,
    paragraphs_of,
    topics_of,
    vector_rows_of,
)
from .tokens import BOUNDARY, BOUNDARY_ID, Form

_CHUNK = 1024  # Positions. So many stay in the processor's cache.
_HALO = TOPIC_REACH + 4  # No position sees so far.
_STEPS = 16  # In a unit of `expected` or `written`, where they are rounded to whole numbers.
# With frequency in full, the likeliest words are the same vague ones everywhere.
_FREQUENCY_WEIGHT = 0.6


class Expectations(NamedTuple):
    """Every field has one value or row a position."""

    expected: Floats  # From the context alone: the network has not seen the word.
    written: Floats  # The word, in the same space.
    state: Floats  # The word in its context.
    error: Floats  # The log odds that an edit is due here, in text with an error in 25 tokens.
    fit: Floats  # About log P(word | context) / P(word).
    band: Ints  # The word's frequency: each band is twice the one before, and 0 is unknown.


@dataclass(frozen=True)
class Network:
    vocabulary: Vocabulary
    embedding: Ints  # (rows of the vocabulary, width) int8
    scales: Floats  # Of each row of `embedding`.
    graph: Ints  # The layers with their weights, as the bytes of ONNX.
    words: list[str]  # The commonest content words, normalised.
    word_steps: Ints  # (words, dimensions) The mean `written` of each one's forms, in whole steps.
    word_logs: Floats  # (words,) Of their counts.

    def read(
        self, forms: Sequence[Form], form_ids: Ints, vector_rows: Ints, topical: Bools, vectors: WordVectors
    ) -> Expectations:
        """`vector_rows` has a value for each form, and `topical` one for each position."""
        keys = fact_keys(forms)
        rows = self.vocabulary.rows_of(keys, vector_rows)
        embedded = np.zeros((len(forms), self.embedding.shape[1]), dtype=np.float32)
        for fact in rows.T:  # All at once would take nine times the memory.
            embedded += self.embedding.take(fact, axis=0) * self.scales[fact, None]
        paragraphs = paragraphs_of(form_ids == BOUNDARY_ID)
        outputs: list[Floats] = []
        for start in range(0, len(form_ids), _CHUNK):
            first = max(start - _HALO, 0)
            seen = slice(first, start + _CHUNK + _HALO)
            ids, own = form_ids[seen].copy(), paragraphs[seen]
            ids[0] = BOUNDARY_ID  # Its row stays zero, and stands for any missing neighbour.
            others = np.minimum(np.maximum(np.arange(len(ids)) + OFFSETS[:, None], 0), len(ids) - 1)
            topics = topics_of(vectors, vector_rows[ids] * topical[seen], own)
            topics[0] = 0
            inputs = {
                "embedded": embedded[ids],
                "vectors": vectors.table[vector_rows[ids]] * np.float32(VECTOR_SCALE),
                "topics": topics,
                "neighbours": others * (own[others] == own) * (ids != BOUNDARY_ID),
            }
            parts = self._session.run(None, inputs)
            outputs = outputs or [np.empty((len(form_ids), *part.shape[1:]), part.dtype) for part in parts]
            for output, part in zip(outputs, parts, strict=True):
                output[start : start + _CHUNK] = part[start - first :][:_CHUNK]
        expected, written, state, error = outputs
        fit = np.einsum("ij,ij->i", expected, written)
        return Expectations(expected, written, state, error, fit, self.vocabulary.bands_of(keys)[form_ids])

    def written_of(self, forms: Sequence[Form], lexicon: Lexicon) -> Floats:
        forms = [BOUNDARY, *forms]
        rows = vector_rows_of(forms, keys_of([form.norm for form in forms]), lexicon.vectors)
        nothing = np.zeros(len(forms), dtype=bool)
        return self.read(forms, np.arange(len(forms)), rows, nothing, lexicon.vectors).written[1:]

    @cached_property
    def word_vectors(self) -> Floats:
        return self.word_steps / np.float32(_STEPS)

    def expected_words(self, expected: Floats, count: int) -> Ints:
        """Indices into `words`, likeliest first. Shape (n, dimensions) -> (n, count)."""
        # Products of whole steps are exact, however BLAS splits the batch.
        scores = (np.rint(expected * _STEPS) / _STEPS) @ self.word_vectors.T
        scores += np.float32(_FREQUENCY_WEIGHT) * self.word_logs
        count = min(count, len(self.words))
        best = np.argpartition(scores, -count, axis=1)[:, -count:]
        return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1), 1, "stable"), 1)

    @cached_property
    def _session(self) -> Any:
        # Users' machines must not report to a third party because they checked a text.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Without a pool of threads, the process can fork, and each worker keeps to its core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        return onnxruntime.InferenceSession(self.graph.tobytes(), options, ["CPUExecutionProvider"])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}


def in_steps(vectors: Floats) -> Ints:
    return np.rint(vectors * _STEPS).clip(-127, 127).astype(np.int8)
