"""Chooses each use's sense: its share, weighed with how like the use is to the sense's labelled uses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, highest, is_new, log_sums
from ..entries.units import Candidates
from .encoder import UseEncoder
from .inventory import Inventory, Options, Register
from .keys import is_listed
from .labelled import Comparison, LabelledUses
from .uses import FEATURES

CEILING = 0.99  # The chance that a word has any of its listed senses.
_HALF, _UNLIKELY = np.log([0.5, 0.021])
RAREST = 2e-5  # The least rate of a feature.


class SenseFeatures(NamedTuple):
    """What the weights know of each sense that a use can have. Every field has shape (options,)."""

    entry_prior: Floats  # By the spelling, the reading and the tag, where no share is written.
    entry_prior_beside_share: Floats
    entry_share: Floats
    is_likeliest_entry: Bools
    is_unlikely_entry: Bools  # The finder keeps it only because it is spelt so.
    share: Floats  # The sense's share of its entry.
    guessed_share: Floats  # The same again, where no sense of the use has written sentences.
    likeness: Floats
    supported_likeness: Floats  # A centre of many uses is surer than one of glosses.
    deviation: Floats
    nearest: Floats
    support: Floats
    same_words: Floats  # The generative model's ratios.
    same_partner: Floats
    same_classes: Floats
    same_grammar: Floats
    same_surface: Floats
    is_unwritten: Bools  # It has no written sentence: it is obscure, or its word is rare.
    is_marked: Bools
    is_offensive: Bools


class Choices(NamedTuple):
    options: Options
    comparison: Comparison
    probabilities: Floats  # (options,) They add up to 1 for each use.
    totals: Floats  # (uses,) The log of the sum of each use's odds, before they were made to add up.

    def best(self, inventory: Inventory) -> tuple[Ints, Floats]:
        """The key of each use's likeliest listed sense and the chance that it is right, or else 0 and 0."""
        keys, uses = inventory.keys[self.options.sense], self.options.use
        listed = np.where(~is_listed(keys), -1, self.probabilities)
        tied = (listed == highest(listed, uses, len(self.totals))[uses]).nonzero()[0]
        winners = tied[is_new(uses[tied])]
        best, confidences = np.zeros(len(self.totals), dtype=int), np.zeros(len(self.totals))
        best[uses[winners]], confidences[uses[winners]] = keys[winners], self.probabilities[winners]
        return best, (confidences * CEILING).round(6)

    def chance(self, chosen: Bools | Floats) -> Floats:
        """Of each use having one of some options, which may count in part."""
        return np.bincount(self.options.use, self.probabilities * chosen, len(self.totals)).astype(float)


@dataclass(frozen=True)
class SenseModel:
    inventory: Inventory
    encoder: UseEncoder
    labelled: LabelledUses  # Number 0 is empty, and then come the inventory's DESCRIBED senses.
    common_features: Ints
    common_rates: Floats  # How often a use of any word has each of those.
    weights: Floats  # Of `SenseFeatures`.

    @cached_property
    def rates(self) -> Floats:
        rates = np.full(FEATURES, RAREST)
        rates[self.common_features] = np.maximum(self.common_rates, RAREST)
        return rates

    def choose(self, vectors: Floats, features: Ints, candidates: Candidates, spellings: Keys) -> Choices:
        """For some encoded uses."""
        options = self.inventory.options(candidates, spellings)
        comparison = self.compare(vectors, features, options)
        scores = self.weigh(self.features(options, comparison))
        totals = log_sums(scores, options.use, len(vectors))
        return Choices(options, comparison, np.exp(scores - totals[options.use]), totals)

    def weigh(self, features: SenseFeatures) -> Floats:
        """Column by column, since a matrix product's sums would depend on the batch."""
        return sum(map(np.multiply, self.weights, features), np.zeros(len(features.likeness)))

    def compare(self, vectors: Floats, features: Ints, options: Options) -> Comparison:
        senses = self.inventory.described[options.sense]
        return self.labelled.compare(vectors, features, senses, self.rates, options.use)

    def features(self, options: Options, comparison: Comparison) -> SenseFeatures:
        inventory, has_share = self.inventory, options.entry_share < 0
        is_unwritten = ~inventory.are(Register.WRITTEN, options.sense) & (options.sense >= 0)
        words, partner, classes, grammar, surface = comparison.ratios.T
        return SenseFeatures(
            entry_prior=options.entry_prior * ~has_share,
            entry_prior_beside_share=options.entry_prior * has_share,
            entry_share=options.entry_share,
            is_likeliest_entry=options.entry_prior > _HALF,
            is_unlikely_entry=(options.entry_prior < _UNLIKELY) & ~has_share,
            share=options.share,
            guessed_share=options.share * (np.bincount(options.use, ~is_unwritten)[options.use] == 0),
            likeness=comparison.likeness,
            supported_likeness=comparison.likeness * comparison.support,
            deviation=comparison.deviation.clip(-3, 5),
            nearest=comparison.nearest,
            support=comparison.support,
            same_words=words,
            same_partner=partner,
            same_classes=classes,
            same_grammar=grammar,
            same_surface=surface,
            is_unwritten=is_unwritten,
            is_marked=inventory.are(Register.MARKED, options.sense),
            is_offensive=inventory.are(Register.OFFENSIVE, options.sense),
        )
