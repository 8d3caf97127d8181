"""Why a word got its sense and its score."""

from collections import defaultdict
from typing import Any

import numpy as np

from ..arrays import Ints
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


def explain(model: Model, contexts: Contexts, positions: Ints) -> dict[int, dict[str, Any]]:
    """As plain values, by position. A token that has no sense and no score is left out."""
    size = len(contexts.tokens)
    reading = read(model, contexts, np.bincount(positions, minlength=size) > 0)
    units = holding(reading.units, size)[positions]
    positions, units = positions[units >= 0], units[units >= 0]
    is_shown = ~reading.is_function_word(contexts)[units]
    scored = np.unique(units[~np.isnan(reading.scores.score[units])])
    alike = used_like(model.network, contexts, reading.units.head[scored])
    words = dict(zip(scored.tolist(), alike, strict=True))
    weighed, marked = _weighed_contexts(model, contexts, reading, scored), _marked_senses(model, reading)

    def explanation(position: int, unit: int) -> dict[str, Any]:
        ranked = ranked_senses(model, reading, unit)
        score, _, lof, generative = (float(each[unit]) if unit in words else None for each in reading.scores)
        return {
            "word": contexts.tokens.form(position).norm,
            "sense": ranked[0].sense.name if ranked else None,
            "new_sense_score": score,
            "lof": lof,
            "generative": generative,
            "used_like": words.get(unit, []),
            "dictionary_sense": marked.get(unit),
            "senses": [
                {"sense": sense.name, "gloss": sense.gloss, "probability": chance} for sense, chance in ranked
            ],
            "context": weighed.get(unit, []),
        }

    shown = zip(positions[is_shown].tolist(), units[is_shown].tolist(), strict=True)
    return {position: explanation(position, unit) for position, unit in shown}


def _marked_senses(model: Model, reading: Reading) -> dict[int, dict[str, Any]]:
    """By unit, the dictionary's slang or field sense that fits the context, if the word has others too."""
    choices = reading.choices
    keys, chances = model.senses.inventory.keys[choices.options.sense], choices.probabilities
    fits = marked_options(model.senses, choices) & is_listed(keys) & (chances >= _LEAST_PROBABILITY)
    found: dict[int, dict[str, Any]] = {}
    for option in sorted(fits.nonzero()[0], key=lambda each: -chances[each]):
        key = int(keys[option])
        sense = model.dictionary.described(entry_of(key), number_of(key))
        values = {"sense": sense.name, "gloss": sense.gloss, "tags": list(sense.tags)}
        found.setdefault(int(choices.options.use[option]), values)
    return found


def _weighed_contexts(
    model: Model, contexts: Contexts, reading: Reading, scored: Ints
) -> dict[int, list[dict[str, Any]]]:
    """By unit. A context word's weight is how much nearer the known uses come when it is left out."""
    neighbours = neighbours_of(contexts, reading.units.head[scored])
    # Leaving out NOWHERE, which comes first, stands for leaving out nothing.
    trials = [(row, each) for row, own in enumerate(neighbours.tolist()) for each in sorted({NOWHERE, *own})]
    rows, others = np.array(trials, dtype=int).reshape(-1, 2).T
    uses, units, senses = (
        reading.uses.select(scored[rows]),
        selected(reading.units, scored[rows]),
        model.senses,
    )
    kept = (neighbours[rows] != others[:, None]) | (others == NOWHERE)[:, None]
    uses.features[:, WORDS] *= kept
    uses.features[:, CLASSES] *= kept[:, :PARTNER]
    vectors = senses.encoder.encode(uses, contexts.lexicon.vectors)
    choices = senses.choose(vectors, uses.features, units.candidates, contexts.lemma[units.head])
    distances = outlier_of(choices, known_options(senses, choices), model.novelty.k).neighbourhood
    weights = (distances[others == NOWHERE][rows] - distances).round(4)
    weighed = defaultdict(list)
    for trial in np.argsort(-abs(weights), kind="stable").tolist():
        if others[trial] != NOWHERE and not np.isnan(weights[trial]):
            word = contexts.tokens.form(others[trial]).lemma
            weighed[int(scored[rows[trial]])].append({"word": word, "weight": float(weights[trial])})
    return weighed
