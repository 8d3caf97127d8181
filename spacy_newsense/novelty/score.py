"""The new-sense score: the judge's log-odds, or else an odd context's rank, as a share of ordinary uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..text.context import Contexts, Trait
from .clues import Hints
from .judge import Clues, Judge, Verdicts
from .known import KnownUses
from .reference import Comparer, Comparison, Reference
from .surroundings import Surroundings
from .uses import describe_uses

SCORE_DIGITS = 6
_USES_AT_ONCE = 512  # So many fit the processor's cache.
# Misfits, and the log-odds that they rank with. Chosen on the hidden senses' tuning half.
_MISFITS, _RANKS = (-5, 2, 3, 6), (-16, -2.5, -1.2, -0.3)


class Scores(NamedTuple):
    """One value a use, NaN where the word is not known. Higher is likelier to be a new sense."""

    score: Floats  # The share of ordinary uses with a lower `rank_of`.
    log_odds: Floats  # The judge's.
    lof: Floats  # Each model's share of the log-odds that the context is another word's.
    generative: Floats
    word: Floats  # What the sort of word adds to `log_odds`,
    setting: Floats  # and what a heading, a name, a compound, an expression or a typo takes away.


class Batch(NamedTuple):
    indices: Ints  # Into the positions.
    compared: Comparison
    clues: Clues


def rank_of(log_odds: Floats, misfit: Floats, setting: Floats) -> Floats:
    """The judge knows only slang and jargon. Any other odd context ranks below those, but above the rest."""
    return np.maximum(log_odds, np.interp(misfit, _MISFITS, _RANKS) + setting)


def clues_in_batches(
    comparer: Comparer, hints: Hints, contexts: Contexts, positions: Ints, around: Surroundings
) -> Iterator[Batch]:
    """Leaves out names, numerals, and words that have no known uses, no vector and no glosses."""
    reference = comparer.reference
    places, is_borrowed = reference.places_of(contexts, positions)
    is_word = contexts.traits[positions] & (Trait.CONTENT | Trait.NAME).value == Trait.CONTENT.value
    scored = (is_word & (places >= 0)).nonzero()[0]
    order = scored[places[scored].argsort(kind="stable")]
    uses = describe_uses(contexts, positions[order])
    frequencies = reference.known.frequencies[places] * ~is_borrowed
    rows = reference.glossed.rows_at(contexts, positions)
    for start in range(0, len(order), _USES_AT_ONCE):
        some = order[start : start + _USES_AT_ONCE]
        compared = comparer.compare(places[some], uses[start : start + _USES_AT_ONCE], is_borrowed[some])
        clues = hints.clues(
            contexts, positions[some], rows[some], frequencies[some], compared, around.select(some)
        )
        yield Batch(some, compared, clues)


@dataclass(frozen=True)
class NoveltyModel:
    reference: Reference
    hints: Hints
    judge: Judge
    quantiles: Floats  # The ranks of ordinary uses, on the scale of the log-odds,
    shares: Floats  # and the share of them below each.

    @property
    def known(self) -> KnownUses:
        return self.reference.known

    def measure(self, contexts: Contexts, positions: Ints, around: Surroundings) -> Scores:
        """With a word, `positions` should hold all its uses in the text, since they bear on each other."""
        values = np.full((len(Scores._fields), len(positions)), np.nan)
        scores, context = Scores(*values), np.empty(len(positions))
        comparer = self.reference.comparer(contexts.lexicon)
        for some, compared, clues in clues_in_batches(comparer, self.hints, contexts, positions, around):
            scores.lof[some], scores.generative[some] = compared.lof, compared.generative
            scores.word[some], context[some], scores.setting[some] = self.judge.weigh(clues)
        scored = (~np.isnan(scores.word)).nonzero()[0]
        verdicts = Verdicts(scores.word[scored], context[scored], scores.setting[scored])
        words, texts = contexts.word[positions[scored]], contexts.tokens.text_of(positions[scored])
        scores.log_odds[scored] = self.judge.log_odds(verdicts, words, texts)
        scores.score[:] = self.score_of(
            rank_of(scores.log_odds, scores.lof + scores.generative, scores.setting)
        )
        return scores

    def log_odds_at(self, scores: Floats | float) -> Floats:
        return np.asarray(np.interp(scores, self.shares, self.quantiles))

    def score_of(self, log_odds: Floats) -> Floats:
        return np.interp(log_odds, self.quantiles, self.shares).round(SCORE_DIGITS)
