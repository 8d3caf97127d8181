"""Names the senses of a reading: the dictionary's, and a user's own."""

from typing import NamedTuple

import numpy as np

from ..dictionary.entries import NamedSense
from ..entries import Kind
from ..model import Model
from ..senses.classifier import CEILING
from ..senses.keys import entry_of, is_listed, number_of
from .reading import Reading


class RankedSense(NamedTuple):
    sense: NamedSense
    probability: float


def chosen_senses(model: Model, reading: Reading) -> tuple[list[NamedSense | None], list[float | None]]:
    """Each unit's sense and the confidence in it."""
    keys, confidences = reading.choices.best(model.senses.inventory)
    distinct, places = np.unique(keys, return_inverse=True)
    named = [_named(model, key) if key else None for key in distinct.tolist()]
    senses = [named[place] for place in places.tolist()]
    for unit in np.unique(reading.taught.use).tolist() if reading.taught else ():
        senses[unit], confidences[unit] = ranked_senses(model, reading, unit)[0]
    units = reading.units
    confidences *= np.where(units.kind == Kind.WORD, 1, units.confidence)
    capped = np.minimum(confidences, reading.literalness).round(6).tolist()
    return senses, [confidence if sense else None for sense, confidence in zip(senses, capped, strict=True)]


def ranked_senses(model: Model, reading: Reading, unit: int) -> list[RankedSense]:
    """With the one that the unit gets first."""
    taught: dict[NamedSense, float] = {}
    if model.taught and reading.taught:
        own = slice(*reading.taught.use.searchsorted([unit, unit + 1]))
        labels = (model.dictionary.labelled(model.taught.labels[each]) for each in reading.taught.label[own])
        taught = dict(zip(labels, reading.taught.probability[own].tolist(), strict=True))
    rest, options = 1 - sum(taught.values()), reading.choices.options
    own = slice(*options.use.searchsorted([unit, unit + 1]))
    keys, chances = (
        model.senses.inventory.keys[options.sense[own]],
        reading.choices.probabilities[own] * CEILING,
    )
    pairs = zip(keys.tolist(), chances.tolist(), strict=True)
    listed = {_named(model, key): chance for key, chance in pairs if is_listed(key)}
    ranked = [
        RankedSense(sense, round(listed.get(sense, 0.0) * rest + taught.get(sense, 0.0), 6))
        for sense in listed | taught
    ]
    # Otherwise a user's label would beat several dictionary senses that are likelier together.
    favoured = taught if rest <= 0.5 else listed
    return sorted(ranked, key=lambda each: (each.sense not in favoured, -each.probability))


def _named(model: Model, key: int) -> NamedSense:
    return model.dictionary.described(entry_of(key), number_of(key))
