"""Learns to weigh the two models' evidence, with no labels, and calibrates the result.

A word put into another word's context is, in effect, a new sense. Both classes have the same contexts,
so a sentence's length, genre and rare words cannot tell them apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from spacy_newsense.arrays import Floats, Ints, Keys, find, mix
from spacy_newsense.novelty.score import NoveltyModel, Weights, reliability
from spacy_newsense.novelty.set_phrases import trust
from spacy_newsense.novelty.uses import AFTER, BEFORE, describe_uses
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon

_QUANTILES = 1001
_COMMON = 150
# The share of swaps from any text, not the word's own. Slang and jargon mostly change the topic.
_FROM_ELSEWHERE = 0.7
# Swaps only resemble new senses, so the fit is held well short of their every detail.
_PENALTY = 0.04
# A swap cannot show what an unusual spelling is worth. This was chosen on the hidden senses' tuning half.
_SPELLING_SLOPE = -0.25


@dataclass(frozen=True)
class HeldOut:
    """Uses in running text that the model has not learnt from."""

    words: Keys
    uses: Ints
    swapped: Ints  # For each use, one of another word in the same text and in like grammar.
    trusted: Floats

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, idioms: Keys, random: np.random.Generator) -> "HeldOut":
        words, uses, tags = (
            contexts.word[positions],
            describe_uses(contexts, positions),
            contexts.tag[positions],
        )
        donors = np.roll(np.arange(len(words)), 1)
        # A real new sense mostly keeps the word's grammar, so most swaps keep the tokens beside it.
        after = mix(tags, uses[:, AFTER])
        for likeness, share in ((tags, 1.0), (after, 0.7), (mix(after, uses[:, BEFORE]), 0.5)):
            others = _alike(likeness, random)
            fits = (
                (likeness[others] == likeness)
                & (words[others] != words)
                & (random.random(len(words)) < share)
            )
            donors[fits] = others[fits]
        return cls(words, uses, uses[donors], trust(contexts, positions, idioms))

    @classmethod
    def join(cls, parts: Sequence["HeldOut"]) -> "HeldOut":
        return cls(
            *(np.concatenate(arrays) for arrays in zip(*(vars(part).values() for part in parts), strict=True))
        )


def _alike(likeness: Keys, random: np.random.Generator) -> Ints:
    """For each use, a random other one with the same key, unless it is the first of its key."""
    order = np.lexsort((random.random(len(likeness)), likeness))
    return np.roll(order, 1)[order.argsort()]


def learn_weights(model: NoveltyModel, lexicon: Lexicon, held_out: HeldOut, seed: int) -> NoveltyModel:
    """The model with new weights. It still needs `calibrate`."""
    places = find(model.known.words, held_out.words)
    # Otherwise the few commonest words would decide the weights.
    chance = np.sqrt(_COMMON / model.known.frequencies[places])
    random = np.random.default_rng(seed)
    chosen = (places >= 0) & (random.random(len(places)) < chance)
    elsewhere = held_out.uses[_alike(mix(held_out.uses[:, BEFORE], held_out.uses[:, AFTER]), random)]
    swapped = np.where(random.random((len(places), 1)) < _FROM_ELSEWHERE, elsewhere, held_out.swapped)
    uses = np.concatenate([held_out.uses[chosen], swapped[chosen]])
    evidence = model.general(lexicon).of(np.tile(places[chosen], 2), uses)[:, :-1]
    scaler = StandardScaler().fit(evidence)
    fitted = LogisticRegression(C=1 / (_PENALTY * len(uses)), max_iter=500)
    fitted.fit(scaler.transform(evidence), np.repeat([0, 1], chosen.sum()))
    slopes = np.append(fitted.coef_[0] / scaler.scale_, _SPELLING_SLOPE)
    weights = Weights(np.append(scaler.mean_, 0), slopes, float(fitted.intercept_[0]), np.zeros(1))
    return replace(model, weights=weights)


def calibrate(model: NoveltyModel, lexicon: Lexicon, held_out: HeldOut) -> NoveltyModel:
    """The model whose score is the share of these uses that look less unusual."""
    places = find(model.known.words, held_out.words)
    known = places >= 0
    evidence = model.general(lexicon).of(places[known], held_out.uses[known])
    trusted = held_out.trusted[known] * reliability(model.known, places[known])
    log_odds = model.weigh(evidence, lambda odd: trusted[odd]).log_odds
    quantiles = np.quantile(log_odds, np.linspace(0, 1, _QUANTILES))
    return replace(model, weights=replace(model.weights, quantiles=quantiles))
