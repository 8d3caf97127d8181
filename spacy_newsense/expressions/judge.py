"""Whether words that match an expression are meant as it."""

from collections.abc import Sequence
from enum import IntEnum
from math import log

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..text.lexicon import VECTOR_LENGTH
from ..text.tokens import Form
from .patterns import Departure, Match, inflects

# Log odds, set on the tuning half of the running text.
_DEPARTURES = {
    Departure.KANA: -0.6,
    Departure.FOCUS: -0.5,
    Departure.OTHER_CASE: -0.5,
    Departure.NO_PARTICLE: -1.2,
    Departure.ADVERB: -0.5,
    Departure.PHRASE: -2.2,
}
_PART_OF_LONGER_WORD = -4.0

# From a logistic regression on model-labelled uses, as are the weights in the recipe.
_TOPIC = -3.9
_THING_BEFORE = -5.7
_MOST_CONCRETE = -4.3
_LEAST_CONCRETE = -5.5
_LENGTH = 2.5  # Among more words, one is more often a thing by chance.
_MOST_ABSTRACT = -0.3
_FEWEST_WORDS = 3

_NOMINAL = ("名詞", "接頭辞", "接尾辞-名詞的")
_STANDS_ALONE = ("副詞可能", "形状詞可能", "助数詞", "助数詞可能")  # 毎日, 大変, 三回


class Modifier(IntEnum):
    """What stands before an expression's noun. 油を売る allows none, and 足を引っ張る only a possessor."""

    NONE = 0
    POSSESSOR = 1
    ADJECTIVE = 2
    CLAUSE = 3
    COMPOUND = 4


class SenseKind(IntEnum):
    """For an entry that lists a literal sense first, and a figure of speech later: 水を差す."""

    OTHER = 0
    LITERAL = 1
    FIGURE = 2


def modifier_of(form: Form) -> Modifier:
    if form.surface == "の":
        return Modifier.POSSESSOR
    if form.tag.startswith("連体詞") or (form.surface == "な" and form.tag.startswith("助動詞")):
        return Modifier.ADJECTIVE
    if inflects(form) and form.surface == form.lemma and form.surface not in ("ず", "だ", "です", "ます"):
        return Modifier.ADJECTIVE if form.tag.startswith("形容詞") else Modifier.CLAUSE
    stands_alone = form.tag.endswith(_STANDS_ALONE)
    if form.tag.startswith(_NOMINAL) and not stands_alone and form.norm != "御":
        return Modifier.COMPOUND if form.surface[-1].isalnum() else Modifier.NONE
    return Modifier.NONE


def wording_odds(match: Match, forms: Sequence[Form]) -> float:
    """The log odds that are lost by departing from the wording, or by running on into other words."""
    odds = sum(weight for departure, weight in _DEPARTURES.items() if departure in match.departures)
    first, last, after = forms[match.own[0]], forms[match.own[-1]], forms[match.own[-1] + 1]
    runs_on = (
        (
            last.tag.startswith("名詞")
            and after.tag.startswith(("名詞", "接尾辞"))
            and not last.tag.endswith("副詞可能")
        )
        or (
            last.tag.startswith("動詞")
            and last.surface != last.lemma
            and after.tag.startswith("接尾辞-名詞的")
            and after.norm != "方"
        )
        or first.tag.startswith("接尾辞")
    )
    return odds + _PART_OF_LONGER_WORD * runs_on


def context_odds(neighbours: Floats, is_just_before: Bools, words: Floats, concrete: Ints) -> float:
    """A literal 手を切る is among things and no ideas, often follows one (包丁で), and fits the topic.

    `neighbours` and the expression's own `words` are rows of word vectors.
    """
    concreteness = (neighbours @ concrete).astype(np.float64) / VECTOR_LENGTH**2
    return float(
        _TOPIC * cosines(words.sum(axis=0), neighbours.sum(axis=0))
        + _THING_BEFORE * concreteness[is_just_before].max(initial=0)
        + _MOST_CONCRETE * concreteness.max(initial=0)
        + _LEAST_CONCRETE * max(concreteness.min(initial=0), _MOST_ABSTRACT)
        + _LENGTH * log(1 + max(len(neighbours), _FEWEST_WORDS))
    )


def cosines(vectors: Floats | Ints, other: Floats) -> Floats:
    """Of whole numbers, whose products are exact, so the result is the same on any machine."""
    vectors, other = vectors.astype(np.float64), other.astype(np.float64)
    return vectors @ other / np.sqrt(np.maximum(np.vecdot(vectors, vectors) * (other @ other), 1))
