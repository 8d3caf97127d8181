"""The generative model: how much likelier a context is beside this word than beside any word."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, mix
from ..counts import CountTable
from ..text.lexicon import Lexicon
from .uses import CASE, LEFT, PARTNER, RIGHT, ROWS, SPELLING, TOPICS

_VALUES = 1 << 16
# A kind of feature fills one column, or six if it is a bag over the context words.
_KIND_WIDTHS = [1, 1, 1, 1, PARTNER, PARTNER, PARTNER, 1]
_KIND_STARTS = np.cumsum([0, *_KIND_WIDTHS[:-1]])
KINDS = len(_KIND_WIDTHS)
_FIRST_FEATURES = np.repeat(np.arange(KINDS, dtype=np.int32), _KIND_WIDTHS) * _VALUES
FEATURES = KINDS * _VALUES
FIRST_SPELLING = FEATURES - _VALUES
TOPIC_FEATURES = slice(FIRST_SPELLING - _VALUES, FIRST_SPELLING)
RARE_SPELLING = 0.01  # All rarer spellings are equally surprising.
_SMOOTHING = 0.5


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


def pair_keys(words: Keys, features: Ints) -> Keys:
    return mix(words, features)


@dataclass(frozen=True)
class GenerativeModel:
    pairs: CountTable  # Of a word and a feature, in the word's known uses.
    features: Ints  # Those that occur at all.
    rates: Floats  # (features,) How often each occurs in a use of any word.

    @cached_property
    def rate_of(self) -> Floats:
        rates = np.zeros(FEATURES, dtype=np.float32)
        rates[self.features] = self.rates
        return rates

    def evidence(self, lexicon: Lexicon, words: Keys, sizes: Ints, uses: Ints) -> Floats:
        """log P(features | word) - log P(features), by kind. `sizes` counts the known uses. Shape (n, KINDS).

        Smoothing towards the background makes a rare feature weigh nothing, so rare words are no evidence.
        The last kind is log P(spelling | word), which has no background.
        """
        features = features_of(lexicon, uses)
        seen = self.pairs.lookup(pair_keys(words[:, None], features)).astype(np.float64)
        expected = sizes[:, None] * self.rate_of[features].astype(np.float64)
        ratios = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING)) * is_present(features)
        ratios[:, -1] = np.log(np.minimum(np.maximum(seen[:, -1] / sizes, RARE_SPELLING), 1))
        return np.add.reduceat(ratios, _KIND_STARTS, axis=1)
