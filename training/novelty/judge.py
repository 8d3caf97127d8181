"""Fits the judge's two logistic models: one for a marked sense, and one for a sense that is not known."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from spacy_newsense.arrays import Floats
from spacy_newsense.novelty.features import NAMES, Outlier
from spacy_newsense.novelty.setting import Setting

from .examples import Examples

# A sober word may have an unknown sense too. So that model knows only the distances, and what explains one.
# Hiding a sense takes its uses away, so `support` would give the hidden ones away.
_DISTANCES = [NAMES.index(name) for name in Outlier._fields if name != "support"]
_EXCUSES = [
    NAMES.index(name)
    for name in ("error_chance", "beside_name", "is_scrap", "beside_bracket", "in_title", "without_predicate")
]
_DOUBTS = [NAMES.index(name) for name in ("error_chance", *Setting._fields) if name != "has_case"]


def fit_judge(judged: Examples, hidden: Examples) -> tuple[Floats, Floats]:
    """The weights and the intercepts. The `hidden` senses tell how the distances weigh against each other."""
    may_be_marked = judged.features[:, NAMES.index("may_be_marked")] > 0
    marked, plain = (
        Examples._make(each[chosen] for each in judged) for chosen in (may_be_marked, ~may_be_marked)
    )
    every = np.eye(len(NAMES))
    distance, _ = _fit(hidden if len(hidden.is_new) else judged, every[_DISTANCES])
    weights, intercepts = zip(_fit(marked, every), _fit(plain, [distance, *every[_EXCUSES]]), strict=True)
    return np.array(weights), np.array(intercepts)


def _fit(examples: Examples, inputs: Floats | Sequence[Floats]) -> tuple[Floats, float]:
    """Each input is a weighted sum of the features. A doubt that would raise a score is left out."""
    inputs = np.array(inputs)
    if len(np.unique(examples.is_new)) < 2:
        return np.zeros(len(NAMES)), -20.0
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(examples.features @ inputs.T, examples.is_new, examples.weights)
    is_wrong = inputs[:, _DOUBTS].any(axis=1) & (model.coef_[0] > 0)
    return (
        _fit(examples, inputs[~is_wrong])
        if is_wrong.any()
        else (model.coef_[0] @ inputs, model.intercept_[0])
    )
