"""Supervised LOF: a use's distance from its labelled neighbours, against their own density.

The labelled uses are the word's kept uses. A use is judged alone, so all its neighbours are labelled.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..text.lexicon import VECTOR_LENGTH
from .encoder import PHRASE_VIEW, TOPIC_VIEW, VIEWS

MOST_KEPT = 80
K = 5
_STEPS = 127  # In a unit of distance. No distance is over 2, so each fits a byte.
_SLOTS = 128
_NUMBERS = np.arange(MOST_KEPT, dtype=np.float32)
_NEAREST = 3


def products_with(views: Floats, kept: Sequence[Ints | Floats], ends: Sequence[int]) -> Floats:
    """Each use with each kept use of its word, and then zeros. Shape (VIEWS, n, MOST_KEPT).

    `views` holds one word's uses after another, up to its `ends`. `kept` has the views of each word.
    """
    products = np.zeros((VIEWS, views.shape[1], MOST_KEPT), dtype=np.float32)
    start = 0
    for own, end in zip(kept, ends, strict=True):
        np.matmul(views[:, start:end], own.astype(np.float32).mT, out=products[:, start:end, : own.shape[1]])
        start = end
    return products


def neighbourhoods(products: Floats, sizes: Ints) -> tuple[Ints, Floats]:
    """The numbers of each use's K nearest kept uses, and the distances, nearest last. Shapes (n, K).

    A word with too few kept uses is filled up with uses at right angles.
    """
    # The number rides in the product's low bits, so one sort finds both, and breaks ties in one way.
    numbered = (products[TOPIC_VIEW] + products[PHRASE_VIEW]) * _SLOTS + _NUMBERS
    numbered.sort(axis=1)
    nearest, numbers = np.divmod(numbered[:, -K:].astype(np.int32), _SLOTS)
    distances = np.sqrt(np.maximum(2 - nearest / VECTOR_LENGTH**2, 0.01))
    return np.minimum(numbers, sizes[:, None] - 1), distances


def densities(kept: Floats) -> Ints:
    """The k-distance of each kept use of one word, and its mean reachability distance. Shape (2, kept)."""
    size = kept.shape[1]
    products = products_with(kept, [kept], [size])
    products[:, np.arange(size), np.arange(size)] = 0
    numbers, distances = neighbourhoods(products, np.full(size, size))
    k_distance = distances[:, 0]
    reach_distance = np.maximum(distances, k_distance[numbers]).mean(axis=1)
    return np.rint(np.array([k_distance, reach_distance]) * _STEPS).astype(np.uint8)


def outlier_factor(distances: Floats, neighbours_densities: Ints) -> Floats:
    """About 1 for a use that lies as close as its neighbours do. Shapes (n, K), (2, n, K) -> (n,)."""
    k_distance, reach_distance = neighbours_densities / _STEPS
    return np.maximum(distances, k_distance).sum(axis=1) * (1 / reach_distance).sum(axis=1) / K**2


def closeness(products: Floats) -> tuple[Floats, Floats]:
    """The highest cosine in each view, and the mean of the three highest. Sorts `products`."""
    products.sort(axis=2)
    nearest = products[:, :, -_NEAREST:]
    return nearest[:, :, -1] / VECTOR_LENGTH**2, nearest.sum(axis=2) / (_NEAREST * VECTOR_LENGTH**2)
