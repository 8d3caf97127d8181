"""The generative model of the paper's section 4.3: a mixture of naive Bayes models, one for each sense."""

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints


def surprisal(labelled: csr_array, senses: Ints, test: csr_array) -> Floats:
    """-log P(x) of each test usage. `senses` numbers the labelled usages' senses from 0, without gaps."""
    members = np.eye(senses.max() + 1)[senses]  # (labelled, senses)
    sizes = members.sum(axis=0)
    log_prior = np.log((sizes + 1) / (len(senses) + len(sizes)))
    log_likelihood = np.log((labelled.T @ members + 1) / (sizes + 2))  # (features, senses)
    return -np.logaddexp.reduce(log_prior + test @ log_likelihood, axis=1)


def standardise(values: Floats) -> Floats:
    """Standard deviations from the mean. Values that differ only by rounding are all 0."""
    if np.allclose(values, values[:1], rtol=1e-12, atol=0):
        return np.zeros(len(values))
    return (values - values.mean()) / values.std()
