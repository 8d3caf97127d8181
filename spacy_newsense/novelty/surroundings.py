"""What the other models and the sentence say of some uses, worked out once for them all."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..senses.classifier import Choices, SenseModel
from ..senses.inventory import Mark
from ..text.context import Contexts, Trait
from .setting import SETTINGS, settings_of
from .shapes import shapes_of

NEW_MARKS = Mark.SLANG | Mark.FIELD | Mark.COLLOQUIAL
DOUBTS = (*SETTINGS, "in an expression", "near a typo", "beside an unknown word")
_NEAR = np.array([-1, 0, 1])
_NO_FIT = -3.0
_NO_ERROR = -30  # Log-odds.


class Surroundings(NamedTuple):
    """One row a use. `clues.py` names the dictionary's columns."""

    shapes: Ints  # (n, 3) Of the token before, the word and the token after.
    of_word: Floats  # (n, 5) What senses the dictionary has,
    of_context: Floats  # (n, 5) and how they fit.
    first_senses: Floats  # The vector of the word's first sense, which is mostly the literal one.
    paragraphs: Floats  # What the paragraph is about, as a word vector.
    setting: Floats  # (n, DOUBTS)

    def select(self, chosen: Ints) -> "Surroundings":
        return Surroundings._make(each[chosen] for each in self)

    @classmethod
    def of(
        cls, contexts: Contexts, positions: Ints, senses: SenseModel, choices: Choices, in_expression: Bools
    ) -> "Surroundings":
        """`choices` are those of `positions`, and `in_expression` has a value for every position."""
        shapes, expectations = shapes_of(contexts.tokens), contexts.expectations
        near = contexts.beside(positions[:, None], _NEAR)
        is_unknown = (expectations.band == 0) & contexts.has(Trait.JAPANESE)
        errors = np.where(near > 0, expectations.error[near], _NO_ERROR).max(axis=1).astype(float)
        setting = np.column_stack(
            [
                settings_of(contexts, shapes, positions),
                in_expression[positions],
                1 / (1 + np.exp(-errors)),
                is_unknown[near[:, ::2]].any(axis=1),
            ]
        )
        paragraphs = senses.topics(contexts, positions)
        of_word, of_context = np.zeros((2, len(positions), 5))
        first_senses = np.zeros_like(paragraphs)
        of_context[:, 1:3] = _NO_FIT
        if len(choices.uses):
            listed, firsts, counts = np.unique(choices.uses, return_index=True, return_counts=True)
            marks = senses.marks[choices.senses]
            of_word[listed], of_context[listed] = _from_dictionary(choices, marks, firsts, counts)
            first_senses[listed] = senses.vectors_of(choices.senses[firsts])
        return cls(shapes[near], of_word, of_context, first_senses, paragraphs, setting)


def _from_dictionary(choices: Choices, marks: Ints, firsts: Ints, counts: Ints) -> tuple[Floats, Floats]:
    is_marked, all_marks = marks & NEW_MARKS.value > 0, np.bitwise_or.reduceat(marks, firsts)
    # A word that is slang or jargon in all its senses has no other to depart from.
    has_plain = ~np.logical_and.reduceat(is_marked, firsts)
    is_marked &= has_plain.repeat(counts)
    of_word = [
        np.log(counts),
        np.ones(len(counts)),
        has_plain & (all_marks & (Mark.SLANG | Mark.COLLOQUIAL).value > 0),
        has_plain & (all_marks & Mark.FIELD.value > 0),
        ~has_plain & (all_marks & Mark.SLANG.value > 0),
    ]
    of_context = [
        np.sqrt(np.add.reduceat(choices.probabilities * is_marked, firsts)),
        np.maximum.reduceat(np.where(is_marked, choices.fits, _NO_FIT), firsts),
        np.maximum.reduceat(np.where(is_marked, _NO_FIT, choices.fits), firsts),
        choices.probabilities[firsts],
        choices.fits[firsts],
    ]
    return np.column_stack(of_word), np.column_stack(of_context)
