"""Usages as binary feature vectors, and the distances between them."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats

Usage = Collection[str]  # Its features.


def feature_matrix(usages: Sequence[Usage]) -> csr_array:
    """Ones and zeros of shape (usages, features), with the features in sorted order."""
    column = {feature: number for number, feature in enumerate(sorted(set(chain.from_iterable(usages))))}
    rows = [sorted({column[feature] for feature in usage}) for usage in usages]
    columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32)
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), len(column)))


def cosines(first: csr_array, second: csr_array) -> Floats:
    """Dot products of the rows once they are scaled to unit length. Shape (first rows, second rows)."""
    shared = (first @ second.T).toarray()
    # One division of whole numbers, so that equal cosines come out exactly equal. LOF depends on ties.
    return np.sqrt(shared**2 / np.outer(first.sum(axis=1), second.sum(axis=1)))


def distances(first: csr_array, second: csr_array) -> Floats:
    """Euclidean distances between the rows once they are scaled to unit length."""
    return np.sqrt(2 - 2 * cosines(first, second))
