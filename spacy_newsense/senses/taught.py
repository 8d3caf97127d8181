"""Senses that a user has taught by labelled examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Keys, expand_ranges
from ..novelty.encoder import LENGTH
from ..text.phrases import Phrases

# A few examples share their style more than their sense, so the view with the grammar counts less.
_VIEW_WEIGHTS = np.array([1.0, 0.4]) / LENGTH


def inputs_of(views: Floats) -> Floats:
    """Shape (VIEWS, n, DIMENSIONS) -> (n, VIEWS * DIMENSIONS)."""
    return np.concatenate(list(views * _VIEW_WEIGHTS[:, None, None]), axis=1)


@dataclass(frozen=True)
class TaughtSenses:
    """For each word, a logistic model of its labels against the uses that were known before."""

    words: Keys  # (words,) Sorted.
    names: list[str]  # (words,) Normalised forms, or the text of a word of several tokens.
    starts: Ints  # (words + 1,) Each word's senses.
    labels: list[str]  # (senses,)
    slopes: Floats  # (senses, inputs) The earlier uses have a logit of 0.
    intercepts: Floats  # (senses,)
    # The examples, without their text, so that later labels can be learnt together with them.
    example_senses: Ints
    example_uses: Ints

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.names)

    def probabilities(self, places: Ints, views: Floats) -> tuple[Ints, Ints, Floats]:
        """Every sense of each use's word, as (use, sense, probability). `places` index `words`."""
        uses, senses = expand_ranges(self.starts[places], self.starts[places + 1])
        odds = np.exp((inputs_of(views)[uses] * self.slopes[senses]).sum(axis=1) + self.intercepts[senses])
        return uses, senses, (odds / (1 + np.bincount(uses, odds))[uses]).round(6)
