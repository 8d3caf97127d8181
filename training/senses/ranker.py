"""A log-linear choice among each use's senses, with weights that all words share."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from spacy_newsense.arrays import Bools, Floats, Ints


class Questions(NamedTuple):
    """The candidate senses of some uses in one row, use by use."""

    uses: Ints  # (choices,) Sorted, and without a gap.
    right: Bools  # (choices,) Any of a use's right senses will do.
    weights: Floats  # (uses,)


def probabilities(scores: Floats, uses: Ints) -> Floats:
    firsts = np.flatnonzero(np.diff(uses, prepend=-1))
    odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[uses])
    return odds / np.add.reduceat(odds, firsts)[uses]


def fit_ranker(
    dense: Floats,
    questions: Questions,
    start: Floats,
    spread: Floats | float,
    sparse: csr_array | None = None,
    sparse_spread: float = 1.0,
) -> tuple[Floats, Floats]:
    """The weights of the dense columns and of the sparse ones. With few labels they stay at `start` and 0."""
    uses, right, weights = questions
    if sparse is None:
        sparse = csr_array((len(uses), 0), dtype=np.float32)
    if len(uses) == 0:
        return start, np.zeros(sparse.shape[1])
    # Only the differences within a use count. Whitening them makes the search some ten times shorter.
    sizes = np.bincount(uses)
    dense = dense - (np.add.reduceat(dense, sizes.cumsum() - sizes) / sizes[:, None].astype(np.float32))[uses]
    precision = np.broadcast_to(1 / np.square(spread), start.shape)
    curvature = (dense.T * (weights / sizes)[uses].astype(np.float32)) @ dense * 0.3 + np.diag(precision)
    axes = np.linalg.inv(np.linalg.cholesky(curvature)).T
    steps = (sparse.T @ (weights / sizes)[uses] * 0.1 + sparse_spread**-2) ** -0.5
    transposed = sparse.T

    def loss(trial: Floats) -> tuple[float, Floats]:
        change, others = axes @ trial[: len(start)], steps * trial[len(start) :]
        scores = dense @ (start + change).astype(np.float32) + sparse @ others.astype(np.float32)
        chances = probabilities(scores.astype(np.float64), uses) + 1e-30
        hits = np.bincount(uses, chances * right)
        errors = (weights[uses] * chances * (1 - right / hits[uses])).astype(np.float32)
        penalty = (precision @ change**2 + others @ others / sparse_spread**2) / 2
        slopes = errors @ dense + precision * change, transposed @ errors + others / sparse_spread**2
        return penalty - weights @ np.log(hits), np.concatenate([slopes[0] @ axes, slopes[1] * steps])

    zeros = np.zeros(len(start) + sparse.shape[1])
    found = minimize(loss, zeros, jac=True, method="L-BFGS-B", options={"maxiter": 60, "ftol": 1e-5}).x
    return start + axes @ found[: len(start)], steps * found[len(start) :]
