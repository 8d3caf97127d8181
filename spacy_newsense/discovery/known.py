"""What a model knows of a word: from general prose, and from what a user has trained it on."""

import numpy as np

from ..arrays import Floats, Ints, expand_ranges
from ..model import Model
from ..senses.inventory import Register
from ..senses.keys import sense_key
from ..senses.uses import WORDS
from ..text.corpus_statistics import CorpusStatistics
from ..thesaurus.background import Background

_NEIGHBOUR_WEIGHTS = np.array([3, 2, 2, 3, 2, 2, 2], dtype=np.float32)


def corpora_of(model: Model) -> list[Background | CorpusStatistics]:
    """General prose first."""
    return [model.background, *filter(None, [model.corpus])]


def known_rows(model: Model, word: str) -> Ints:
    """The context words of the kept uses of the word's ordinary senses, as rows of the word vectors."""
    inventory, labelled = model.senses.inventory, model.senses.labelled
    entries = np.array([entry.number for entry in model.dictionary.written(word)], dtype=int)
    senses = expand_ranges(
        *(inventory.keys.searchsorted(sense_key(each, 0)) for each in (entries, entries + 1))
    )[1]
    rows = inventory.described[senses[~inventory.are(Register.MARKED, senses)]]
    return labelled.features[WORDS, expand_ranges(labelled.starts[rows], labelled.starts[rows + 1])[1]].T


def vectors_of(model: Model, rows: Ints) -> Floats:
    """The direction of each use's context, or zero."""
    sums = (_NEIGHBOUR_WEIGHTS @ model.lexicon.vectors.matrix[rows]).astype(np.float64)
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1)
