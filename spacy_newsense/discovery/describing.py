"""Turns a word's sample into what a reader needs: groups, examples, context words, senses and a plot."""

import re

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..dictionary.entries import Entry
from ..model import Model
from ..text.kana import to_katakana
from ..text.tokenizer import tokenize
from .comparison import differing_groups
from .contrast import Contrast
from .findings import Example, Finding, Group, Point, Sense, Side
from .grouping import group_uses, on_a_plane, with_their_like
from .joint_sample import JointSample, directions
from .known import known_uses
from .sample import CHANCE_STEPS, Rows, chances_of, vectors_of
from .survey import Survey
from .word_scores import WordScore
from .words import usual_spelling

_EXAMPLES = 30
_ORDINARY_EXAMPLES = 15
_LEAST_CHANCE = 1e-4
_CLARITY_OF_NOVELTY = 0.1  # In cosines, for each unit of log odds.
_MARGIN = 80  # Characters of the sentence on each side of the word.
_SENTENCE_END = re.compile("[。！？!?]+[」』）)]*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Describer:
    def __init__(self, model: Model, surveys: list[Survey]) -> None:
        """`surveys` has the corpus, and in a comparison the other corpus too."""
        self._model = model
        self._surveys = surveys
        self._contrast = Contrast(model, surveys)

    def finding(self, word: int, score: WordScore) -> Finding:
        survey, is_comparison = self._surveys[0], len(self._surveys) > 1
        joint, sample = JointSample.of(word, self._surveys), survey.sample(word)
        entry = self._model.dictionary.entry(sample.entry) if sample.entry else None
        known = known_uses(self._model.senses, 0 if is_comparison else sample.entry, unlisted=survey.unlisted)
        known_points, points = on_a_plane(known.vectors, vectors_of(joint.rows))
        vectors = directions(vectors_of(joint.rows) - self._contrast.genre)
        usual = known.vectors.sum(axis=0) / max(len(known.vectors), 1)

        if is_comparison and score.known and score.flagged is None and not survey.unlisted:
            vectors = joint.departures
            alike, others = differing_groups(joint)
        else:
            chosen = _to_group(joint.rows, score, vectors, usual, unlisted=survey.unlisted).nonzero()[0]
            alike, others = group_uses(vectors[chosen])
            alike, others = [chosen[each] for each in alike], chosen[others]
        rest = np.setdiff1d(np.arange(len(vectors)), np.concatenate([*alike, others]))
        # Of a known word, the reader first wants the uses that it was ranked for.
        by_novelty = score.known and not is_comparison
        chances = chances_of(joint.rows) + _LEAST_CHANCE if by_novelty else np.ones(len(vectors))

        def group(members: Ints, *, scattered: bool) -> Group:
            # A clear example is like its group and unlike the known uses.
            clarity = vectors[members] @ (vectors[members].mean(axis=0) - usual)
            clarity += _CLARITY_OF_NOVELTY * np.log(chances[members])
            members = members[np.argsort(-clarity.round(9), kind="stable")]
            own, *against = self._sides(joint, members, points)
            rows, weights = joint.rows[members], chances[members] / chances[members].sum()
            return Group(
                **vars(own),
                scattered=scattered,
                context_words=self._contrast.context_words(word, rows, known),
                used_like=self._contrast.used_like(sample, rows, weights, known),
                senses=self._senses(entry, weights @ rows["senses"] / CHANCE_STEPS) if entry else [],
                against=against[0] if against else None,
                in_dictionary=bool(rows["unlisted"].mean() <= 0.5),
            )

        alike.sort(key=lambda members: _prominence(joint, members, chances), reverse=True)
        groups = [group(members, scattered=False) for members in alike]
        has_rest_as_group = is_comparison and not survey.unlisted
        if has_rest_as_group:
            others, rest = np.concatenate([others, rest]), rest[:0]
        if len(others):
            groups.append(group(others, scattered=True))
        spelling = usual_spelling(sample.spellings, entry)
        reading = _reading_of(spelling, entry)
        return Finding(
            word=spelling,
            spellings=sorted({reading, *sample.spellings, *(entry.texts if entry else ())} - {"", spelling}),
            score=round(score.score, 3),
            uses=joint.uses[0],
            unusual=sum(each.size for each in groups if not (has_rest_as_group and each.scattered)),
            known=score.known,
            groups=groups,
            ordinary=self._examples(joint, rest[joint.sides[rest] == 0][:_ORDINARY_EXAMPLES], points),
            known_points=_rounded(known_points),
            against_uses=joint.uses[1] if is_comparison else None,
            reading=reading,
            entry=sample.entry or None,
        )

    def _sides(self, joint: JointSample, members: Ints, points: Floats) -> list[Side]:
        sides = []
        for side, uses in enumerate(joint.uses):
            own = members[joint.sides[members] == side]
            size = int(joint.occurrences[own].sum())
            documents = len(np.unique(joint.rows["document"][own]))
            examples = self._examples(joint, own[:_EXAMPLES], points)
            sides.append(Side(size, round(size / max(uses, 1), 3), documents, examples))
        return sides

    def _examples(self, joint: JointSample, shown: Ints, points: Floats) -> list[Example]:
        examples = []
        fields = joint.rows[shown][["passage", "start", "end", "score", "repeats"]].tolist()
        for side, row, point in zip(joint.sides[shown], fields, _rounded(points[shown]), strict=True):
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

    def _senses(self, entry: Entry, chances: Floats) -> list[Sense]:
        """`chances` are by the senses' numbers."""
        numbers = sorted(entry.current_senses, key=lambda number: -chances[number])
        named = (self._model.dictionary.described(entry.number, number) for number in numbers)
        return [
            Sense(sense.name, sense.gloss, round(float(chances[number]), 3))
            for sense, number in zip(named, numbers, strict=True)
        ]


def unlisted_rows(rows: Rows, score: WordScore) -> Bools:
    return rows["unlisted"] if score.flagged is None else rows["unlisted"] & _flagged(rows, score.flagged)


def _flagged(rows: Rows, flagged: Bools) -> Bools:
    """The other corpus's rows, which come last, are never flagged."""
    return np.pad(flagged, (0, len(rows) - len(flagged)))


def _to_group(rows: Rows, score: WordScore, vectors: Floats, usual: Floats, *, unlisted: bool) -> Bools:
    if unlisted:
        return unlisted_rows(rows, score)
    if score.flagged is not None:
        return _flagged(rows, score.flagged)
    if score.known:
        return with_their_like(rows["unusual"], rows["score"], vectors, usual)
    return np.ones(len(rows), dtype=bool)


def _reading_of(spelling: str, entry: Entry | None) -> str:
    if entry is None:
        tokens = tokenize([spelling])
        return to_katakana("".join(tokens.form(position).reading for position in range(len(tokens))))
    fitting = [each.text for each in entry.readings if spelling in (each.only_spellings or [spelling])]
    return to_katakana(spelling if spelling in fitting else [*fitting, entry.readings[0].text][0])


def _prominence(joint: JointSample, members: Ints, chances: Floats) -> tuple[bool, float]:
    """What the corpus has gained comes before what it has lost."""
    sides = joint.sides[members]
    gain = (chances * joint.occurrences)[members] @ ((1 - 2 * sides) / np.array(joint.uses)[sides])
    return gain >= 0, round(abs(gain), 9)


def sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the span's sentence, on its left and on its right, with spaces for control characters."""
    left = _CONTROL.sub(" ", text[max(start - _MARGIN, 0) : start])
    right = _CONTROL.sub(" ", text[end : end + _MARGIN])
    ending = _SENTENCE_END.search(right)
    return _SENTENCE_END.split(left)[-1].lstrip(), right[: ending.end()] if ending else right


def _rounded(points: Floats) -> list[Point]:
    # Adding zero turns -0.0 into 0.0.
    return [(x, y) for x, y in (points.round(3) + 0.0).tolist()]
