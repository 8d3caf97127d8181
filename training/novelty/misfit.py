"""Learns to weigh what the two models measure, with no labels.

A word put into another word's context is, in effect, a new sense. Both classes have the same contexts,
so a sentence's length, genre and rare words cannot tell them apart.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from spacy_newsense.arrays import Floats, Ints, Keys, find, mix
from spacy_newsense.novelty.reference import MEASURES, Comparer, Reference
from spacy_newsense.novelty.uses import AFTER, BEFORE, SPELLING, describe_uses
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon

_COMMON = 150
_USES_AT_ONCE = 512
# The share of swaps from any text, not the word's own. Slang and jargon mostly change the topic.
_FROM_ELSEWHERE = 0.6
# Swaps only resemble new senses, so the fit is held well short of their every detail.
_PENALTY = 0.02
# A swap cannot show what an unusual spelling is worth. This was chosen on the hidden senses' tuning half.
_SPELLING_SLOPE = -0.25


class Swaps(NamedTuple):
    """Uses in running text that the model has not learnt from."""

    words: Keys
    uses: Ints
    swapped: Ints  # For each use, one of another word in the same source and in like grammar.

    @classmethod
    def of(cls, contexts: Contexts, random: np.random.Generator) -> "Swaps":
        positions = contexts.targets
        words, tags = contexts.word[positions], contexts.tag[positions]
        uses, donors = describe_uses(contexts, positions), np.roll(np.arange(len(words)), 1)
        # A real new sense mostly keeps the word's grammar, so most swaps keep the tokens beside it.
        after = mix(tags, uses[:, AFTER])
        for likeness, share in ((tags, 1.0), (after, 0.8), (mix(after, uses[:, BEFORE]), 0.7)):
            others = _alike(likeness, random)
            fits = (likeness[others] == likeness) & (words[others] != words)
            fits &= random.random(len(words)) < share
            donors[fits] = others[fits]
        return cls(words, uses, uses[donors])


def with_weights(
    reference: Reference, lexicon: Lexicon, held_out: Iterable[Contexts], seed: int
) -> Reference:
    random = np.random.default_rng(seed)
    swaps = Swaps(*map(np.concatenate, zip(*(Swaps.of(each, random) for each in held_out), strict=True)))
    places = find(reference.known.words, swaps.words)
    # Otherwise the few commonest words would decide the weights.
    chance = np.sqrt(_COMMON / reference.known.frequencies[places])
    chosen = (places >= 0) & (random.random(len(places)) < chance)
    elsewhere = swaps.uses[_alike(mix(swaps.uses[:, BEFORE], swaps.uses[:, AFTER]), random)]
    swapped = np.where(random.random((len(places), 1)) < _FROM_ELSEWHERE, elsewhere, swaps.swapped)
    swapped[:, SPELLING] = swaps.uses[:, SPELLING]
    uses = np.concatenate([swaps.uses[chosen], swapped[chosen]])
    measures = measures_of(reference.comparer(lexicon), np.tile(places[chosen], 2), uses)
    scaler = StandardScaler().fit(measures)
    fitted = LogisticRegression(C=1 / (_PENALTY * len(uses)), max_iter=500)
    fitted.fit(scaler.transform(measures), np.repeat([0, 1], chosen.sum()))
    slopes = fitted.coef_[0] / scaler.scale_
    slopes[MEASURES.index("spelling")] = _SPELLING_SLOPE
    # The classes are of one size, so the mean use has even odds, and no intercept is needed.
    return replace(reference, means=scaler.mean_, slopes=slopes)


def measures_of(comparer: Comparer, places: Ints, uses: Ints) -> Floats:
    """Shape (n, MEASURES), for any number of uses in any order."""
    measures, order = np.empty((len(places), len(MEASURES))), places.argsort(kind="stable")
    for start in range(0, len(order), _USES_AT_ONCE):
        some = order[start : start + _USES_AT_ONCE]
        measures[some] = comparer.compare(places[some], uses[some]).measures
    return measures


def _alike(likeness: Keys, random: np.random.Generator) -> Ints:
    """For each use, a random other one with the same key, unless it is the first of its key."""
    order = np.lexsort((random.random(len(likeness)), likeness))
    return np.roll(order, 1)[order.argsort()]
