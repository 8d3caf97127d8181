"""Scores a known word by the share of its uses that look new, and a new word by its frequency."""

import numpy as np

from ..arrays import Floats, Ints
from ..model import Model
from ..text.corpus_statistics import CorpusStatistics
from ..thesaurus.background import Background
from .known import known_uses
from .sample import Sample, chances_of, vectors_of
from .survey import Survey
from .word_scores import WordScore

# What the corpus adds to the log odds of each of a word's uses. Chosen on the tuning sources.
_RISE_WEIGHT = 0.5
_SHIFT_WEIGHT = 4
_INTERCEPT = -1
_DOUBT_OF_ONE_DOCUMENT = 0.5
# A model keeps only the contexts that its corpus repeats, so a word's frequency there must speak for the
# others. Not in full, since that corpus may have had another sense.
_LEARNT_WEIGHT = 0.8
_RISE_RANGE = (-2, 5)
# Each estimate is drawn towards "nothing new", as if by this many more observations that show nothing.
_PRIOR_USES = 5
_PRIOR_PHRASES = 12
_PRIOR_WORDS = 10
_PRIOR_GENERAL_USES = 30
_PRIOR_LEARNT_USES = 2


def score_by_new_uses(words: list[int], survey: Survey, model: Model) -> dict[int, WordScore]:
    if not words:
        return {}
    samples = [survey.sample(word) for word in words]
    documents = [survey.documents.of(sample.rows) for sample in samples]
    weights = [sample.weights(own) for sample, own in zip(samples, documents, strict=True)]
    phrases = np.array([each.sum() for each in weights])
    certainty = phrases / (phrases + _PRIOR_PHRASES)
    rise, learnt = _rise_and_learnt(samples, phrases, survey, model)
    shift = _shifts(samples, weights, certainty, survey, model)
    added = certainty * (_RISE_WEIGHT * rise + _SHIFT_WEIGHT * shift) + _INTERCEPT

    def score(index: int) -> WordScore:
        if not samples[index].is_known:
            return WordScore(float(certainty[index] * rise[index]), known=False)
        chances = chances_of(samples[index].rows, added[index])
        share = _new_share(chances, weights[index], documents[index])
        return WordScore(float(100 * share * (1 - _LEARNT_WEIGHT * learnt[index])), known=True)

    return {word: score(index) for index, word in enumerate(words)}


def _new_share(chances: Floats, weights: Floats, documents: Ints) -> float:
    """The strongest document counts for less, since it may hold a lone slip or one article's subject."""
    by_document = np.bincount(documents, weights * chances)
    new_uses = by_document.sum() - _DOUBT_OF_ONE_DOCUMENT * by_document.max()
    return float(new_uses / (weights.sum() + _PRIOR_USES))


def _rise_and_learnt(
    samples: list[Sample], phrases: Floats, survey: Survey, model: Model
) -> tuple[Floats, Floats]:
    """The log of each word's frequency over that in the text that the model knows, and the share of its uses
    that a corpus which the model was trained on accounts for.
    """
    corpora: list[Background | CorpusStatistics] = [model.background, *filter(None, [model.corpus])]
    forms = np.array([sample.normalised for sample in samples], dtype=np.uint64)
    counts = np.array([corpus.uses_of(forms) for corpus in corpora])
    rates = counts / [[max(corpus.total, 1)] for corpus in corpora]
    uses = np.array([sample.uses for sample in samples])
    # Between the two counts: boilerplate should add less, but general prose is counted with its own.
    frequency = phrases**0.25 * uses**0.75
    expected = survey.total_uses * (rates.max(axis=0) + _PRIOR_GENERAL_USES / model.background.total)
    rise = np.log((frequency + 1) / (expected + 1)).clip(*_RISE_RANGE)
    # The corpora's counts leave light words out.
    rise *= [not sample.is_light for sample in samples]
    beyond_general = (rates[-1] - rates[0]) * survey.total_uses
    return rise, (beyond_general / uses).clip(0, 1) * counts[-1] / (counts[-1] + _PRIOR_LEARNT_USES)


def _shifts(
    samples: list[Sample], weights: list[Floats], certainty: Floats, survey: Survey, model: Model
) -> Floats:
    """How much further than most words' the uses of each depart from its known senses, in one direction."""
    measured = (
        _departure(sample, own, known_uses(model.senses, sample.entry, unlisted=survey.unlisted).centres)
        for sample, own in zip(samples, weights, strict=True)
    )
    departures, noise = map(np.array, zip(*measured, strict=True))
    is_measured = departures.any(axis=1)
    trust = certainty * is_measured

    def beyond_the_corpus(values: Floats) -> Floats:
        """In a corpus of an unfamiliar genre every word has moved."""
        return values - trust @ values / (trust.sum() + _PRIOR_WORDS)

    lengths = np.sqrt(np.maximum(np.square(beyond_the_corpus(departures)).sum(axis=1) - noise, 0))
    return beyond_the_corpus(lengths) * is_measured


def _departure(sample: Sample, weights: Floats, centres: Floats) -> tuple[Floats, float]:
    """The mean of what each use's nearest sense leaves unexplained, and its squared length by chance."""
    if len(centres) == 0 or not weights.any():
        return np.zeros(centres.shape[1]), 0.0
    vectors, shares = vectors_of(sample.rows), weights / weights.sum()
    cosines = vectors @ centres.T
    rests = vectors - cosines.max(axis=1, keepdims=True) * centres[cosines.argmax(axis=1)]
    mean, concentration = shares @ rests, shares @ shares
    variance = shares @ np.square(rests - mean).sum(axis=1) / max(1 - concentration, 1e-9)
    return mean, variance * concentration if concentration < 1 else float(mean @ mean)
