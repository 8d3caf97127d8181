"""Headings, names, compounds and the like, in which a word looks odd without having a new sense."""

import numpy as np

from ..arrays import Bools, Ints
from ..text.context import Contexts, Trait
from .shapes import Shape

# A token's traits stand above its shapes, so that one test can ask for both.
_TRAIT_SHIFT = 32


def _traits(traits: Trait) -> int:
    return traits.value << _TRAIT_SHIFT


_NOUN, _VERB, _NAME = _traits(Trait.NOUN), _traits(Trait.VERB), _traits(Trait.NAME)
_JAPANESE, _TOPICAL = _traits(Trait.JAPANESE), _traits(Trait.TOPICAL)
_ANY, _BEFORE, _AFTER = 0, 0, 1
# Each name's cases: all that the word has, the side, and all that its neighbour there has and lacks.
_BESIDE: dict[str, list[tuple[int, int, int, int]]] = {
    # 昨日 in 昨日サーバーが落ちた is no part of the noun after it.
    "after a noun": [(_NOUN, _BEFORE, _NOUN | _JAPANESE, Shape.ADVERBIAL), (_ANY, _BEFORE, Shape.PREFIX, 0)],
    "before a noun": [(_NOUN, _AFTER, _NOUN | _JAPANESE, 0)],
    "before a suffix": [(_ANY, _AFTER, Shape.SUFFIX, 0)],
    "beside a name": [(_NOUN, side, _NAME | _JAPANESE, 0) for side in (_BEFORE, _AFTER)],
    "in a run of katakana": [(Shape.KATAKANA, side, Shape.KATAKANA, 0) for side in (_BEFORE, _AFTER)],
    "in a run of kanji": [(Shape.ONE_KANJI, side, Shape.ONE_KANJI, 0) for side in (_BEFORE, _AFTER)],
    "in a compound verb": [(_VERB, side, _VERB | _TOPICAL, 0) for side in (_BEFORE, _AFTER)],
    "beside a number": [(_NOUN, side, _traits(Trait.NUMBER), 0) for side in (_BEFORE, _AFTER)],
    "an auxiliary": [(Shape.MAY_BE_AUXILIARY, _BEFORE, Shape.TE, 0)],
    "a scrap": [(Shape.SCRAP, _BEFORE, _ANY, 0)],
    "beside a scrap": [(_ANY, side, Shape.SCRAP | _TOPICAL, Shape.ADVERBIAL) for side in (_BEFORE, _AFTER)],
    "in a list": [(_NOUN, side, Shape.LIST_MARK, 0) for side in (_BEFORE, _AFTER)],
    "before a bracket": [(_NOUN, _AFTER, Shape.OPENS, 0), (_NOUN, _AFTER, Shape.CLOSES, 0)],
    "after a bracket": [(_ANY, _BEFORE, Shape.OPENS, 0)],
    "after a Latin word": [(_NOUN, _BEFORE, Shape.LATIN, 0)],
    "before a Latin word": [(_NOUN, _AFTER, Shape.LATIN, 0)],
}
_OWN, _SIDES, _HAS, _LACKS = np.array([case for cases in _BESIDE.values() for case in cases], np.int64).T
_FIRST_CASES = np.cumsum([0, *map(len, _BESIDE.values())])[:-1]
_OFFSETS = np.array([-1, 1])
SETTINGS = (*_BESIDE, "no full stop", "no predicate", "no particle", "in a title")


def settings_of(contexts: Contexts, shapes: Ints, positions: Ints) -> Bools:
    """Shape (n, SETTINGS). `shapes` has a value for every position."""
    facts = contexts.traits.astype(np.int64) << _TRAIT_SHIFT | shapes
    others = facts[contexts.beside(positions[:, None], _OFFSETS)][:, _SIDES]
    cases = (facts[positions, None] & _OWN == _OWN) & (others & (_HAS | _LACKS) == _HAS)
    sentence = contexts.sentence[positions]
    firsts = contexts.sentence.searchsorted(np.arange(contexts.sentence[-1] + 1))
    held = np.bitwise_or.reduceat(facts, firsts)[sentence]
    lasts = contexts.has(Trait.SENTENCE_END).nonzero()[0][sentence]
    # The last mark of a title before the word opens one, in the same sentence.
    marks = np.maximum.accumulate(np.arange(len(shapes)) * (shapes & Shape.TITLE_MARK.value > 0))[positions]
    return np.column_stack(
        [
            np.logical_or.reduceat(cases, _FIRST_CASES, axis=1),
            ~contexts.has(Trait.SYMBOL)[lasts],
            held & Shape.CONJUGATED.value == 0,
            held & _traits(Trait.PARTICLE) == 0,
            (shapes[marks] & Shape.OPENS.value > 0) & (marks >= firsts[sentence]),
        ]
    )
