"""The judge's examples: the features of uses in running text, in written sentences, and of hidden senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_newsense.annotations.reading import read
from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.model import Model
from spacy_newsense.novelty.features import NAMES, known_options, outlier_of
from spacy_newsense.text.tokenizer import tokenize

from ..senses.sample import Encoded
from .labels import Case

_TEXTS_AT_ONCE = 500


class Scored(NamedTuple):
    """The uses that can be flagged, one a row."""

    features: Floats
    text: Ints
    start: Ints
    end: Ints


class Examples(NamedTuple):
    features: Floats
    is_new: Bools
    weights: Floats


def scored_uses(model: Model, texts: Sequence[str]) -> Scored:
    found = [Scored(np.zeros((0, len(NAMES)), dtype=np.float32), *np.zeros((3, 0), dtype=int))]
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        contexts = model.contexts(tokenize(texts[first : first + _TEXTS_AT_ONCE]))
        reading = read(model, contexts)
        units, kept = reading.units, ~np.isnan(reading.scores.score) & ~reading.in_idiom
        owners = first + contexts.tokens.text_of(units.head[kept])
        features = reading.features.matrix()[kept].astype(np.float32)
        found.append(Scored(features, owners, units.start[kept], units.end[kept]))
    return Scored(*map(np.concatenate, zip(*found, strict=True)))


def written_examples(model: Model, cases: Sequence[Case]) -> Examples:
    uses = scored_uses(model, [case.text for case in cases])
    starts, is_new = (
        np.array([getattr(case, name) for case in cases])[uses.text] for name in ("start", "is_new")
    )
    kept = (uses.start <= starts) & (starts < uses.end)
    return Examples(uses.features[kept], is_new[kept], np.ones(kept.sum()))


def hidden_sense_examples(model: Model, labelled: Encoded) -> Examples:
    """Each use twice: as it is, and as if the model did not know its sense. Only `Outlier` is filled in."""
    choices = labelled.choices(model.senses)
    options, is_known = choices.options, known_options(model.senses, choices)
    is_right = (model.senses.inventory.keys[options.sense, None] == labelled.sample.labels[options.use]).any(
        axis=1
    )
    plain, hidden = (
        np.column_stack(outlier_of(choices, each, model.novelty.k))
        for each in (is_known, is_known & ~is_right)
    )
    kept = ~np.isnan(hidden).any(axis=1) & (choices.chance(is_known & is_right) > 0)
    features = np.pad(np.concatenate([plain[kept], hidden[kept]]), ((0, 0), (0, len(NAMES) - plain.shape[1])))
    return Examples(features, np.arange(len(features)) >= kept.sum(), np.ones(len(features)))
