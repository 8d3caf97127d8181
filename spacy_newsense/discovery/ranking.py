"""Scores a known word by the share of its uses that look new, and a new word by its frequency."""

import numpy as np

from ..arrays import Floats, Ints
from ..model import Model
from .evidence import evidence_of
from .sample import chances_of
from .survey import Survey
from .verdicts import Verdict

# What the corpus adds to the log-odds of each of a word's uses. Chosen on the tuning text.
_RISE_WEIGHT = 0.5
_SHIFT_WEIGHT = 4
_INTERCEPT = -1
_PRIOR_USES = 5  # Ordinary ones, which every word is taken to have as well.
_DOUBT_OF_ONE_DOCUMENT = 0.5
# A model keeps only the contexts that its corpus repeats, so a word's frequency there must speak for the
# others. Not in full, since that corpus may have had another sense.
_LEARNT_WEIGHT = 0.8


def judge_by_evidence(words: list[str], survey: Survey, model: Model) -> dict[str, Verdict]:
    if not words:
        return {}
    samples = [survey.sample(word) for word in words]
    documents = [survey.documents.of(sample.rows) for sample in samples]
    weights = [sample.weights(own) for sample, own in zip(samples, documents, strict=True)]
    shift, rise, learnt, known = evidence_of(words, weights, survey, model)
    support = _RISE_WEIGHT * rise + _SHIFT_WEIGHT * shift + _INTERCEPT

    def score(index: int) -> float:
        if not known[index]:
            return float(rise[index])
        chances = chances_of(samples[index].rows, support[index])
        share = _new_share(chances, weights[index], documents[index])
        return float(100 * share * (1 - _LEARNT_WEIGHT * learnt[index]))

    return {word: Verdict(score(index), bool(known[index])) for index, word in enumerate(words)}


def _new_share(chances: Floats, weights: Floats, documents: Ints) -> float:
    """The strongest document counts for less, since it may hold a lone slip or one article's subject."""
    by_document = np.bincount(documents, weights * chances)
    new_uses = by_document.sum() - _DOUBT_OF_ONE_DOCUMENT * by_document.max()
    return float(new_uses / (weights.sum() + _PRIOR_USES))
