"""A round in batches. All the work on the processor is done here, so that workers can do it for a GPU."""

from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.network_inputs import topics_of

from .rounds import Round


class Batch(NamedTuple):
    # For each distinct form:
    rows: Ints
    vector_rows: Ints
    shares: Floats  # The log of its share of the positions.
    # For each position:
    form_ids: Ints
    topics: Floats
    paragraphs: Ints
    is_word: Bools
    is_error: Bools
    is_touched: Bools
    # For each character of each token with an error:
    owners: Ints
    characters: Ints
    # For each edit:
    places: Ints  # Among those characters.
    operations: Ints
    insertions: Ints


def batches_of(text: Round, vectors: WordVectors, size: int) -> list[Batch]:
    starts = range(0, max(len(text.form_ids) - size, 0) + 1, size)
    return [_batch(text, vectors, slice(start, start + size)) for start in starts]


def _batch(text: Round, vectors: WordVectors, span: slice) -> Batch:
    ids, paragraphs = text.form_ids[span], text.paragraphs[span]
    forms, form_ids, counts = np.unique(ids, return_inverse=True, return_counts=True)
    # Few sizes of matrix, so that the kernels that were made for each are used again.
    padding = (0, -len(forms) % 128)
    forms, counts = np.pad(forms, padding), np.pad(counts, padding)
    letters = slice(*text.owners.searchsorted([span.start, span.stop]))
    places = np.flatnonzero(text.operations[letters] >= 0)
    return Batch(
        text.rows[forms],
        text.vector_rows[forms].astype(np.int64),
        np.log(counts * (forms > 0) / counts.sum() + 1e-12).astype(np.float32),
        form_ids,
        topics_of(vectors, text.vector_rows[ids] * text.topical[span], paragraphs).astype(np.float16),
        paragraphs,
        ids > 0,
        text.is_error[span],
        text.is_touched[span],
        text.owners[letters] - span.start,
        text.characters[letters],
        places,
        text.operations[letters][places],
        text.insertions[letters][places],
    )
