"""Learns which sorts of word gain senses, from their vectors.

A word's own label never counts towards its value, so a labelled word is treated as any other.
"""

import numpy as np

from spacy_newsense.arrays import Ints, Keys, keys_of
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors

from . import labels

_SHARPNESS = 3.0
_RIDGE = 1.0


def learn_fertility(vectors: WordVectors, without: Keys) -> Ints:
    """For each row of the vectors, in hundredths: a kernel ridge regression of the labels."""
    fertile, barren = map(keys_of, labels.read_words(labels.TUNING_WORDS))
    words, is_fertile = (
        np.concatenate([fertile, barren]),
        np.arange(len(fertile) + len(barren)) < len(fertile),
    )
    used = ~np.isin(words, without) & (vectors.rows_of(words) > 0)
    rows, groups = np.unique(vectors.rows_of(words[used]), return_inverse=True)
    shares = np.bincount(groups, is_fertile[used]) / np.bincount(groups)
    mean, units = is_fertile.mean(), vectors.matrix / np.float32(VECTOR_LENGTH)
    inverse = np.linalg.inv(
        np.exp(_SHARPNESS * (units[rows] @ units[rows].T - 1)) + _RIDGE * np.eye(len(rows), dtype=np.float32)
    )
    weights = inverse @ (shares - mean)
    values = mean + np.hstack(
        [np.exp(_SHARPNESS * (each @ units[rows].T - 1)) @ weights for each in np.array_split(units, 20)]
    )
    # What the regression would give each labelled row if it had been left out.
    values[rows] = shares - weights / np.diag(inverse)
    values[0] = mean
    return np.rint(100 * values).clip(-127, 127).astype(np.int8)
