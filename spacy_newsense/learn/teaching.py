"""Adds a user's labelled senses to a model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..arrays import Floats, Ints, find, groups_of, key_of
from ..context import Contexts, Trait
from ..errors import InputError
from ..model import Domain, Model
from ..models.taught import TaughtSenses, inputs_of
from ..models.uses import describe_uses
from .samples import Sample
from .usages import LEAST_DOMAIN_USES, known_uses_beside

_STRENGTH = 1.0


class SpanLabel(NamedTuple):
    text: int  # The index of the text.
    start: int
    end: int
    sense: str
    origin: str  # For messages.


def head_of(contexts: Contexts, label: SpanLabel) -> int:
    """The token that gets the label: 投げ in 投げた, 炎上 in 炎上する, and the last noun of a compound."""
    positions = contexts.tokens.overlapping(label.text, label.start, label.end)
    if not positions:
        raise InputError(f"{label.origin}: the sense {label.sense!r} is on a space, not on a word")
    for trait in (Trait.TOPICAL, Trait.CONTENT):
        if having := [position for position in positions if contexts.traits[position] & trait.value]:
            return having[-1]
    return max(positions, key=lambda position: len(contexts.tokens.form(position).surface))


def teach(model: Model, contexts: Contexts, spans: Sequence[SpanLabel]) -> Model:
    """The model that also knows these uses, beside those that it was taught before."""
    heads = np.array([head_of(contexts, span) for span in spans])
    return teach_uses(model, contexts, heads, [span.sense for span in spans])


def teach_uses(model: Model, contexts: Contexts, positions: Ints, labels: list[str]) -> Model:
    words, uses = contexts.word[positions], describe_uses(contexts, positions)
    sample = Sample.of(contexts, positions).frequent(LEAST_DOMAIN_USES)
    if len(sample.words):
        known = known_uses_beside(model.usages, model.lexicon, sample)
        model = replace(model, domains=(*model.domains, Domain(known, None, None)))
    norms = {contexts.tokens.form(position).norm for position in positions}
    if earlier := model.taught:
        norms.update(earlier.names)
        earlier_words = np.repeat(earlier.words, np.diff(earlier.starts))[earlier.example_senses]
        words, uses = np.concatenate([earlier_words, words]), np.concatenate([earlier.example_uses, uses])
        labels = [earlier.labels[sense] for sense in earlier.example_senses] + labels
    names: list[str] = []
    starts, fitted = [0], []
    senses = np.empty(len(words), dtype=np.int32)
    for group in groups_of(words):
        own_names = sorted({labels[each] for each in group})
        numbers = np.array([own_names.index(labels[each]) for each in group])
        senses[group] = len(names) + numbers
        names += own_names
        starts.append(len(names))
        fitted.append(_fit(model, int(words[group[0]]), uses[group], numbers))
    weights = np.concatenate(fitted)
    taught = TaughtSenses(
        np.unique(words),
        sorted(norms, key=key_of),
        np.array(starts),
        names,
        weights[:, :-1],
        weights[:, -1],
        senses,
        uses,
    )
    return replace(model, taught=taught)


def _fit(model: Model, word: int, uses: Ints, numbers: Ints) -> Floats:
    """Each sense's slopes and intercept, against the word's known uses."""
    known, views = model.usages.known, model.usages.evidence(model.lexicon).views
    place = int(find(known.words, np.array([word], dtype=np.uint64))[0])
    others = known.of(place) if place >= 0 else known.anywhere
    inputs = np.concatenate([inputs_of(views.of(others)), inputs_of(views.of(uses))])
    classes = np.concatenate([np.zeros(len(others), dtype=int), numbers + 1])
    fitted = LogisticRegression(C=_STRENGTH, class_weight="balanced", max_iter=500).fit(inputs, classes)
    weights = np.column_stack([fitted.coef_, fitted.intercept_])
    return weights if len(weights) == 1 else weights[1:] - weights[0]
