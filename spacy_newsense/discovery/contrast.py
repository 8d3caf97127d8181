"""What sets a group of uses apart from its word's known uses, and from the rest of the corpus."""

from collections import Counter, defaultdict
from itertools import islice
from math import log

import numpy as np

from ..arrays import Floats
from ..model import Model
from ..novelty.used_like import SenseCentres, part_of_speech
from ..senses.uses import WORDS
from ..text.neighbours import NEIGHBOURS
from .known import KnownUses
from .sample import Rows, Sample, vectors_of
from .survey import Survey
from .words import usual_spelling

_CONTEXT_WORDS = 6
_USED_LIKE = 5
_BY_CHANCE = 0.8  # Taken off each count, so that a rare word seen once does not lead.
# A corpus of few words may be about one sense only, so less of its mean is put down to the genre.
_PRIOR_WORDS = 200
_PRIOR_WORDS_OF_A_KIND = 20
# How much of the other uses is taken off a group's mean. With all of them, little but noise would be left.
_KIND_WEIGHT = 0.5
_KNOWN_WEIGHT = 0.25


class Contrast:
    def __init__(self, model: Model, surveys: list[Survey]) -> None:
        self._model, self._surveys = model, surveys
        self._centres = SenseCentres(model.senses, model.dictionary)
        means = defaultdict(list)
        for sample in map(surveys[0].sample, surveys[0].words_with(1)):
            means[_kind_of(sample.rows)].append(vectors_of(sample.rows).mean(axis=0))
        # Left in, the corpus's mean use would make all uses in a manual or a statute look alike.
        self.genre = sum(map(sum, means.values())) / (len(surveys[0].samples) + _PRIOR_WORDS)
        self._of_kind = {
            kind: sum(each) / (len(each) + _PRIOR_WORDS_OF_A_KIND) for kind, each in means.items()
        }

    def used_like(self, sample: Sample, group: Rows, weights: Floats, known: KnownUses) -> list[str]:
        """Other words of its part of speech, which are used as the group is and the corpus's are not."""
        kind = _kind_of(group)
        direction = weights @ vectors_of(group) - _KIND_WEIGHT * self._of_kind.get(kind, 0)
        direction -= _KNOWN_WEIGHT * known.centres.sum(axis=0) / max(len(known.centres), 1)
        senses = self._centres.nearest_words(direction, kind)
        others = (word for entry, word in senses if entry != sample.entry and word not in sample.spellings)
        return list(islice(others, _USED_LIKE))

    def context_words(self, word: int, group: Rows, known: KnownUses) -> list[str]:
        """Those that its uses share, discounted if they stand everywhere or beside the known uses."""
        counts = Counter(other for row in group["neighbours"].tolist() for other in set(row) - {0, word})
        rate = NEIGHBOURS * len(group) / sum(survey.total_uses for survey in self._surveys)
        beside_known = Counter(row for rows in known.features[:, WORDS].tolist() for row in set(rows) - {0})
        samples = {other: self._samples(other) for other in counts}
        forms = np.array([each[0].normalised for each in samples.values()], dtype=np.uint64)
        weights = {}
        for other, row in zip(counts, self._model.lexicon.vectors.rows_of(forms).tolist(), strict=True):
            expected = rate * sum(each.uses for each in samples[other])
            expected += len(group) * beside_known[row] / max(len(known.features), 1)
            weights[other] = (counts[other] - _BY_CHANCE) * log(1 + counts[other] / expected)
        ranked = sorted(weights, key=lambda other: (-weights[other], other))[:_CONTEXT_WORDS]
        return list(dict.fromkeys(self._spelling(samples[other][0]) for other in ranked))

    def _samples(self, word: int) -> list[Sample]:
        return [survey.samples[word] for survey in self._surveys if word in survey.samples]

    def _spelling(self, sample: Sample) -> str:
        entry = self._model.dictionary.entry(sample.entry) if sample.entry else None
        return usual_spelling(sample.spellings, entry)


def _kind_of(rows: Rows) -> int:
    """The commonest part of speech."""
    return part_of_speech(Counter(rows["traits"].tolist()).most_common(1)[0][0])
