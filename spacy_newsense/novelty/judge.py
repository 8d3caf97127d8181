"""The judge of new senses, and its score: the share of ordinary uses that look less new."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..entries.units import Units
from ..senses.classifier import Choices, SenseModel
from ..text.context import Contexts
from .features import NAMES, NoveltyFeatures, known_options, marked_of, outlier_of, word_of
from .setting import setting_of
from .shapes import shapes_of

SCORE_DIGITS = 6
_MAY_BE_MARKED = NAMES.index("may_be_marked")


class Scores(NamedTuple):
    """One value a use, NaN where it is not scored. Higher is likelier to be a new sense."""

    score: Floats
    log_odds: Floats  # The judge's.
    lof: Floats
    generative: Floats


@dataclass(frozen=True)
class NoveltyModel:
    """Two logistic models, one for each way in which a use can be new. Their odds add up."""

    k: int  # Supervised LOF's neighbourhood.
    weights: Floats  # (2, features) For a marked sense, and for a sense that the model does not know.
    intercepts: Floats
    quantiles: Floats  # The log odds of ordinary uses,
    shares: Floats  # and the share of them below each.

    def features(
        self, contexts: Contexts, units: Units, phrases: Ints, senses: SenseModel, choices: Choices
    ) -> NoveltyFeatures:
        shapes = shapes_of(contexts.tokens)
        return NoveltyFeatures(
            outlier_of(choices, known_options(senses, choices), self.k),
            marked_of(senses, choices, phrases),
            word_of(contexts, shapes, units.head),
            setting_of(contexts, shapes, units.first, units.last, phrases >= 0),
        )

    def judge(self, features: NoveltyFeatures) -> Scores:
        log_odds, outlier = self.log_odds(features.matrix()), features.outlier
        return Scores(self.score_of(log_odds), log_odds, outlier.lof.round(4), outlier.generative.round(4))

    def log_odds(self, matrix: Floats) -> Floats:
        """No matrix product, whose sums would depend on the batch."""
        pairs = zip(self.weights, self.intercepts, strict=True)
        marked, unknown = ((matrix * weights).sum(axis=1) + intercept for weights, intercept in pairs)
        with np.errstate(invalid="ignore"):
            return np.where(matrix[:, _MAY_BE_MARKED] > 0, np.logaddexp(marked, unknown), unknown).round(5)

    def log_odds_at(self, scores: Floats | float) -> Floats:
        return np.asarray(np.interp(scores, self.shares, self.quantiles))

    def score_of(self, log_odds: Floats) -> Floats:
        return np.interp(log_odds, self.quantiles, self.shares).round(SCORE_DIGITS)
