"""Turns a word's sample into what a reader needs: groups, examples, context words, senses and a plot."""

import re
from collections import Counter
from math import log

import numpy as np

from ..arrays import Floats, Ints, key_of
from ..context import NOWHERE, Contexts
from ..model import Model
from ..models.uses import context_vectors, neighbours_of
from ..tokenizer import tokenize
from .findings import Example, Finding, Group, Point, Sense
from .grouping import group_uses, on_a_plane
from .ranking import Verdict
from .sample import Rows
from .survey import Survey

_EXAMPLES = 30
_ORDINARY_EXAMPLES = 15
_CONTEXT_WORDS = 6
_MARGIN = 80  # Characters of the sentence on each side of the word.
_SENTENCE_END = re.compile("[。！？!?]+[」』）)]*")

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Describer:
    def __init__(self, survey: Survey, model: Model) -> None:
        self._survey = survey
        self._model = model

    def finding(self, word: str, verdict: Verdict) -> Finding:
        sample, lexicon = self._survey.samples[word], self._model.lexicon
        rows, occurrences = sample.rows, sample.occurrences()
        known = self._model.usages.known_vectors(lexicon, key_of(word)).astype(np.float64)
        vectors = context_vectors(lexicon, rows["context"]).astype(np.float64)
        known_points, points = on_a_plane(known, vectors)
        usual = known.sum(axis=0) / max(len(known), 1)

        def group(members: Ints, *, scattered: bool) -> Group:
            # A clear example is like its group and unlike the known uses.
            clarity = vectors[members] @ (vectors[members].mean(axis=0) - usual)
            shown = members[np.argsort(-clarity.round(9), kind="stable")[:_EXAMPLES]]
            size = round(occurrences[members].sum())
            return self._group(word, size, scattered, self._examples(rows[shown], points[shown]))

        unusual = np.flatnonzero(verdict.unusual)
        alike, others = group_uses(vectors[unusual])
        groups = sorted(
            (group(unusual[each], scattered=False) for each in alike), key=lambda each: -each.size
        )
        if len(others):
            groups.append(group(unusual[others], scattered=True))
        ordinary = np.flatnonzero(~verdict.unusual)[:_ORDINARY_EXAMPLES]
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
        # Names and Latin words have no sample, and so no count to be discounted by.
        samples = self._survey.samples
        weights = {
            other: count * log(1 + self._survey.total_uses / samples[other].uses)
            for other, count in counts.items()
            if other != word and other in samples
        }
        return sorted(weights, key=lambda other: (-weights[other], other))[:_CONTEXT_WORDS]

    def _senses(self, contexts: Contexts, positions: Ints) -> list[Sense]:
        senses = self._model.senses
        ranked = senses.mean_probabilities(contexts, positions) if len(positions) else []
        return [Sense(senses.labels[each], senses.glosses[each], round(chance, 3)) for each, chance in ranked]


def sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the span's sentence, on its left and on its right, with spaces for control characters."""
    left = _CONTROL.sub(" ", text[max(start - _MARGIN, 0) : start])
    right = _CONTROL.sub(" ", text[end : end + _MARGIN])
    ending = _SENTENCE_END.search(right)
    return _SENTENCE_END.split(left)[-1].lstrip(), right[: ending.end()] if ending else right


def _rounded(points: Floats) -> list[Point]:
    # Adding zero turns -0.0 into 0.0.
    return [(x, y) for x, y in (points.round(3) + 0.0).tolist()]
