"""Senses that a user has taught by labelled examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, find, groups_of, key_of, keys_of
from ..text.context import NOWHERE, Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH, WordVectors
from ..text.neighbours import LEFT, PARTNER, RIGHT, neighbours_of
from ..text.phrases import Phrases

# Stored models depend on these two.
_MARK_OFFSETS = np.array([-2, -1, 1, 2, 3])
_MARK_VALUES = np.uint64(4095)

# Chosen on five examples of software's jargon, and of Tatoeba's minor senses.
_TOPIC_WEIGHTS = np.array([3, 2, 2, 3, 2, 2, 2], dtype=np.float32)
_SLOTS, _SLOT_WEIGHTS = [PARTNER, LEFT, RIGHT], np.array([0.4, 0.25, 0.25])
_MARK_WEIGHTS = np.array([0.4, 2.1, 1.7, 0.3, 0.7, 0.0])
_MOST_MARKED = 100
_PENALTY = 0.3
_SHARPNESS = 7.0
_HANDICAP = 0.4
# Uses of all sorts of words count among the known ones, or any strange context would get a label.
_OTHER_WORDS, _OTHERS_SHARE = 100, 0.2


@dataclass(frozen=True)
class Examples:
    """Labelled uses, by hashed words alone, so that they hold under any bundled model."""

    words: list[str]  # (examples,) Normalised forms, or the text of a word of several tokens.
    labels: list[str]  # (examples,)
    neighbours: Keys  # (examples, NEIGHBOURS) 0 for none.
    marks: Ints  # (examples, 6) The grammar round the word.
    has_row: Bools  # (examples,) Whether the model's sheet has its text. Format 1 kept none.

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, words: list[str], labels: list[str]) -> "Examples":
        neighbours = neighbours_of(contexts, positions)
        marks = _marks_of(contexts, positions, neighbours[:, PARTNER])
        return cls(words, labels, contexts.word[neighbours], marks, np.ones(len(words), dtype=bool))

    def __len__(self) -> int:
        return len(self.words)

    def select(self, chosen: Ints) -> "Examples":
        words, labels = [self.words[each] for each in chosen], [self.labels[each] for each in chosen]
        return Examples(words, labels, self.neighbours[chosen], self.marks[chosen], self.has_row[chosen])

    def joined(self, later: "Examples") -> "Examples":
        return Examples(
            self.words + later.words,
            self.labels + later.labels,
            np.concatenate([self.neighbours, later.neighbours]),
            np.concatenate([self.marks, later.marks]),
            np.concatenate([self.has_row, later.has_row]),
        )

    def distinct(self, vectors: WordVectors) -> "Examples":
        """Of the examples that cannot be told apart the last stays, so a use takes its newest label."""
        described = np.hstack([vectors.rows_of(self.neighbours), self.marks]).tolist()
        last = {(word, *use): at for at, (word, use) in enumerate(zip(self.words, described, strict=True))}
        return self.select(np.array(sorted(last.values()), dtype=int))


def _marks_of(contexts: Contexts, positions: Ints, partners: Ints) -> Ints:
    """The tokens nearby and the partner's particle: function words as themselves, and others as tags."""
    case = np.where(partners == NOWHERE, NOWHERE, np.minimum(partners, positions) + 1)
    marked = np.column_stack([contexts.beside(positions[:, None], _MARK_OFFSETS), case])
    keys = np.where(
        contexts.has(Trait.TOPICAL | Trait.NUMBER)[marked], contexts.tag[marked], contexts.word[marked]
    )
    return (keys % _MARK_VALUES + np.uint64(1)).astype(np.uint16)


class _Fitted(NamedTuple):
    labels: list[str]
    slopes: Floats  # (labels, inputs) The word's known uses have a logit of 0.
    marks: list[Ints]  # Of each label's examples.


class TaughtSenses:
    """For each word, a linear model of its labels against its known uses. It is fitted on first need.

    `known_rows` gives the neighbours of a word's known uses, as rows of the vectors.
    """

    def __init__(
        self,
        examples: Examples,
        vectors: WordVectors,
        known_rows: Callable[[int], Ints],
        common_words: Sequence[str],
    ) -> None:
        self._examples, self._vectors, self._known_rows = examples, vectors, known_rows
        self._other_words = common_words[:: len(common_words) // _OTHER_WORDS + 1]
        keys = keys_of(examples.words)
        self._words, self._groups = np.unique(keys), groups_of(keys)
        self._phrases = Phrases(examples.words)
        self._fitted: dict[int, _Fitted] = {}

    def places(self, contexts: Contexts) -> Ints:
        """The index of the taught word at each position, or -1. A word of several tokens is at its last."""
        places = find(self._words, contexts.word)
        for first, last, name in self._phrases.find(contexts.tokens):
            if first < last:
                places[last] = find(self._words, keys_of([name]))[0]
        return places

    def probabilities(self, contexts: Contexts, positions: Ints) -> dict[int, dict[str, float]]:
        """Of each label, by the position of each taught word."""
        places = self.places(contexts)[positions]
        positions, places = positions[places >= 0], places[places >= 0]
        if len(positions) == 0:
            return {}
        neighbours = neighbours_of(contexts, positions)
        inputs = self._inputs(contexts.row[neighbours])
        marks = _marks_of(contexts, positions, neighbours[:, PARTNER])
        found = {}
        for group in groups_of(places):
            fitted = self._fit(int(places[group[0]]))
            # No matrix product, whose sums would depend on the batch.
            logits = np.array([(inputs[group] * slopes).sum(axis=1) for slopes in fitted.slopes])
            logits += np.array([_agreement(marks[group], own) for own in fitted.marks])
            odds = np.exp(logits - _HANDICAP)
            rows = (odds / (1 + odds.sum(axis=0))).T.round(6).tolist()
            for position, row in zip(positions[group].tolist(), rows, strict=True):
                found[position] = dict(zip(fitted.labels, row, strict=True))
        return found

    def _inputs(self, rows: Ints) -> Floats:
        """The direction of the whole context, the three closest words, and 1."""
        vectors = self._vectors.matrix[rows]
        topics = (_TOPIC_WEIGHTS @ vectors).astype(np.float64)
        topics /= np.maximum(np.linalg.norm(topics, axis=1, keepdims=True), 1)
        slots = vectors[:, _SLOTS] * (_SLOT_WEIGHTS[:, None] / VECTOR_LENGTH)
        return np.column_stack([topics, slots.reshape(len(rows), -1), np.ones(len(rows))])

    def _fit(self, place: int) -> _Fitted:
        """Ridge regression, in which the known uses and each label weigh the same however many they are."""
        if place not in self._fitted:
            own = self._examples.select(self._groups[place])
            labels, numbers = np.unique(own.labels, return_inverse=True)
            known = self._known_rows(int(self._words[place]))
            others = [self._known_rows(key_of(word))[:1] for word in self._other_words]
            rows = np.concatenate([known, *others, self._vectors.rows_of(own.neighbours)])
            classes = np.pad(numbers + 1, (len(rows) - len(own), 0))
            weights = np.ones(len(rows))
            weights[: len(known)] = (1 / _OTHERS_SHARE - 1) * sum(map(len, others)) / max(len(known), 1) or 1
            inputs = self._inputs(rows)
            weighted = inputs.T * (weights / np.bincount(classes, weights)[classes])
            penalties = np.append(np.full(inputs.shape[1] - 1, _PENALTY), 0)
            wanted = classes[:, None] == np.arange(len(labels) + 1)
            slopes = np.linalg.solve(weighted @ inputs + np.diag(penalties), weighted @ wanted).T
            marks = [own.marks[numbers == number][-_MOST_MARKED:] for number in range(len(labels))]
            self._fitted[place] = _Fitted(labels.tolist(), _SHARPNESS * (slopes[1:] - slopes[0]), marks)
        return self._fitted[place]


def _agreement(marks: Ints, examples: Ints) -> Floats:
    """How far each use shares the examples' grammar, beside how far they share it with one another."""
    shared = (marks[:, None] == examples).mean(axis=1)
    size = len(examples)
    # Each example agrees with itself. One more pair, which half agrees, serves where there is only one.
    usual = ((examples[:, None] == examples).sum(axis=(0, 1)) - size + 0.5) / (size * (size - 1) + 1)
    return ((shared - usual / 2) * _MARK_WEIGHTS).sum(axis=1)
