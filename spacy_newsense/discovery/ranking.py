"""Weighs the kinds of evidence into one score for each word."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..model import Model
from .evidence import Evidence, evidence_of
from .sample import Sample

# Chosen on the tuning half of training/evaluation/cases/discovery_words.tsv. Misfit has weight 1.
_SHIFT_WEIGHT = 10
_CLUSTER_WEIGHT = 2
_RISE_WEIGHT = 0.9
# A rise in frequency only supports: it counts in full where this share of the uses is unusual.
_SHARE_FOR_FULL_RISE = 0.05
_RISE_WITHOUT_UNUSUAL_USES = 0.5
_RISE_OF_A_NEW_WORD = 0.75


class Verdict(NamedTuple):
    score: float
    unusual: Bools  # The rows of the word's sample that are to be grouped.


def judge_by_evidence(samples: dict[str, Sample], total_uses: int, model: Model) -> dict[str, Verdict]:
    if not samples:
        return {}
    evidence = evidence_of(samples, total_uses, model)
    return {
        # No use of a word that the model lacks is known, so they are all shown.
        word: Verdict(float(score), samples[word].rows["unusual"] | ~known)
        for word, score, known in zip(samples, _weigh(evidence), evidence.known, strict=True)
    }


def best_first(verdicts: dict[str, Verdict]) -> list[str]:
    return sorted(verdicts, key=lambda word: (-round(verdicts[word].score, 6), word))


def _weigh(evidence: Evidence) -> Floats:
    support = np.interp(evidence.unusual_share, [0, _SHARE_FOR_FULL_RISE], [_RISE_WITHOUT_UNUSUAL_USES, 1])
    support[~evidence.known] = _RISE_OF_A_NEW_WORD
    rise = np.minimum(evidence.rise, support * evidence.rise)
    return (
        evidence.misfit
        + _SHIFT_WEIGHT * evidence.shift
        + _CLUSTER_WEIGHT * evidence.cluster
        + _RISE_WEIGHT * rise
    )
