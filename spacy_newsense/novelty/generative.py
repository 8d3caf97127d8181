"""The generative model: a mixture of naive Bayes models of the context, one for each known sense."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, mix
from ..counts import CountTable
from ..text.lexicon import Lexicon
from ..text.neighbours import LEFT, PARTNER, RIGHT
from .uses import CASE, ROWS, SPELLING, TOPICS

_VALUES = 1 << 16
# A kind of feature fills one column, or six if it is a bag over the context words.
_KINDS = {
    "left word": 1,
    "right word": 1,
    "partner": 1,
    "partner's class": 1,
    "words": PARTNER,
    "vector classes": PARTNER,
    "thesaurus classes": PARTNER,
    "spelling": 1,
}
EVIDENCE = (*_KINDS, "mixture")
_KIND_WIDTHS = list(_KINDS.values())
_KIND_STARTS = np.cumsum([0, *_KIND_WIDTHS[:-1]])
_FIRST_FEATURES = np.repeat(np.arange(len(_KINDS), dtype=np.int32), _KIND_WIDTHS) * _VALUES
FEATURES = len(_KINDS) * _VALUES
FIRST_SPELLING = FEATURES - _VALUES
THESAURUS_FEATURES = slice(FIRST_SPELLING - _VALUES, FIRST_SPELLING)
PARTNER_FEATURES = slice(2 * _VALUES, 4 * _VALUES)
RARE_SPELLING = 0.01  # All rarer spellings are equally surprising.
_SMOOTHING = 0.5
_UNTOLD_SHARE = 0.6  # A count that was not worth storing is most often a little below chance.
# The features repeat each other, so that their plain product would be far too sure of a sense.
_TEMPERATURE = 0.4


def features_of(lexicon: Lexicon, uses: Ints) -> Ints:
    """Each use's feature numbers: the nearest words, the partner, bags of words and classes, the spelling."""
    rows, vectors = uses[:, ROWS], lexicon.vectors
    partner = np.concatenate([rows[:, PARTNER:], vectors.fine_classes[rows[:, PARTNER:]]], axis=1)
    # A partner means something else under another particle.
    with_case = (partner > 0) * (partner ^ (uses[:, CASE, None] << 4))
    bags = [rows[:, :PARTNER], vectors.coarse_classes[rows[:, :PARTNER]], uses[:, TOPICS]]
    columns = [rows[:, LEFT, None], rows[:, RIGHT, None], with_case, *bags, uses[:, SPELLING, None]]
    return np.concatenate(columns, axis=1) + _FIRST_FEATURES


def is_present(features: Ints) -> Bools:
    return features & (_VALUES - 1) > 0


def pair_keys(senses: Ints, features: Ints) -> Keys:
    return mix(senses + 1, features, 0)


@dataclass(frozen=True)
class GenerativeModel:
    starts: Ints  # (words + 1,) Each word's known senses.
    sizes: Ints  # (senses,) The uses that were counted.
    pairs: CountTable  # One more than the count of a sense with a feature, where that is far from chance.
    features: Ints  # Those that occur at all.
    rates: Floats  # (features,) How often each occurs in a use of any word.
    spelling_logs: Floats  # (words,) The mean of log P(spelling | word) over the word's own uses.

    @cached_property
    def rate_of(self) -> Floats:
        rates = np.zeros(FEATURES, dtype=np.float32)
        rates[self.features] = self.rates
        return rates

    def evidence(self, lexicon: Lexicon, places: Ints, uses: Ints) -> Floats:
        """How much likelier each context is beside its word than beside any word. Shape (n, EVIDENCE).

        The last column is log Σ P(sense) Π P(feature | sense) / P(feature). The others are the logs of each
        kind of feature, for the senses that the use is likely to have. Smoothing towards the background
        makes a rare feature weigh nothing, so rare words are no evidence.
        """
        owners, senses = expand_ranges(self.starts[places], self.starts[places + 1])
        features, sizes = features_of(lexicon, uses)[owners], self.sizes[senses].astype(np.float32)
        stored = self.pairs.lookup(pair_keys(senses[:, None], features))
        expected = sizes[:, None] * self.rate_of[features]
        seen = np.where(stored > 0, stored - 1, expected * np.float32(_UNTOLD_SHARE))
        ratios = (seen + np.float32(_SMOOTHING)) / (expected + np.float32(_SMOOTHING))
        ratios[expected == 0] = 1  # A missing feature, or one that the prose never had.
        # A spelling has no background.
        ratios[:, -1] = np.minimum(np.maximum(seen[:, -1] / sizes, RARE_SPELLING), 1)
        logs = np.log(np.multiply.reduceat(ratios.astype(np.float64), _KIND_STARTS, axis=1))
        logs[:, -1] -= self.spelling_logs[places[owners]]
        firsts = owners.searchsorted(np.arange(len(places)))
        joint = sizes * np.exp(_TEMPERATURE * logs.sum(axis=1))
        totals = np.add.reduceat(joint, firsts)
        by_kind = np.add.reduceat(logs * (joint / totals[owners])[:, None], firsts)
        return np.column_stack([by_kind, np.log(totals / np.add.reduceat(sizes, firsts))])
