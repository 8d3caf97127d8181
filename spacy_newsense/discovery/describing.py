"""Turns a word's sample into what a reader needs: groups, examples, context words, senses and a plot."""

import re
from collections import Counter
from math import log

import numpy as np

from ..arrays import Floats, Ints, key_of
from ..model import Model
from ..novelty.uses import NEIGHBOURS, neighbours_of
from ..text.context import NOWHERE, Contexts
from ..text.tokenizer import tokenize
from .findings import Example, Finding, Group, Point, Sense
from .grouping import group_uses, on_a_plane, with_their_like
from .known import known_rows, vectors_of
from .ranking import Verdict
from .sample import Rows
from .survey import Survey

_EXAMPLES = 30
_ORDINARY_EXAMPLES = 15
_CONTEXT_WORDS = 6
_BY_CHANCE = 0.8  # Taken off each count, so that a rare word seen once does not lead.
_PRIOR_WORDS = 200
_MARGIN = 80  # Characters of the sentence on each side of the word.
_SENTENCE_END = re.compile("[。！？!?]+[」』）)]*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Describer:
    def __init__(self, survey: Survey, model: Model) -> None:
        self._survey = survey
        self._model = model
        self._genre = _genre_of(survey, model)

    def finding(self, word: str, verdict: Verdict) -> Finding:
        sample = self._survey.samples[word]
        rows, occurrences = sample.rows, sample.occurrences()
        known = vectors_of(self._model, known_rows(self._model, word))
        vectors = vectors_of(self._model, rows["context"])
        known_points, points = on_a_plane(known, vectors)
        usual = known.sum(axis=0) / max(len(known), 1)
        vectors[vectors.any(axis=1)] -= self._genre
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)

        def group(members: Ints, *, scattered: bool) -> Group:
            # A clear example is like its group and unlike the known uses.
            clarity = vectors[members] @ (vectors[members].mean(axis=0) - usual)
            shown = members[np.argsort(-clarity.round(9), kind="stable")[:_EXAMPLES]]
            size = round(occurrences[members].sum())
            return self._group(word, size, scattered, self._examples(rows[shown], points[shown]))

        chosen = (
            verdict.unusual
            if verdict.final
            else with_their_like(verdict.unusual, rows["score"], vectors, usual)
        )
        unusual = np.flatnonzero(chosen)
        alike, others = group_uses(vectors[unusual])
        groups = sorted(
            (group(unusual[each], scattered=False) for each in alike), key=lambda each: -each.size
        )
        if len(others):
            groups.append(group(unusual[others], scattered=True))
        ordinary = np.flatnonzero(~chosen)[:_ORDINARY_EXAMPLES]
        return Finding(
            word=word,
            score=round(verdict.score, 3),
            uses=sample.uses,
            unusual=round(occurrences[unusual].sum()),
            known=len(known) > 0,
            groups=groups,
            ordinary=self._examples(rows[ordinary], points[ordinary]),
            known_points=_rounded(known_points),
        )

    def _examples(self, rows: Rows, points: Floats) -> list[Example]:
        examples = []
        fields = rows[["passage", "start", "end", "score", "repeats"]].tolist()
        for (offset, start, end, score, repeats), point in zip(fields, _rounded(points), strict=True):
            passage = self._survey.passage(offset)
            left, right = sentence_around(passage.text, start, end)
            place = passage.locate(start, end)
            # A file's name need not be valid Unicode, but every report must be.
            path = _CONTROL.sub(" ", place.path.encode(errors="backslashreplace").decode())
            score = None if np.isnan(score) else round(score, 3)
            word = passage.text[start:end]
            examples.append(Example(left, word, right, path, place.line, place.column, score, repeats, point))
        return examples

    def _group(self, word: str, size: int, scattered: bool, examples: list[Example]) -> Group:
        tokens = tokenize(example.left + example.word + example.right for example in examples)
        contexts = Contexts(tokens, self._model.lexicon)
        offsets = np.array([len(example.left) for example in examples])
        positions = np.flatnonzero(contexts.word == key_of(word))
        positions = positions[tokens.starts[positions] == offsets[tokens.text_of(positions)]]
        return Group(
            size,
            scattered,
            self._context_words(word, contexts, positions),
            self._senses(contexts, positions),
            examples,
        )

    def _context_words(self, word: str, contexts: Contexts, positions: Ints) -> list[str]:
        """Those that most of the examples share, discounted if they stand everywhere in the corpus."""
        counts = Counter(
            contexts.tokens.form(position).norm
            for neighbours in neighbours_of(contexts, positions).tolist()
            for position in set(neighbours) - {NOWHERE}
        )
        samples, places = self._survey.samples, NEIGHBOURS * len(positions)
        # Names and Latin words have no sample, and so no count to be discounted by.
        expected = {
            other: places * samples[other].uses / self._survey.total_uses
            for other in counts
            if other != word and other in samples
        }
        weights = {
            other: (counts[other] - _BY_CHANCE) * log(1 + counts[other] / expected[other])
            for other in expected
        }
        return sorted(weights, key=lambda other: (-weights[other], other))[:_CONTEXT_WORDS]

    def _senses(self, contexts: Contexts, positions: Ints) -> list[Sense]:
        senses = self._model.senses
        ranked = senses.mean_probabilities(contexts, positions) if len(positions) else []
        return [Sense(senses.labels[each], senses.glosses[each], round(chance, 3)) for each, chance in ranked]


def _genre_of(survey: Survey, model: Model) -> Floats:
    """The corpus's mean context. Left in, it would make all uses in a manual or a statute look alike.

    A corpus of few words may be about one sense only, so less of its mean is put down to the genre.
    """
    samples = survey.words_with(1).values()
    total = np.zeros(model.lexicon.vectors.table.shape[1])
    for sample in samples:
        total += vectors_of(model, sample.rows["context"]).mean(axis=0)
    return total / (len(samples) + _PRIOR_WORDS)


def sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the span's sentence, on its left and on its right, with spaces for control characters."""
    left = _CONTROL.sub(" ", text[max(start - _MARGIN, 0) : start])
    right = _CONTROL.sub(" ", text[end : end + _MARGIN])
    ending = _SENTENCE_END.search(right)
    return _SENTENCE_END.split(left)[-1].lstrip(), right[: ending.end()] if ending else right


def _rounded(points: Floats) -> list[Point]:
    # Adding zero turns -0.0 into 0.0.
    return [(x, y) for x, y in (points.round(3) + 0.0).tolist()]
