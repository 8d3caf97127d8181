"""Joins a model's general knowledge with what a user's corpus and labels have added."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..model import Model
from ..novelty.known import ENOUGH_USES
from ..novelty.score import Scores
from ..novelty.uses import describe_uses
from ..text.context import Contexts

_FAMILIAR = 10.0  # The log-odds that a use loses if its whole context is usual in the corpus.


class RankedSense(NamedTuple):
    sense: str
    gloss: str
    probability: float


Taught = dict[int, dict[str, float]]  # The probability of each of a user's labels, by position.


def taught_senses(model: Model, contexts: Contexts, positions: Ints) -> Taught:
    return model.taught.probabilities(contexts, positions) if model.taught else {}


def rank_senses(
    model: Model, contexts: Contexts, position: int, taught: dict[str, float]
) -> list[RankedSense]:
    """The dictionary's senses and the user's, with the one that the word gets first."""
    senses, rest = model.field_senses, 1 - sum(taught.values())
    listed = {
        senses.labels[sense]: (senses.glosses[sense], p) for sense, p in senses.ranked(contexts, position)
    }
    ranked = []
    for label in listed | taught:
        gloss, probability = listed.get(label, (label, 0.0))
        ranked.append(RankedSense(label, gloss, round(probability * rest + taught.get(label, 0.0), 6)))
    # Otherwise a user's label would beat several dictionary senses that are likelier together.
    favoured = taught if rest <= 0.5 else listed
    return sorted(ranked, key=lambda each: (each.sense not in favoured, -each.probability))


def measure(
    model: Model,
    contexts: Contexts,
    positions: Ints,
    taught: Taught,
    describe: Callable[[Contexts, Ints], Ints] = describe_uses,
) -> Scores:
    """A use is as ordinary as the corpus, or the taught sense, that knows it best makes it."""
    measures = model.novelty.measure(contexts, positions, describe)
    if corpus := model.corpus:
        knows_alone = np.isnan(measures.log_odds) & (corpus.uses_of(contexts.word[positions]) >= ENOUGH_USES)
        for values in (measures.log_odds, measures.lof, measures.generative):
            values[knows_alone] = 0
        measures.log_odds[:] -= _FAMILIAR * corpus.familiarity(contexts, positions) ** 2
        measures.score[:] = model.novelty.score_of(measures.log_odds)
    if taught:
        share = np.array([sum(taught.get(position, {}).values()) for position in positions.tolist()])
        fits = share >= 0.5
        odds_against = np.log(np.maximum(1 / share[fits] - 1, 1e-6))
        measures.log_odds[fits] = np.minimum(measures.log_odds[fits], odds_against)
        measures.score[fits] = model.novelty.score_of(measures.log_odds[fits])
    return measures
