"""Weighs the clues of a use into the log-odds that it has a new sense."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Keys, mix
from .precedents import Precedents

# Inputs and weights are rounded to these steps. Their sums are then exact, and the same in any batch.
STEP = 2.0**-12
VECTOR_STEP = 2.0**-17
_MOST_DEVIATIONS = 4
_FADING = (-5.5, -2)  # Log-odds between which the sort of word comes to count.


class Clues(NamedTuple):
    """One row a use. `clues.py` names the columns."""

    words: Keys
    word: Floats  # The sort of word,
    word_vectors: Floats  # and its meaning and usual company, in whole numbers.
    context: Floats  # How the context fits the word's known uses, and its slang or field senses,
    context_vectors: Floats  # and what it is about.
    setting: Floats  # From 0 to 1: reasons to doubt any of that.


class Verdicts(NamedTuple):
    """Parts of the log-odds."""

    word: Floats
    context: Floats
    setting: Floats  # Never above 0.


def in_steps(values: Floats, step: float = STEP) -> Floats:
    return np.rint(values / step) * step


def standardised(values: Floats, means: Floats, deviations: Floats) -> Floats:
    return in_steps(
        np.minimum(np.maximum((values - means) / deviations, -_MOST_DEVIATIONS), _MOST_DEVIATIONS)
    )


@dataclass(frozen=True)
class Judge:
    """A logistic model with one small hidden layer, through which the word and the context interact."""

    means: Floats  # Of the columns of `Clues.word`, and then of `Clues.context`.
    deviations: Floats
    slopes: Floats
    hidden: Floats  # (those columns, units)
    hidden_biases: Floats
    hidden_slopes: Floats
    word_direction: Floats
    context_direction: Floats
    setting_slopes: Floats
    intercept: float
    agreement_slopes: Floats  # For the columns of `agreement`.
    precedents: Precedents
    precedent_slopes: Floats

    def weigh(self, clues: Clues) -> Verdicts:
        inputs = standardised(
            np.concatenate([clues.word, clues.context], axis=1), self.means, self.deviations
        )
        split = clues.word.shape[1]
        units = in_steps(np.tanh(inputs @ self.hidden + self.hidden_biases))
        context = inputs[:, split:] @ self.slopes[split:] + units @ self.hidden_slopes + self.intercept
        likeness = self.precedents.likeness(clues.words, clues.context_vectors)
        context += in_steps(likeness) @ self.precedent_slopes
        return Verdicts(
            inputs[:, :split] @ self.slopes[:split] + clues.word_vectors @ self.word_direction,
            context + clues.context_vectors @ self.context_direction,
            in_steps(clues.setting) @ self.setting_slopes,
        )

    def log_odds(self, verdicts: Verdicts, words: Keys, texts: Ints) -> Floats:
        """Takes every use of each word that its text has."""
        own = verdicts.word + verdicts.context
        agreed = (agreement(own, words, texts) * self.agreement_slopes).sum(axis=1)
        total = own + verdicts.setting + agreed
        # That a word gains senses easily is nothing against a use that is plainly ordinary.
        return (total - np.maximum(verdicts.word, 0) * np.interp(total, _FADING, (1, 0))).round(5)


def agreement(log_odds: Floats, words: Keys, texts: Ints) -> Floats:
    """What the word's other uses in the same text say. Shape (n,) -> (n, 2).

    The columns are how far their mean lies above this use's log-odds, and 1. Both count by half for one
    other use, and never for more than two thirds, so that a long text cannot drown a single new use.
    """
    _, groups, sizes = np.unique(mix(words, texts), return_inverse=True, return_counts=True)
    others = sizes[groups] - 1
    gaps = (np.bincount(groups, log_odds)[groups] - log_odds) / np.maximum(others, 1) - log_odds
    weights = np.minimum(others / (others + 1), 2 / 3)
    return np.column_stack([weights * gaps, weights])
