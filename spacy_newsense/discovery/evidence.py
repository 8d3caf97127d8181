"""The kinds of evidence that a corpus uses a word in a new sense."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, keys_of
from ..model import Model
from .known import corpora_of, known_rows, vectors_of
from .sample import Sample
from .survey import Survey

# Each estimate is drawn towards "nothing new", as if by this many more observations that show nothing.
_PRIOR_PHRASES = 12
_PRIOR_WORDS = 10
_PRIOR_KNOWN_USES = 30
_FEWEST_IN_A_CLUSTER = 4
_RISE_RANGE = (-2, 5)
# Scores as standard deviations, so that 0.99 counts for more than 0.9. The ends are cut off.
_SCORES = np.linspace(0.02, 0.998, 490)
_DEVIATIONS = np.array([NormalDist().inv_cdf(score) for score in _SCORES])


class Evidence(NamedTuple):
    """One value per word, shrunk towards 0 where the word has few distinct phrases.

    In a corpus of an unfamiliar genre every word looks odd, so the first three are given less their mean
    over the corpus's words. They are 0 for a word that the model does not know.
    """

    misfit: Floats  # How unusual its uses are, in standard deviations of ordinary use.
    shift: Floats  # How far its mean context lies from the known one, beside the move that all words share.
    cluster: (
        Floats  # How much more its unusual uses resemble each other than the known ones, times their share.
    )
    rise: Floats  # The log of its frequency over that in the text that the model knows.
    unusual_share: Floats
    known: Bools


class _Profile(NamedTuple):
    misfit: float
    movement: Floats  # From the mean known context to the mean context in the corpus.
    noise: float  # The squared length that `movement` would have by chance.
    cluster: float
    unusual_share: float


def evidence_of(words: list[str], survey: Survey, model: Model) -> Evidence:
    samples, total_uses = {word: survey.sample(word) for word in words}, survey.total_uses
    weights = [sample.weights(survey.documents.of(sample.rows)) for sample in samples.values()]
    profiles = [
        _profile(word, samples[word], each, model) for word, each in zip(samples, weights, strict=True)
    ]
    misfit, movement, noise, cluster, unusual_share = map(np.array, zip(*profiles, strict=True))
    keys, corpora = keys_of(list(samples)), corpora_of(model)
    known_uses = np.array([corpus.uses_of(keys) for corpus in corpora])
    known = known_uses.sum(axis=0)
    phrases = np.array([each.sum() for each in weights])
    certainty = phrases / (phrases + _PRIOR_PHRASES)
    trusted = certainty * known / (known + _PRIOR_KNOWN_USES)

    def beyond_the_corpus(values: Floats) -> Floats:
        return values - trusted @ values / (trusted.sum() + _PRIOR_WORDS)

    shift = np.sqrt(np.maximum(np.square(beyond_the_corpus(movement)).sum(axis=1) - noise, 0))
    # Between the two counts: boilerplate should add less, but general prose is counted with its own.
    frequency = phrases**0.25 * np.array([sample.uses for sample in samples.values()]) ** 0.75
    rates = known_uses / [[max(corpus.total, 1)] for corpus in corpora]
    expected = total_uses * (rates.max(axis=0) + _PRIOR_KNOWN_USES / model.novelty.known.total)
    return Evidence(
        misfit=trusted * beyond_the_corpus(misfit),
        shift=trusted * beyond_the_corpus(shift),
        cluster=trusted * beyond_the_corpus(cluster),
        rise=certainty * np.log((frequency + 1) / (expected + 1)).clip(*_RISE_RANGE),
        unusual_share=unusual_share,
        known=known > 0,
    )


def _profile(word: str, sample: Sample, weights: Floats, model: Model) -> _Profile:
    known = vectors_of(model, known_rows(model, word))
    if len(known) == 0 or not weights.any():
        return _Profile(0.0, np.zeros(known.shape[1]), 0.0, 0.0, 0.0)
    shares, unusual = weights / weights.sum(), sample.rows["unusual"]
    vectors = vectors_of(model, sample.rows["context"])
    centre, known_centre = shares @ vectors, known.mean(axis=0)
    # The variance of a mean of unit vectors, for each of the two means.
    concentration = shares @ shares
    noise = (1 - centre @ centre) * concentration / max(1 - concentration, 0.5)
    noise += (1 - known_centre @ known_centre) / len(known)
    return _Profile(
        misfit=shares @ np.interp(np.nan_to_num(sample.rows["score"], nan=0.5), _SCORES, _DEVIATIONS),
        movement=centre - known_centre,
        noise=noise,
        cluster=shares[unusual] @ _kinship(vectors[unusual], known_centre),
        unusual_share=shares[unusual].sum(),
    )


def _kinship(vectors: Floats, known_centre: Floats) -> Floats:
    """By how much each use's mean cosine with the others exceeds that with the known uses."""
    if len(vectors) < _FEWEST_IN_A_CLUSTER:
        return np.zeros(len(vectors))
    with_others = (vectors @ vectors.sum(axis=0) - np.square(vectors).sum(axis=1)) / (len(vectors) - 1)
    return np.maximum(with_others - vectors @ known_centre, 0)
