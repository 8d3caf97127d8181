"""Paper 1's own rule, applied to each word's uses."""

import numpy as np

from ..arrays import Ints
from ..model import Model
from ..papers import detect_new_senses
from ..text.lexicon import WordVectors
from ..text.neighbours import PARTNER
from .known import known_rows
from .sample import Sample
from .survey import Survey
from .verdicts import Verdict

_MOST_USES = 100


def judge_by_paper(
    words: list[str], survey: Survey, model: Model, other: Survey | None = None
) -> dict[str, Verdict]:
    """The labelled uses are the model's, or those of the `other` corpus."""

    def labelled(word: str) -> Ints:
        if other is None:
            return known_rows(model, word)
        return other.sample(word).rows["context"][_drawn(other.sample(word))]

    return {word: _judge(survey.sample(word), labelled(word), model.lexicon.vectors) for word in words}


def _judge(sample: Sample, labelled: Ints, vectors: WordVectors) -> Verdict:
    if len(labelled) == 0:
        return Verdict(0.0, known=False)
    tested = _drawn(sample)
    test = _features(sample.rows["context"][tested], vectors)
    detection = detect_new_senses(_features(labelled, vectors), ["known"] * len(labelled), test)
    flagged = np.zeros(len(sample.rows), dtype=bool)
    flagged[tested] = detection.new_senses
    return Verdict(float(detection.ranking.max()), known=True, flagged=flagged)


def _drawn(sample: Sample) -> Ints:
    """The lowest hashes of both parts together are a plain random sample, which owes nothing to our score."""
    return np.argsort(sample.rows["phrase"], kind="stable")[:_MOST_USES]


def _features(rows: Ints, vectors: WordVectors) -> list[set[str]]:
    """The paper's features, as far as a model stores them: the word, its context words and their classes."""
    rows = rows[:, :PARTNER]
    return [
        {"e0", *(f"e6={row}" for row in words if row), *(f"e7={each}" for each in classes if each)}
        for words, classes in zip(rows.tolist(), vectors.fine_classes[rows].tolist(), strict=True)
    ]
