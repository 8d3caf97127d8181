"""Why a word got its sense and its score."""

from typing import Any

import numpy as np

from ..model import Model
from ..novelty.surroundings import NEW_MARKS
from ..novelty.used_like import used_like
from ..novelty.uses import ROWS, TOPICS, describe_uses
from ..text.context import NOWHERE, Contexts
from ..text.neighbours import PARTNER, neighbours_of
from .scoring import measure, rank_senses, taught_senses

_LEAST_PROBABILITY = 0.25  # Of a slang or field sense that is shown,
_LEAST_LEAD = 0.5  # unless its glosses fit the context better than any other's, by this logit.


def explain(model: Model, contexts: Contexts, position: int) -> dict[str, Any]:
    """As plain values."""
    positions = np.array([position])
    taught = taught_senses(model, contexts, positions)
    ranked = rank_senses(model, contexts, position, taught.get(position, {}))
    scores = measure(model, contexts, positions, taught)
    is_scored = not np.isnan(scores.score[0])
    return {
        "word": contexts.tokens.form(position).norm,
        "sense": ranked[0].sense if ranked else None,
        "new_sense_score": float(scores.score[0]) if is_scored else None,
        "lof": float(scores.lof[0]) if is_scored else None,
        "generative": float(scores.generative[0]) if is_scored else None,
        "used_like": used_like(model.network, contexts, positions) if is_scored else [],
        "dictionary_sense": _marked_sense(model, contexts, position),
        "senses": [each._asdict() for each in ranked],
        "context": _weighed_context(model, contexts, position) if is_scored else [],
    }


def _marked_sense(model: Model, contexts: Contexts, position: int) -> dict[str, Any] | None:
    """The dictionary's slang or field sense that fits the context, for a word that has others too."""
    senses = model.senses
    choices = senses.choices(contexts, np.array([position]))
    is_marked = senses.marks[choices.senses] & NEW_MARKS.value > 0
    if is_marked.all() or not is_marked.any():
        return None
    leads = choices.fits - choices.fits[~is_marked].max()
    fitting = is_marked & ((choices.probabilities >= _LEAST_PROBABILITY) | (leads >= _LEAST_LEAD))
    if not fitting.any():
        return None
    sense = int(choices.senses[fitting][choices.probabilities[fitting].argmax()])
    label = senses.labels[sense]
    listed = model.dictionary.entry(int(senses.entries[sense])).senses[int(label.rpartition("#")[2]) - 1]
    return {"sense": label, "gloss": senses.glosses[sense], "tags": [*listed.fields, *listed.misc]}


def _weighed_context(model: Model, contexts: Contexts, position: int) -> list[dict[str, Any]]:
    """A context word's weight is the misfit that goes when it is left out."""
    reference, neighbours = model.novelty.reference, neighbours_of(contexts, np.array([position]))[0]
    others = np.unique(neighbours[neighbours != NOWHERE])
    repeated, kept = np.full(1 + len(others), position), neighbours != others[:, None]
    places, is_borrowed = reference.places_of(contexts, repeated)
    if places[0] < 0:
        return []
    uses = describe_uses(contexts, repeated)
    uses[1:, ROWS] *= kept
    uses[1:, TOPICS] *= kept[:, :PARTNER]
    misfits = reference.comparer(contexts.lexicon).compare(places, uses, is_borrowed).misfit
    weights = zip(others.tolist(), (misfits[0] - misfits[1:]).round(4).tolist(), strict=True)
    context = [{"word": contexts.tokens.form(other).lemma, "weight": weight} for other, weight in weights]
    return sorted(context, key=lambda each: -abs(each["weight"]))
