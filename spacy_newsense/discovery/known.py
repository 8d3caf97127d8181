"""What a model knows of a word: from general prose, and from what a user has trained it on."""

import numpy as np

from ..arrays import Floats, Ints, key_of
from ..model import Model
from ..novelty.known import KnownUses
from ..novelty.uses import context_vectors
from ..text.context import Contexts
from ..text.corpus_statistics import CorpusStatistics


def corpora_of(model: Model) -> list[KnownUses | CorpusStatistics]:
    """General prose first."""
    return [model.novelty.known, *filter(None, [model.corpus])]


def known_rows(model: Model, word: str) -> Ints:
    return model.novelty.known.rows_of(key_of(word))


def vectors_of(model: Model, rows: Ints) -> Floats:
    return context_vectors(model.lexicon, rows).astype(np.float64)


def used_like(model: Model, contexts: Contexts, positions: Ints) -> list[str]:
    expected = contexts.expectations.expected[positions].mean(axis=0, keepdims=True)
    words = [model.network.words[each] for each in model.network.expected_words(expected, 6)[0]]
    return [word for word in words if word != contexts.tokens.form(positions[0]).norm][:5]
