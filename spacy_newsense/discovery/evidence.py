"""What a whole corpus says of a word, which no single use can."""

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
_PRIOR_LEARNT_USES = 2
_RISE_RANGE = (-2, 5)


class Evidence(NamedTuple):
    """One value per word, shrunk towards 0 where the word has few distinct phrases."""

    shift: Floats  # How much further than most words' its mean context lies from the known one.
    rise: Floats  # The log of its frequency over that in the text that the model knows.
    learnt: Floats  # The share of its uses that a corpus which the model was trained on accounts for.
    known: Bools


def evidence_of(words: list[str], weights: list[Floats], survey: Survey, model: Model) -> Evidence:
    """`weights` has those of each word's rows."""
    samples = [survey.sample(word) for word in words]
    movements = [_movement(*each, model) for each in zip(words, samples, weights, strict=True)]
    movement, noise = map(np.array, zip(*movements, strict=True))
    keys, corpora = keys_of(words), corpora_of(model)
    known_uses = np.array([corpus.uses_of(keys) for corpus in corpora])
    known = known_uses.sum(axis=0)
    phrases = np.array([each.sum() for each in weights])
    certainty = phrases / (phrases + _PRIOR_PHRASES)
    trusted = certainty * known / (known + _PRIOR_KNOWN_USES)

    def beyond_the_corpus(values: Floats) -> Floats:
        """In a corpus of an unfamiliar genre every word has moved."""
        return values - trusted @ values / (trusted.sum() + _PRIOR_WORDS)

    shift = np.sqrt(np.maximum(np.square(beyond_the_corpus(movement)).sum(axis=1) - noise, 0))
    uses = np.array([sample.uses for sample in samples])
    # Between the two counts: boilerplate should add less, but general prose is counted with its own.
    frequency = phrases**0.25 * uses**0.75
    rates = known_uses / [[max(corpus.total, 1)] for corpus in corpora]
    expected = survey.total_uses * (rates.max(axis=0) + _PRIOR_KNOWN_USES / model.background.total)
    beyond_general = (rates[-1] - rates[0]) * survey.total_uses
    return Evidence(
        shift=trusted * beyond_the_corpus(shift),
        rise=certainty * np.log((frequency + 1) / (expected + 1)).clip(*_RISE_RANGE),
        learnt=(beyond_general / uses).clip(0, 1) * known_uses[-1] / (known_uses[-1] + _PRIOR_LEARNT_USES),
        known=known > 0,
    )


def _movement(word: str, sample: Sample, weights: Floats, model: Model) -> tuple[Floats, float]:
    """From the mean known context to the mean one here, and the squared length that chance gives that."""
    known = vectors_of(model, known_rows(model, word))
    if len(known) == 0 or not weights.any():
        return np.zeros(known.shape[1]), 0.0
    shares = weights / weights.sum()
    centre, known_centre = shares @ vectors_of(model, sample.rows["context"]), known.mean(axis=0)
    # The variance of a mean of unit vectors, for each of the two means.
    concentration = shares @ shares
    noise = (1 - centre @ centre) * concentration / max(1 - concentration, 0.5)
    return centre - known_centre, noise + (1 - known_centre @ known_centre) / len(known)
