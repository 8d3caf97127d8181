"""Turns a word's sample into what a reader needs: groups, examples, context words, senses and a plot."""

import re
from collections import Counter, defaultdict
from math import log

import numpy as np

from ..annotations.reading import read
from ..annotations.senses import ranked_senses
from ..arrays import Floats, Ints, key_of
from ..dictionary.entries import NamedSense
from ..entries.units import holding
from ..model import Model
from ..novelty.used_like import used_like
from ..text.context import NOWHERE, Contexts
from ..text.neighbours import NEIGHBOURS, neighbours_of
from ..text.tokenizer import tokenize
from .comparison import differing_groups
from .findings import Example, Finding, Group, Point, Sense, Side
from .grouping import group_uses, on_a_plane, with_their_like
from .known import known_rows, vectors_of
from .pool import Pool, unit
from .sample import chances_of
from .survey import Survey
from .verdicts import Verdict

_EXAMPLES = 30
_ORDINARY_EXAMPLES = 15
_CONTEXT_WORDS = 6
_BY_CHANCE = 0.8  # Taken off each count, so that a rare word seen once does not lead.
_PRIOR_WORDS = 200
_LEAST_CHANCE = 1e-4
_CLARITY_OF_NOVELTY = 0.1  # In cosines, for each unit of log-odds.
_MARGIN = 80  # Characters of the sentence on each side of the word.
_SENTENCE_END = re.compile("[。！？!?]+[」』）)]*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Describer:
    def __init__(self, model: Model, surveys: list[Survey]) -> None:
        """`surveys` has the corpus, and in a comparison the other corpus too."""
        self._model = model
        self._surveys = surveys
        self._genre = _genre_of(surveys[0], model)

    def finding(self, word: str, verdict: Verdict) -> Finding:
        pool = Pool.of(word, self._surveys, self._model)
        is_comparison = len(self._surveys) > 1
        known = vectors_of(self._model, known_rows(self._model, word))
        known = known[:0] if is_comparison else known
        vectors = vectors_of(self._model, pool.rows["context"])
        known_points, points = on_a_plane(known, pool.vectors if is_comparison else vectors)
        usual = known.sum(axis=0) / max(len(known), 1)
        vectors[vectors.any(axis=1)] -= self._genre
        vectors = unit(vectors)

        if is_comparison and verdict.known and verdict.flagged is None:
            vectors, usual = pool.vectors, np.zeros(1)
            alike, others = differing_groups(pool)
        else:
            alike, others = _unusual_groups(pool, verdict, vectors, usual)
        # Of a known word, the reader first wants the uses that it was ranked for.
        by_novelty = verdict.known and not is_comparison
        chances = chances_of(pool.rows) + _LEAST_CHANCE if by_novelty else np.ones(len(vectors))

        def group(members: Ints, *, scattered: bool) -> Group:
            # A clear example is like its group and unlike the known uses.
            clarity = vectors[members] @ (vectors[members].mean(axis=0) - usual)
            clarity += _CLARITY_OF_NOVELTY * np.log(chances[members])
            members = members[np.argsort(-clarity.round(9), kind="stable")]
            return self._group(word, self._sides(pool, members, points), scattered)

        alike.sort(key=lambda members: _prominence(pool, members, chances), reverse=True)
        groups = [group(members, scattered=False) for members in alike]
        rest = np.setdiff1d(np.arange(len(vectors)), np.concatenate([*alike, others]))
        if is_comparison:
            others, rest = np.concatenate([others, rest]), rest[:0]
        if len(others):
            groups.append(group(others, scattered=True))
        ordinary = self._examples(pool, rest[:_ORDINARY_EXAMPLES], points)
        return Finding(
            word=word,
            spellings=self._spellings(word, [*ordinary, *(use for each in groups for use in each.examples)]),
            score=round(verdict.score, 3),
            uses=pool.uses[0],
            unusual=sum(each.size for each in groups if not (is_comparison and each.scattered)),
            known=verdict.known,
            groups=groups,
            ordinary=ordinary,
            known_points=_rounded(known_points),
            against_uses=pool.uses[1] if is_comparison else None,
            reading=_reading_of(word),
        )

    def _sides(self, pool: Pool, members: Ints, points: Floats) -> list[Side]:
        sides = []
        for side, uses in enumerate(pool.uses):
            own = members[pool.sides[members] == side]
            size = int(pool.occurrences[own].sum())
            documents = len(np.unique(pool.rows["document"][own]))
            examples = self._examples(pool, own[:_EXAMPLES], points)
            sides.append(Side(size, round(size / max(uses, 1), 3), documents, examples))
        return sides

    def _examples(self, pool: Pool, shown: Ints, points: Floats) -> list[Example]:
        examples = []
        fields = pool.rows[shown][["passage", "start", "end", "score", "repeats"]].tolist()
        for side, row, point in zip(pool.sides[shown], fields, _rounded(points[shown]), strict=True):
            offset, start, end, score, repeats = row
            passage = self._surveys[side].passage(offset)
            left, right = sentence_around(passage.text, start, end)
            place = passage.locate(start, end)
            # A file's name need not be valid Unicode, but every report must be.
            path = _CONTROL.sub(" ", place.path.encode(errors="backslashreplace").decode())
            score = None if np.isnan(score) else round(score, 6)
            word = passage.text[start:end]
            where = (path, place.line, place.column)
            examples.append(Example(left, word, right, *where, score, repeats, point, place.part))
        return examples

    def _group(self, word: str, sides: list[Side], scattered: bool) -> Group:
        examples = [example for side in sides for example in side.examples]
        tokens = tokenize(example.left + example.word + example.right for example in examples)
        contexts = self._model.contexts(tokens)
        offsets = np.array([len(example.left) for example in examples])
        positions = np.flatnonzero(contexts.word == key_of(word))
        positions = positions[tokens.starts[positions] == offsets[tokens.text_of(positions)]]
        return Group(
            **vars(sides[0]),
            scattered=scattered,
            context_words=self._context_words(word, contexts, positions),
            used_like=used_like(self._model.network, contexts, positions) if len(positions) else [],
            senses=self._senses(contexts, positions) if len(positions) else [],
            against=sides[1] if len(sides) > 1 else None,
        )

    def _context_words(self, word: str, contexts: Contexts, positions: Ints) -> list[str]:
        """Those that most of the examples share, discounted if they stand everywhere in the corpus."""
        counts = Counter(
            contexts.tokens.form(position).norm
            for neighbours in neighbours_of(contexts, positions).tolist()
            for position in set(neighbours) - {NOWHERE}
        )
        rate = NEIGHBOURS * len(positions) / sum(survey.total_uses for survey in self._surveys)
        expected = {other: rate * sum(each.sample(other).uses for each in self._surveys) for other in counts}
        # Names and Latin words have no sample, and so no count to be discounted by.
        weights = {
            other: (counts[other] - _BY_CHANCE) * log(1 + counts[other] / expected[other])
            for other in counts
            if other != word and expected[other]
        }
        return sorted(weights, key=lambda other: (-weights[other], other))[:_CONTEXT_WORDS]

    def _senses(self, contexts: Contexts, positions: Ints) -> list[Sense]:
        size = len(contexts.tokens)
        reading = read(self._model, contexts, np.isin(np.arange(size), positions))
        chances: dict[NamedSense, float] = defaultdict(float)
        for holder in holding(reading.units, size)[positions].tolist():
            for sense, chance in ranked_senses(self._model, reading._replace(taught=None), holder):
                chances[sense] += chance / len(positions)
        ranked = sorted(chances.items(), key=lambda each: -each[1])
        return [Sense(sense.name, sense.gloss, round(chance, 3)) for sense, chance in ranked]

    def _spellings(self, word: str, examples: list[Example]) -> list[str]:
        listed = (text for entry in self._model.dictionary.written(word) for text in entry.texts)
        return sorted({_reading_of(word), *listed, *(example.word for example in examples)} - {"", word})


def _reading_of(word: str) -> str:
    tokens = tokenize([word])
    return "".join(tokens.form(position).reading for position in range(len(tokens)))


def _prominence(pool: Pool, members: Ints, chances: Floats) -> tuple[bool, float]:
    """What the corpus has gained comes before what it has lost."""
    sides = pool.sides[members]
    gain = (chances * pool.occurrences)[members] @ ((1 - 2 * sides) / np.array(pool.uses)[sides])
    return gain >= 0, round(abs(gain), 9)


def _unusual_groups(pool: Pool, verdict: Verdict, vectors: Floats, usual: Floats) -> tuple[list[Ints], Ints]:
    if verdict.flagged is not None:
        chosen = np.flatnonzero(verdict.flagged)
    elif verdict.known:
        chosen = np.flatnonzero(with_their_like(pool.rows["unusual"], pool.rows["score"], vectors, usual))
    else:
        chosen = np.arange(len(vectors))
    alike, others = group_uses(vectors[chosen])
    return [chosen[each] for each in alike], chosen[others]


def _genre_of(survey: Survey, model: Model) -> Floats:
    """The corpus's mean context. Left in, it would make all uses in a manual or a statute look alike.

    A corpus of few words may be about one sense only, so less of its mean is put down to the genre.
    """
    words = survey.words_with(1)
    total = np.zeros(model.lexicon.vectors.table.shape[1])
    for word in words:
        total += vectors_of(model, survey.sample(word).rows["context"]).mean(axis=0)
    return total / (len(words) + _PRIOR_WORDS)


def sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the span's sentence, on its left and on its right, with spaces for control characters."""
    left = _CONTROL.sub(" ", text[max(start - _MARGIN, 0) : start])
    right = _CONTROL.sub(" ", text[end : end + _MARGIN])
    ending = _SENTENCE_END.search(right)
    return _SENTENCE_END.split(left)[-1].lstrip(), right[: ending.end()] if ending else right


def _rounded(points: Floats) -> list[Point]:
    # Adding zero turns -0.0 into 0.0.
    return [(x, y) for x, y in (points.round(3) + 0.0).tolist()]
