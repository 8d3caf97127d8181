"""Supervised LOF for one use alone, which is its distance to the nearest known uses of the word."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints, groups_of
from .encoder import LENGTH, VIEWS

MOST_KNOWN = 160
NEAREST = 3


def closeness(views: Floats, places: Ints, known_views: Callable[[int], Floats | Ints]) -> Floats:
    """Cosines to the nearest known use, to the three nearest and to all. Shape (n, 3, VIEWS).

    `views` has shape (VIEWS, n, dimensions), and `known_views` gives the same for a word's place.
    """
    groups = groups_of(places)
    order = np.concatenate(groups)
    ordered = views[:, order]
    products = np.zeros((VIEWS, len(order), MOST_KNOWN), dtype=np.float32)
    sizes = np.empty(len(order))
    start = 0
    for group in groups:
        known = known_views(int(places[group[0]])).astype(np.float32)
        end, size = start + len(group), known.shape[1]
        products[:, start:end, :size] = ordered[:, start:end] @ known.transpose(0, 2, 1)
        sizes[start:end] = size
        start = end
    means = products.sum(axis=2) / sizes
    products.partition(MOST_KNOWN - NEAREST, axis=2)
    nearest = products[:, :, -NEAREST:].astype(np.float64)
    cosines = np.empty((len(order), 3, VIEWS))
    cosines[order] = np.stack([nearest.max(axis=2), nearest.mean(axis=2), means]).transpose(2, 0, 1)
    return cosines / LENGTH**2


def spread(known: Floats) -> Floats:
    """The mean and deviation of the known uses' cosines to their three nearest others. Shape (2, VIEWS)."""
    products = known @ known.transpose(0, 2, 1)
    each = np.arange(known.shape[1])
    products[:, each, each] = 0
    nearest = np.sort(products, axis=2)[:, :, -NEAREST:].mean(axis=2, dtype=np.float64) / LENGTH**2
    return np.stack([nearest.mean(axis=1), nearest.std(axis=1)])
