"""Paper 1's supervised LOF, for a use that is judged alone.

The paper pools a word's uses with k + 1 copies of each labelled one, which makes those infinitely dense. A
lone use then ranks by its distance from the nearest labelled use. `papers/lof.py` has the general case.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..senses.encoder import LENGTH

_STEPS = 8 * LENGTH**2  # More than the cosines, which are whole numbers of steps, can span.


class Distances(NamedTuple):
    nearest: Floats  # Supervised LOF's own value.
    neighbourhood: Floats  # The mean over the k nearest, which one stray label sways less.


def distances(cosines: Floats, uses: Ints, fallback: Floats, k: int) -> Distances:
    """`uses` tells whose each cosine with a labelled use is. `fallback` stands in for any that lack."""
    steps = np.rint((2 - cosines) * LENGTH**2).astype(np.int64)
    ordered = np.sort(np.append(uses * _STEPS + steps, [-1] * k))[k:]
    places = ordered.searchsorted(np.arange(len(fallback)) * _STEPS)[:, None] + np.arange(k)
    owners, steps = np.divmod(np.append(ordered, [-1] * k)[places], _STEPS)
    nearest = np.where(owners == np.arange(len(fallback))[:, None], 2 - steps / LENGTH**2, fallback[:, None])
    lengths = np.sqrt(np.maximum(2 - 2 * nearest, 0))
    return Distances(lengths[:, 0], lengths.mean(axis=1))
