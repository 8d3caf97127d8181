"""Adds a user's labelled senses to a model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..messages import _
from ..model import Model, library_versions
from ..senses.examples import Examples, Row, labelled_word
from ..text.context import Contexts

_LONGEST_SIDE = 200  # Characters.


class SpanLabel(NamedTuple):
    text: int  # The index of the text.
    start: int
    end: int
    sense: str
    origin: str  # For messages.


def word_at(contexts: Contexts, label: SpanLabel) -> tuple[int, str]:
    """The last position of the word that a label is on, and the word's name."""
    positions = contexts.tokens.overlapping(label.text, label.start, label.end)
    if not positions:
        message = _("{origin}: the sense {sense} is on a space, not on a word")
        raise InputError(message.format(origin=label.origin, sense=repr(label.sense)))
    return labelled_word(contexts, positions)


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
