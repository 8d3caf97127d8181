"""Supervised LOF for one use alone, which is its distance to the nearest known uses of the word."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from .encoder import LENGTH, VIEWS

MOST_KNOWN = 160
NEAREST = 3


def closeness(views: Floats, known: Sequence[Floats | Ints], ends: Sequence[int]) -> Floats:
    """Cosines to the nearest known use, to the three nearest and to all. Shape (n, 3, VIEWS).

    `views` has shape (VIEWS, n, dimensions), and holds one word's uses after another, up to its `ends`.
    `known` has the views of each word's known uses.
    """
    products = np.zeros((VIEWS, views.shape[1], MOST_KNOWN), dtype=np.float32)
    sizes = np.empty(views.shape[1])
    start = 0
    for own, end in zip(known, ends, strict=True):
        sizes[start:end] = size = own.shape[1]
        products[:, start:end, :size] = (own.astype(np.float32, copy=False) @ views[:, start:end].mT).mT
        start = end
    cosines = np.empty((3, VIEWS, len(sizes)))
    cosines[2] = products.sum(axis=2) / sizes
    products.sort(axis=2)
    cosines[1] = products[:, :, -NEAREST:].sum(axis=2) / np.float64(NEAREST)
    cosines[0] = products[:, :, -1]
    return cosines.transpose(2, 0, 1) / LENGTH**2


def spread(known: Floats) -> Floats:
    """The mean and deviation of the known uses' cosines to their three nearest others. Shape (2, VIEWS)."""
    products = known @ known.transpose(0, 2, 1)
    each = np.arange(known.shape[1])
    products[:, each, each] = 0
    nearest = np.sort(products, axis=2)[:, :, -NEAREST:].mean(axis=2, dtype=np.float64) / LENGTH**2
    return np.stack([nearest.mean(axis=1), nearest.std(axis=1)])
