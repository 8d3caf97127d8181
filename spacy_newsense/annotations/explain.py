"""Why a word got its sense and its score."""

from typing import Any

import numpy as np

from ..arrays import Ints
from ..model import Model
from ..novelty.uses import PARTNER, ROWS, TOPICS, describe_uses, neighbours_of
from ..text.context import NOWHERE, Contexts
from .scoring import measure, rank_senses, taught_senses


def explain(model: Model, contexts: Contexts, position: int) -> dict[str, Any]:
    """As plain values. A context word's weight is the log_odds that goes when it is left out."""
    positions = np.array([position])
    taught = taught_senses(model, contexts, positions)
    ranked = rank_senses(model, contexts, position, taught.get(position, {}))
    neighbours = neighbours_of(contexts, positions)[0]
    others = np.unique(neighbours[neighbours != NOWHERE])
    kept = neighbours != others[:, None]

    def leaving_each_out(contexts: Contexts, positions: Ints) -> Ints:
        uses = describe_uses(contexts, positions)
        uses[1:, ROWS] *= kept
        uses[1:, TOPICS] *= kept[:, :PARTNER]
        return uses

    repeated = np.repeat(positions, 1 + len(others))
    score, _, lof, generative = (float(each[0]) for each in measure(model, contexts, positions, taught))
    log_odds = measure(model, contexts, repeated, {}, leaving_each_out).log_odds
    weights = zip(others.tolist(), (log_odds[0] - log_odds[1:]).round(4).tolist(), strict=True)
    context = [{"word": contexts.tokens.form(other).lemma, "weight": weight} for other, weight in weights]
    is_scored = not np.isnan(score)
    return {
        "word": contexts.tokens.form(position).norm,
        "sense": ranked[0].sense if ranked else None,
        "new_sense_score": score if is_scored else None,
        "lof": lof if is_scored else None,
        "generative": generative if is_scored else None,
        "senses": [each._asdict() for each in ranked],
        "context": sorted(context, key=lambda each: -abs(each["weight"])) if is_scored else [],
    }
