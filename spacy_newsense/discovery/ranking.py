"""Weighs the kinds of evidence into one score for each word."""

import numpy as np

from ..arrays import Bools, Floats
from ..model import Model
from ..text.tokenizer import tokenize
from .evidence import Evidence, evidence_of
from .survey import Survey
from .verdicts import Verdict

# The rise has weight 1. docs/discovery.md says how these were chosen.
_MISFIT_WEIGHT = 0.5
_SHIFT_WEIGHT = 10
_CLUSTER_WEIGHT = 2
# A new topic alone shifts a word's contexts and raises its frequency. So those two count in full only
# where some of its uses are unusual too.
_SHARE_FOR_FULL_SUPPORT = 0.01
_LEAST_SUPPORT = 0.5


def judge_by_evidence(words: list[str], survey: Survey, model: Model) -> dict[str, Verdict]:
    if not words:
        return {}
    evidence = evidence_of(words, survey, model)
    verdicts = map(Verdict, _weigh(evidence, words).tolist(), evidence.known.tolist())
    return dict(zip(words, verdicts, strict=True))


def _weigh(evidence: Evidence, words: list[str]) -> Floats:
    support = np.interp(evidence.unusual_share, [0, _SHARE_FOR_FULL_SUPPORT], [_LEAST_SUPPORT, 1])
    # A word that the model lacks has no unusual uses to show, and so only its rise.
    support[~evidence.known] = 1
    support[_seldom_gain_senses(words)] = _LEAST_SUPPORT

    def supported(values: Floats) -> Floats:
        return np.minimum(values, support * values)

    return (
        _MISFIT_WEIGHT * evidence.misfit
        + _CLUSTER_WEIGHT * evidence.cluster
        + _SHIFT_WEIGHT * supported(evidence.shift)
        + supported(evidence.rise)
    )


def _seldom_gain_senses(words: list[str]) -> Bools:
    """Compound nouns, whose parts tell their sense (申請書), and adverbs, which mark a style (現に)."""
    tokens = tokenize(words, "A")
    last_tags = [tokens.form(end - 1).tag for end in tokens.text_ends]
    is_compound = np.diff(tokens.text_ends, prepend=0) > 2
    is_verb = np.array([tag.startswith("動詞") for tag in last_tags])
    return (is_compound & ~is_verb) | ["副詞" in tag for tag in last_tags]
