"""Why a word got its sense and its score."""

from typing import Any

import numpy as np

from ..entries.units import holding, selected
from ..model import Model
from ..novelty.features import known_options, marked_options, outlier_of
from ..novelty.used_like import used_like
from ..senses.keys import entry_of, is_listed, number_of
from ..senses.uses import CLASSES, WORDS
from ..text.context import NOWHERE, Contexts
from ..text.neighbours import PARTNER, neighbours_of
from .reading import Reading, read
from .senses import ranked_senses

_LEAST_PROBABILITY = 0.25  # Of a slang or field sense that is shown.


def explain(model: Model, contexts: Contexts, position: int) -> dict[str, Any] | None:
    """As plain values. None for a token that has no sense and no score."""
    reading = read(model, contexts, np.arange(len(contexts.tokens)) == position)
    unit = int(holding(reading.units, len(contexts.tokens))[position])
    if unit < 0 or reading.is_function_word(contexts)[unit]:
        return None
    ranked, head = ranked_senses(model, reading, unit), reading.units.head[[unit]]
    is_scored = not np.isnan(reading.scores.score[unit])
    score, _, lof, generative = (float(values[unit]) if is_scored else None for values in reading.scores)
    return {
        "word": contexts.tokens.form(position).norm,
        "sense": ranked[0].sense.name if ranked else None,
        "new_sense_score": score,
        "lof": lof,
        "generative": generative,
        "used_like": used_like(model.network, contexts, head) if is_scored else [],
        "dictionary_sense": _marked_sense(model, reading, unit),
        "senses": [
            {"sense": sense.name, "gloss": sense.gloss, "probability": chance} for sense, chance in ranked
        ],
        "context": _weighed_context(model, contexts, reading, unit) if is_scored else [],
    }


def _marked_sense(model: Model, reading: Reading, unit: int) -> dict[str, Any] | None:
    """The dictionary's slang or field sense that fits the context, for a word that has others too."""
    choices = reading.choices
    keys = model.senses.inventory.keys[choices.options.sense]
    is_candidate = marked_options(model.senses, choices) & (choices.options.use == unit) & is_listed(keys)
    chances = choices.probabilities * is_candidate
    if chances.max(initial=0) < _LEAST_PROBABILITY:
        return None
    key = int(keys[chances.argmax()])
    sense = model.dictionary.described(entry_of(key), number_of(key))
    return {"sense": sense.name, "gloss": sense.gloss, "tags": list(sense.tags)}


def _weighed_context(model: Model, contexts: Contexts, reading: Reading, unit: int) -> list[dict[str, Any]]:
    """A context word's weight is how much nearer the known uses come when it is left out."""
    neighbours = neighbours_of(contexts, reading.units.head[[unit]])[0]
    others = np.unique(neighbours[neighbours != NOWHERE])
    repeated, senses = np.full(1 + len(others), unit), model.senses
    uses, units = reading.uses.select(repeated), selected(reading.units, repeated)
    kept = neighbours != others[:, None]
    uses.features[1:, WORDS] *= kept
    uses.features[1:, CLASSES] *= kept[:, :PARTNER]
    vectors = senses.encoder.encode(uses, contexts.lexicon.vectors)
    choices = senses.choose(vectors, uses.features, units.candidates, contexts.lemma[units.head])
    distances = outlier_of(choices, known_options(senses, choices), model.novelty.k).neighbourhood
    if np.isnan(distances[0]):
        return []
    weights = zip(others.tolist(), (distances[0] - distances[1:]).round(4).tolist(), strict=True)
    context = [{"word": contexts.tokens.form(other).lemma, "weight": weight} for other, weight in weights]
    return sorted(context, key=lambda each: -abs(each["weight"]))
