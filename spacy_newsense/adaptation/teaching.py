"""Adds a user's labelled senses to a model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..messages import _
from ..model import Model, Row, library_versions
from ..senses.taught import Examples
from ..text.context import Contexts, Trait
from ..text.phrases import plain

_ENDINGS = ("助詞", "助動詞", "動詞", "形容詞", "補助記号-句点", "補助記号-読点")
_LONGEST_SIDE = 200  # Characters.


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
        message = _("{origin}: the sense {sense} is on a space, not on a word")
        raise InputError(message.format(origin=label.origin, sense=repr(label.sense)))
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


def teach(model: Model, texts: Sequence[str], contexts: Contexts, spans: Sequence[SpanLabel]) -> Model:
    """The model that also knows these uses. One that is labelled again takes its new label."""
    positions, words = zip(*(word_at(contexts, span) for span in spans), strict=True)
    examples = Examples.of(contexts, np.array(positions), list(words), [span.sense for span in spans])
    earlier = model.additions
    rows = [_row(texts[span.text], span, contexts, at) for span, at in zip(spans, positions, strict=True)]
    by_use: dict[tuple[str, ...], Row] = {}
    for row in [*earlier.rows, *rows]:
        by_use.pop(row[:3], None)  # The order tells which label is the newest.
        by_use[row[:3]] = row
    examples = earlier.examples.joined(examples) if earlier.examples else examples
    additions = replace(
        earlier,
        examples=examples.distinct(model.lexicon.vectors),
        rows=tuple(by_use.values()),
        versions=library_versions(),
    )
    return replace(model, additions=additions)


def without_rows(model: Model) -> Model:
    """The model that has forgotten all that its sheet taught it."""
    examples = model.additions.examples
    kept = examples.select((~examples.has_row).nonzero()[0]) if examples else None
    return replace(model, additions=replace(model.additions, examples=kept or None, rows=()))


def _row(text: str, span: SpanLabel, contexts: Contexts, position: int) -> Row:
    """Of a long text, only the word's own sentence, which is all that is learnt from."""
    if len(text) <= _LONGEST_SIDE:
        return Row(text[: span.start], text[span.start : span.end], text[span.end :], span.sense)
    tokens, sentence = contexts.tokens, contexts.sentence[position]
    first, after = contexts.sentence.searchsorted([sentence, sentence + 1]).tolist()
    start = max(int(tokens.starts[first]), span.start - _LONGEST_SIDE)
    # The last token may be a boundary, which has no place in the text.
    end = min(max(tokens.end(after - 1), tokens.end(max(after - 2, first))), span.end + _LONGEST_SIDE)
    return Row(text[start : span.start], text[span.start : span.end], text[span.end : end], span.sense)
