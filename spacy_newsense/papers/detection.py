"""The paper's proposed method: the intersection of supervised LOF and the generative model."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..messages import _
from .generative import standardise, surprisal
from .lof import supervised_lof
from .vectors import Usage, distances, feature_matrix

PRIORITY = 100  # What the paper adds to a value to rank one method's output before all other usages.


@dataclass(frozen=True)
class Detection:
    """One value for each test usage, in their order."""

    lof: Floats  # Supervised LOF, in units of the labelled usages' density.
    surprisal: Floats  # The generative model's -log P(x).
    generative: Floats  # The surprisal, standardised over the test usages.
    lof_outliers: Bools
    generative_outliers: Bools

    @property
    def new_senses(self) -> Bools:
        """The method's output: the usages that both models call outliers."""
        return self.lof_outliers & self.generative_outliers

    @property
    def ranking(self) -> Floats:
        """The value by which the paper sorts usages, most unusual highest. It compares across words."""
        return self.generative + PRIORITY * self.lof_outliers


def detect_new_senses(
    labelled: Sequence[Usage],
    senses: Sequence[Hashable],
    test: Sequence[Usage],
    *,
    k: int = 5,
    top: int = 3,
    threshold: float = 1.1,
) -> Detection:
    """Finds the test usages of one word that have none of the labelled usages' senses.

    A usage is a set of features, from `usage_features` or `paper_features`. `senses` has a label of any
    kind for each labelled usage. Supervised LOF looks at `k` neighbours and outputs its `top` usages. The
    generative model outputs those that lie `threshold` standard deviations or more above the mean.

    Both rules compare the test usages with each other, so they flag some in almost any batch. Time and
    memory grow with the square of the batch.
    """
    if len(labelled) == 0 or len(labelled) != len(senses):
        message = _(
            "Give at least one labelled use, and one sense for each: got {uses} uses and {senses} senses."
        )
        raise InputError(message.format(uses=len(labelled), senses=len(senses)))
    if k < 1 or top < 1:
        raise InputError(_("k and top must be at least 1, not {k} and {top}.").format(k=k, top=top))
    if any(isinstance(usage, str) or len(usage) == 0 for usage in (*labelled, *test)):
        raise InputError(
            _("Each use must be a non-empty set of features. `usage_features` makes one from text.")
        )
    matrix = feature_matrix([*labelled, *test])
    known, unknown = matrix[: len(labelled)], matrix[len(labelled) :]
    numbers = {sense: number for number, sense in enumerate(dict.fromkeys(senses))}
    lof = supervised_lof(distances(unknown, unknown), distances(unknown, known), k)
    surprisals = surprisal(known, np.array([numbers[sense] for sense in senses]), unknown)
    generative = standardise(surprisals)
    return Detection(lof, surprisals, generative, highest(lof, top) & (lof > 0), generative >= threshold)


def highest(values: Floats, count: int) -> Bools:
    """The `count` highest values and any that are tied with the last, so that their order does not matter."""
    rounded = values.round(12)
    return rounded >= np.sort(rounded)[-count:].min(initial=np.inf)
