"""Joins a model's general knowledge with what a user's corpus and labels have added."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..expressions import covered
from ..model import Model
from ..novelty.known import ENOUGH_USES
from ..novelty.score import SCORE_DIGITS, Scores
from ..novelty.surroundings import Surroundings
from ..senses.classifier import Choices
from ..text.context import Contexts
from ..text.corpus_statistics import familiarity_as_terms

_FAMILIAR = 16.0  # The log-odds that a use loses if its whole context is usual in the corpus.
_UNFAMILIAR_SCORE = 0.9  # Of a word that only the corpus has, in a context that it never has there.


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
    model: Model, contexts: Contexts, positions: Ints, taught: Taught, choices: Choices | None = None
) -> Scores:
    """A user's corpus and labels only ever make a use more ordinary.

    A caller that has the `choices` of senses for all the uses of these words may pass them.
    """
    # A corpus favours its field's senses, and that must not count as evidence for them.
    if choices is None or model.corpus:
        words = contexts.word[contexts.targets]
        alike = np.union1d(positions, contexts.targets[np.isin(words, contexts.word[positions])])
        general = _general(model, contexts, alike, model.senses.choices(contexts, alike))
        scores = Scores(*np.array(general)[:, alike.searchsorted(positions)])
    else:
        scores = _general(model, contexts, positions, choices)
    novelty = model.novelty
    if corpus := model.corpus:
        knows_alone = np.isnan(scores.log_odds) & (corpus.uses_of(contexts.word[positions]) >= ENOUGH_USES)
        for values in scores:
            values[knows_alone] = 0
        scores.score[knows_alone] = _UNFAMILIAR_SCORE
        scores.log_odds[knows_alone] = novelty.log_odds_at(_UNFAMILIAR_SCORE)
        # Not squared: a term's neighbours are seldom more than half like the other terms.
        as_terms = familiarity_as_terms(model.terms, contexts, positions)
        lost = _FAMILIAR * np.maximum(corpus.familiarity(contexts, positions) ** 2, as_terms)
        scores.log_odds[:] -= lost
        scores.score[:] = novelty.score_of(novelty.log_odds_at(scores.score) - lost)
    if taught:
        share = np.array([sum(taught.get(position, {}).values()) for position in positions.tolist()])
        fits = share >= 0.5
        highest = np.maximum(1 - share[fits], 0).round(SCORE_DIGITS)
        scores.log_odds[fits] = np.minimum(scores.log_odds[fits], novelty.log_odds_at(highest))
        scores.score[fits] = np.minimum(scores.score[fits], highest)
    return scores


def _general(model: Model, contexts: Contexts, positions: Ints, choices: Choices) -> Scores:
    in_expression = covered(model.expressions.find(contexts), len(contexts.tokens))
    around = Surroundings.of(contexts, positions, model.senses, choices, in_expression)
    return model.novelty.measure(contexts, positions, around)
