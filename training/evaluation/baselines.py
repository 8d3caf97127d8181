"""The methods that paper 1 compares its own with, each on one word's usages."""

import warnings

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC, OneClassSVM

from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.papers.lof import local_outlier_factor

NU = 0.02
# Duplicates give infinite factors, which can be neither ranked nor standardised. This keeps their order.
_LEAST_DISTANCE = 1e-9


def copied_lof(distances: Floats, labelled: int, copies: int, k: int) -> Floats:
    """Plain LOF of each usage, when the first `labelled` are in the pool `copies` times."""
    pool = np.concatenate([np.arange(len(distances)), np.tile(np.arange(labelled), copies - 1)])
    pooled = np.maximum(distances, _LEAST_DISTANCE)[np.ix_(pool, pool)]
    return local_outlier_factor(pooled, min(k, len(pool) - 1))[: len(distances)]


def one_class_svm(cosines: Floats) -> tuple[Floats, Bools]:
    """Each usage's distance from the centroid of the outliers (section 5.3.2), and which those are."""
    margins = OneClassSVM(kernel="precomputed", nu=NU).fit(cosines).decision_function(cosines)
    outliers = margins < 0
    centre = outliers if outliers.any() else margins == margins.min()
    squared = 1 - 2 * cosines[:, centre].mean(axis=1) + cosines[np.ix_(centre, centre)].mean()
    return np.sqrt(np.maximum(squared, 0)), outliers


def nearest_neighbour_ratio(to_labelled: Floats, among_labelled: Floats) -> Floats:
    """Erk's equation 2: the distance to the nearest labelled usage, over that one's own to its nearest.

    Identical labelled usages count as one, and of several nearest the most isolated counts.
    """
    isolation = np.min(among_labelled, axis=1, where=among_labelled > 0, initial=np.sqrt(2))
    nearest = to_labelled == to_labelled.min(axis=1, keepdims=True)
    return np.min(to_labelled / isolation, axis=1, where=nearest, initial=np.inf)


def classifier_doubts(cosines: Floats, senses: NDArray[np.str_], seed: int) -> tuple[Floats, Floats, Floats]:
    """Section 6.2's three values for the test usages, which follow the labelled ones in `cosines`.

    They are 1 minus an SVM's confidence, the inverse of that confidence times the number of senses, and the
    least confidence with which one SVM for each sense says no. With one sense there is no doubt.
    """
    known, test = cosines[: len(senses), : len(senses)], cosines[len(senses) :, : len(senses)]
    distinct = np.unique(senses)
    if len(distinct) == 1:
        return np.zeros(len(test)), np.zeros(len(test)), np.zeros(len(test))

    def probabilities(labels: NDArray[np.str_] | Bools) -> Floats:
        # The paper uses LIBSVM's own probabilities, which scikit-learn offers until version 1.11.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            svm = SVC(kernel="precomputed", probability=True, random_state=seed)
            return svm.fit(known, labels).predict_proba(test)

    confidence = probabilities(senses).max(axis=1)
    refusals = [probabilities(senses == sense)[:, 0] for sense in distinct]
    return 1 - confidence, 1 / (confidence * len(distinct)), np.min(refusals, axis=0)
