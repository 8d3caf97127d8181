"""Paper 1's own rule, applied to each word's uses."""

import numpy as np

from ..arrays import Ints
from ..model import Model
from ..novelty.uses import PARTNER
from ..papers import detect_new_senses
from ..text.lexicon import WordVectors
from .known import known_rows
from .ranking import Verdict
from .sample import ROWS_KEPT, Sample


def judge_by_paper(samples: dict[str, Sample], model: Model) -> dict[str, Verdict]:
    return {word: _judge(word, sample, model) for word, sample in samples.items()}


def _judge(word: str, sample: Sample, model: Model) -> Verdict:
    flagged = np.zeros(len(sample.rows), dtype=bool)
    labelled = _usages(known_rows(model, word), model.lexicon.vectors)
    if not labelled:
        return Verdict(0.0, flagged, final=True)
    # The lowest hashes of both parts together are a plain random sample, which owes nothing to our score.
    tested = np.argsort(sample.rows["phrase"], kind="stable")[:ROWS_KEPT]
    test = _usages(sample.rows["context"][tested], model.lexicon.vectors)
    detection = detect_new_senses(labelled, ["known"] * len(labelled), test)
    flagged[tested] = detection.new_senses
    return Verdict(float(detection.ranking.max()), flagged, final=True)


def _usages(rows: Ints, vectors: WordVectors) -> list[set[str]]:
    """The paper's features, as far as a model stores them: the word, its context words and their classes."""
    rows = rows[:, :PARTNER]
    return [
        {"e0", *(f"e6={row}" for row in words if row), *(f"e7={each}" for each in classes if each)}
        for words, classes in zip(rows.tolist(), vectors.fine_classes[rows].tolist(), strict=True)
    ]
