"""Paper 1's own rule, applied to each word's uses."""

import numpy as np

from ..arrays import Ints
from ..model import Model
from ..papers import detect_new_senses
from ..senses.uses import WORDS
from .known import known_uses
from .sample import Sample
from .survey import Survey
from .word_scores import WordScore

_MOST_USES = 100


def score_by_paper(
    words: list[int], survey: Survey, model: Model, other: Survey | None = None
) -> dict[int, WordScore]:
    """The labelled uses are the model's, or those of the `other` corpus as if they had one sense."""

    def score(word: int) -> WordScore:
        sample = survey.sample(word)
        if other is None:
            known = known_uses(model.senses, sample.entry, unlisted=survey.unlisted)
            return _score(model, sample, known.features, known.senses, known=sample.is_known)
        labelled = other.sample(word).rows["features"][_drawn(other.sample(word))]
        return _score(model, sample, labelled, np.zeros(len(labelled), dtype=int), known=len(labelled) > 0)

    return {word: score(word) for word in words}


def _score(model: Model, sample: Sample, labelled: Ints, senses: Ints, *, known: bool) -> WordScore:
    if len(labelled) == 0:
        return WordScore(0.0, known)
    tested = _drawn(sample)
    test = _as_sets(sample.rows["features"][tested])
    settings = model.card.settings_among("k", "top", "threshold")
    detection = detect_new_senses(_as_sets(labelled), senses.tolist(), test, **settings)
    flagged = np.zeros(len(sample.rows), dtype=bool)
    flagged[tested] = detection.new_senses
    return WordScore(float(detection.ranking.max()), known, flagged)


def _drawn(sample: Sample) -> Ints:
    """The lowest hashes of both parts together are a plain random sample, which owes nothing to our score."""
    return np.argsort(sample.rows["phrase"], kind="stable")[:_MOST_USES]


def _as_sets(features: Ints) -> list[set[str]]:
    """Each kind of feature has its own range of numbers, apart from the context words."""
    return [
        {f"e6={each}" for each in row[WORDS] if each} | {str(each) for each in row[WORDS.stop :] if each}
        for row in features.tolist()
    ]
