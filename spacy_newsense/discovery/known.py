"""What a model knows of a word: from general prose, and from what a user has trained it on."""

import numpy as np

from ..arrays import Floats, Ints, key_of
from ..model import Model
from ..novelty.known import KnownUses
from ..novelty.uses import context_vectors
from ..text.corpus_statistics import CorpusStatistics


def corpora_of(model: Model) -> list[KnownUses | CorpusStatistics]:
    """General prose first."""
    return [model.novelty.known, *filter(None, [model.corpus])]


def known_rows(model: Model, word: str) -> Ints:
    return model.novelty.known.rows_of(key_of(word))


def vectors_of(model: Model, rows: Ints) -> Floats:
    return context_vectors(model.lexicon, rows).astype(np.float64)
