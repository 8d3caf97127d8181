"""Times our supervised LOF beside scikit-learn's LOF on the copied data that the paper describes."""

import warnings
from collections.abc import Callable
from time import process_time
from timeit import repeat

import numpy as np
from sklearn.neighbors import LocalOutlierFactor
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from spacy_newsense.papers.lof import supervised_lof
from spacy_newsense.papers.vectors import distances, feature_matrix

_FEATURES_A_USAGE = 16


def time_lof(labelled: int = 200, test: int = 200, k: int = 5, seed: int = 0) -> dict[str, float]:
    """CPU seconds for one word on one core, as `ours` and `scikit_learn`: the best of five runs each.

    Both start from the same sparse matrix of random usages, whose features follow Zipf's law.
    """
    draws = np.random.default_rng(seed).zipf(1.2, (labelled + test, _FEATURES_A_USAGE))
    matrix = feature_matrix(draws.astype(str).tolist())

    def ours() -> None:
        known, unknown = matrix[:labelled], matrix[labelled:]
        supervised_lof(distances(unknown, unknown), distances(unknown, known), k)

    def scikit_learn() -> None:
        copied = np.concatenate([np.arange(labelled + test), np.tile(np.arange(labelled), k)])
        # It warns of the duplicates, which are the point of the method.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            LocalOutlierFactor(n_neighbors=k).fit(normalize(matrix)[copied])

    with threadpool_limits(1):
        return {"ours": _seconds(ours), "scikit_learn": _seconds(scikit_learn)}


def _seconds(run: Callable[[], None]) -> float:
    return min(repeat(run, timer=process_time, number=3, repeat=5)) / 3
