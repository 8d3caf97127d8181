"""Joins a model's general knowledge with what a user's corpus and labels have added."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Ints, find, keys_of
from ..model import Model
from ..novelty.known import ENOUGH_USES
from ..novelty.score import Scores
from ..novelty.uses import describe_uses
from ..senses.taught import TaughtSenses
from ..text.context import Contexts


class RankedSense(NamedTuple):
    sense: str
    gloss: str
    probability: float


Taught = dict[int, dict[str, float]]  # The probability of each of a user's labels, by position.


def taught_places(taught: TaughtSenses, contexts: Contexts) -> Ints:
    """The index of the taught word at each position, or -1. A word of several tokens is at its last."""
    places = find(taught.words, contexts.word)
    for first, last, name in taught.phrases.find(contexts.tokens):
        if first < last:
            places[last] = find(taught.words, keys_of([name]))[0]
    return places


def taught_senses(model: Model, contexts: Contexts, positions: Ints) -> Taught:
    taught: Taught = defaultdict(dict)
    if model.taught:
        places = taught_places(model.taught, contexts)[positions]
        if len(positions := positions[places >= 0]):
            views = model.novelty.views(model.lexicon).of(describe_uses(contexts, positions))
            uses, senses, probabilities = model.taught.probabilities(places[places >= 0], views)
            for position, sense, probability in zip(
                positions[uses].tolist(), senses, probabilities, strict=True
            ):
                taught[position][model.taught.labels[sense]] = float(probability)
    return dict(taught)


def rank_senses(
    model: Model, contexts: Contexts, position: int, taught: dict[str, float]
) -> list[RankedSense]:
    """The dictionary's senses and the user's, with the one that the word gets first."""
    senses, rest = model.senses, 1 - sum(taught.values())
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
    for reference in model.domain_references:
        in_domain = model.novelty.measure(contexts, positions, describe, reference)
        knows_alone = np.isnan(measures.log_odds) & (
            reference.known.uses_of(contexts.word[positions]) >= ENOUGH_USES
        )
        knows_better = knows_alone | (in_domain.log_odds < measures.log_odds)
        measures = Scores(*np.where(knows_better, in_domain, measures))
    if taught:
        share = np.array([sum(taught.get(position, {}).values()) for position in positions.tolist()])
        fits = share >= 0.5
        odds_against = np.log(np.maximum(1 / share[fits] - 1, 1e-6))
        measures.log_odds[fits] = np.minimum(measures.log_odds[fits], odds_against)
        measures.score[fits] = model.novelty.score_of(measures.log_odds[fits])
    return measures
