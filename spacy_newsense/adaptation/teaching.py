"""Adds a user's labelled senses to a model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..arrays import Floats, Ints, find, groups_of, key_of, keys_of
from ..errors import InputError
from ..model import Domain, Model
from ..novelty.known import ENOUGH_USES
from ..novelty.learning import known_uses_beside
from ..novelty.samples import Sample
from ..novelty.uses import describe_uses
from ..senses.taught import TaughtSenses, inputs_of
from ..text.context import Contexts, Trait
from ..text.phrases import plain

_ENDINGS = ("助詞", "助動詞", "動詞", "形容詞", "補助記号-句点", "補助記号-読点")
Examples = dict[tuple[str, tuple[int, ...]], str]  # The label of each word and use.


class SpanLabel(NamedTuple):
    text: int  # The index of the text.
    start: int
    end: int
    sense: str
    origin: str  # For messages.


def word_at(contexts: Contexts, label: SpanLabel) -> tuple[int, str]:
    """The word's last position and its name: 投げる for 投げてくれた, 炎上 for 炎上する, all of Vue.js."""
    tokens = contexts.tokens
    positions = tokens.overlapping(label.text, label.start, label.end)
    if not positions:
        raise InputError(f"{label.origin}: the sense {label.sense!r} is on a space, not on a word")
    is_predicate = contexts.has(Trait.VERB | Trait.ADJECTIVE)
    content = [each for each in positions if contexts.has(Trait.TOPICAL)[each]]
    content = content or [each for each in positions if contexts.has(Trait.CONTENT)[each]]
    # What follows the main predicate is an auxiliary, even if it is tagged as a verb.
    if predicates := list(takewhile(lambda each: is_predicate[each], reversed(content))):
        positions = predicates[-1:]
    while content and positions[-1] > content[-1] and tokens.form(positions[-1]).tag.startswith(_ENDINGS):
        positions.pop()
    *leading, last = map(tokens.form, positions)
    return positions[-1], plain(
        "".join(form.surface for form in leading) + last.lemma
    ) if leading else last.norm


def teach(model: Model, contexts: Contexts, spans: Sequence[SpanLabel]) -> Model:
    """The model that also knows these uses, beside those that it was taught before."""
    positions, names = zip(*(word_at(contexts, span) for span in spans), strict=True)
    return teach_uses(model, contexts, np.array(positions), list(names), [span.sense for span in spans])


def teach_uses(
    model: Model, contexts: Contexts, positions: Ints, words: list[str], labels: list[str]
) -> Model:
    sample = Sample.of(contexts, positions[keys_of(words) == contexts.word[positions]]).frequent(ENOUGH_USES)
    if len(sample.words):
        known = known_uses_beside(model.novelty, model.lexicon, sample)
        model = replace(model, domains=(*model.domains, Domain(known, None, None)))
    # A use that is labelled again takes its new label.
    examples = _examples_of(model.taught) if model.taught else {}
    uses = map(tuple, describe_uses(contexts, positions).tolist())
    examples.update(zip(zip(words, uses, strict=True), labels, strict=True))
    return replace(model, taught=_learn(model, examples))


def _examples_of(taught: TaughtSenses) -> Examples:
    places = taught.starts.searchsorted(taught.example_senses, side="right") - 1
    rows = zip(places, taught.example_uses.tolist(), taught.example_senses, strict=True)
    return {(taught.names[place], tuple(use)): taught.labels[sense] for place, use, sense in rows}


def _learn(model: Model, examples: Examples) -> TaughtSenses:
    words = [word for word, _ in examples]
    keys, uses = keys_of(words), np.array([use for _, use in examples], dtype=np.uint16)
    labels = list(examples.values())
    names: list[str] = []
    starts, fitted = [0], []
    senses = np.empty(len(words), dtype=np.int32)
    for group in groups_of(keys):
        own_names = sorted({labels[each] for each in group})
        numbers = np.array([own_names.index(labels[each]) for each in group])
        senses[group] = len(names) + numbers
        names += own_names
        starts.append(len(names))
        fitted.append(_fit(model, int(keys[group[0]]), uses[group], numbers))
    weights, in_order = np.concatenate(fitted), sorted(set(words), key=key_of)
    return TaughtSenses(
        keys_of(in_order), in_order, np.array(starts), names, weights[:, :-1], weights[:, -1], senses, uses
    )


def _fit(model: Model, word: int, uses: Ints, numbers: Ints) -> Floats:
    """Each sense's slopes and intercept, against the word's known uses."""
    known, views = model.novelty.known, model.novelty.views(model.lexicon)
    place = int(find(known.words, np.array([word], dtype=np.uint64))[0])
    others = known.of(place) if place >= 0 else known.anywhere
    inputs = np.concatenate([inputs_of(views.of(others)), inputs_of(views.of(uses))])
    classes = np.concatenate([np.zeros(len(others), dtype=int), numbers + 1])
    fitted = LogisticRegression(class_weight="balanced", max_iter=500).fit(inputs, classes)
    weights = np.column_stack([fitted.coef_, fitted.intercept_])
    return weights if len(weights) == 1 else weights[1:] - weights[0]
