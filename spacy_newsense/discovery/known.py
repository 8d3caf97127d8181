"""What a model knows of a word: from general prose, and from what a user has trained it on."""

import numpy as np

from ..arrays import Floats, Ints, key_of
from ..model import Model
from ..novelty.score import UsageModel
from ..novelty.uses import context_vectors


def corpora_of(model: Model) -> list[UsageModel]:
    """General prose first."""
    return [model.usages, *(usages for _, usages in model.domain_usages)]


def known_rows(model: Model, word: str) -> Ints:
    return np.concatenate([corpus.known_rows(key_of(word)) for corpus in corpora_of(model)])


def vectors_of(model: Model, rows: Ints) -> Floats:
    return context_vectors(model.lexicon, rows).astype(np.float64)
