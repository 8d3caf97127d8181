"""Gathers the corrections that the network, the counts and the dictionaries propose."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Ints
from ..text.context import Contexts
from ..text.tokens import BOUNDARY_ID
from .conversion import Converter
from .corrections import Correction, Source
from .edit_head import EditHead
from .operations import Operation
from .slips import slip_at

_LEAST_ERROR = -0.5  # Of the network's log odds, for a token to be suspected.
_LEAST_LOG_CHANCE = -3.5  # That an error is there, and that an edit mends it.
_PLAIN_ERROR = 1.0  # Above it, other words are tried whatever edit the network expects.
_MOST_EDITS = 4
_SHORT_WORD = 2  # Characters.
_SUSPECTS_AT_ONCE = 256


def suspected(contexts: Contexts) -> Bools:
    """A short word alone, as in a table's cell, has no context that could show it wrong."""
    tokens = contexts.tokens
    is_boundary = tokens.form_ids == BOUNDARY_ID
    is_short = np.array([len(form.surface) <= _SHORT_WORD for form in tokens.forms])[tokens.form_ids]
    is_alone = is_short & np.roll(is_boundary, 1) & np.roll(is_boundary, -1)
    return (contexts.expectations.error > _LEAST_ERROR) & ~is_boundary & ~is_alone


def predicted(
    contexts: Contexts, suspects: Ints, edits: EditHead, converter: Converter
) -> Iterator[Correction]:
    """What the network would do at each suspect token: edit a character, or write another word."""
    for start in range(0, len(suspects), _SUSPECTS_AT_ONCE):
        some = suspects[start : start + _SUSPECTS_AT_ONCE]
        errors = contexts.expectations.error[some]
        guesses = edits.guess(contexts, some, _LEAST_LOG_CHANCE + np.logaddexp(0, -errors))
        replaced, slips = {}, []
        for position, error, own in zip(some.tolist(), errors.tolist(), guesses, strict=True):
            of_characters = [each for each in own if each.operation is not Operation.RECONVERT]
            slips += [
                slip_at(contexts.tokens, position, each, Source.EDIT) for each in of_characters[:_MOST_EDITS]
            ]
            whole = [each.strength for each in own if each.operation is Operation.RECONVERT]
            if whole or error > _PLAIN_ERROR:
                replaced[position] = max(whole, default=_LEAST_LOG_CHANCE)
        yield from converter.near_sounds(replaced)
        yield from filter(None, slips)
