"""Headings, names, compounds and the like, in which a word looks odd without having a new sense."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..text.context import Contexts, Trait
from .shapes import Shape


class Setting(NamedTuple):
    in_listed_compound: Bools  # Or in an expression, of JMdict's.
    after_noun: Bools
    before_noun: Bools
    beside_affix: Bools
    beside_name: Bools  # Or beside a word that the corpora lack.
    in_same_script: Bools  # Katakana beside katakana, or a lone kanji beside another.
    in_compound_verb: Bools
    beside_number: Bools
    is_auxiliary: Bools
    is_scrap: Bools  # Or beside one.
    beside_bracket: Bools
    beside_latin: Bools
    in_title: Bools
    without_predicate: Bools  # Its sentence has none.
    without_particle: Bools
    has_case: Bools  # It stands before or after が or を.


def setting_of(contexts: Contexts, shapes: Ints, first: Ints, last: Ints, in_compound: Bools) -> Setting:
    """Of the words from each `first` position to its `last`. `shapes` has a value for every position."""
    before, after = contexts.beside(first, -1), contexts.beside(last, 1)

    def having(shape: Shape) -> Bools:
        return shapes & shape.value > 0

    def beside(chosen: Bools) -> Bools:
        return chosen[before] | chosen[after]

    def in_sentence(chosen: Bools) -> Bools:
        return (np.bincount(contexts.sentence, chosen) > 0)[contexts.sentence[first]]

    is_japanese, is_topical = contexts.has(Trait.JAPANESE), contexts.has(Trait.TOPICAL)
    # 昨日 in 昨日サーバーが落ちた is no part of the noun after it.
    is_noun, is_adverbial = contexts.has(Trait.NOUN) & is_japanese, having(Shape.ADVERBIAL)
    is_verb, is_scrap = contexts.has(Trait.VERB), having(Shape.SCRAP)
    is_katakana, is_one_kanji = having(Shape.KATAKANA), having(Shape.ONE_KANJI)
    marks = np.maximum.accumulate(np.arange(len(shapes)) * having(Shape.TITLE_MARK))[first]
    return Setting(
        in_listed_compound=in_compound,
        after_noun=is_noun[first] & is_noun[before] & ~is_adverbial[before],
        before_noun=is_noun[last] & is_noun[after],
        beside_affix=having(Shape.PREFIX)[before] | having(Shape.SUFFIX)[after],
        beside_name=beside(is_japanese & (contexts.has(Trait.NAME) | (contexts.expectations.band == 0))),
        in_same_script=(is_katakana[first] & beside(is_katakana))
        | (is_one_kanji[first] & beside(is_one_kanji)),
        in_compound_verb=is_verb[last] & beside(is_verb & is_topical),
        beside_number=is_noun[first] & beside(contexts.has(Trait.NUMBER)),
        is_auxiliary=having(Shape.MAY_BE_AUXILIARY)[first] & having(Shape.TE)[before],
        is_scrap=is_scrap[last] | beside(is_scrap & is_topical & ~is_adverbial),
        beside_bracket=having(Shape.OPENS)[before]
        | (is_noun[last] & having(Shape.OPENS | Shape.CLOSES)[after]),
        beside_latin=is_noun[first] & beside(having(Shape.LATIN)),
        in_title=having(Shape.OPENS)[marks] & (contexts.sentence[marks] == contexts.sentence[first]),
        without_predicate=~in_sentence(having(Shape.CONJUGATED)),
        without_particle=~in_sentence(contexts.has(Trait.PARTICLE)),
        has_case=beside(having(Shape.CASE)),
    )
