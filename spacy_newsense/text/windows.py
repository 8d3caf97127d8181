"""Parts of a long text that give the same results as the whole, in less memory."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from .context import Contexts

_SIZE = 10_000  # Positions. Each takes about 4 KB while its senses are chosen.
_REACH = 100  # Outside its own sentence, nothing farther away bears on a word's sense or score.


class Window(NamedTuple):
    positions: Ints  # For `Contexts.only`.
    is_own: Bools  # The others are there only as context.


def windows_of(contexts: Contexts) -> Iterator[Window]:
    """Each sentence is the own of exactly one."""
    sentence = contexts.sentence
    starts = dict.fromkeys(sentence.searchsorted(sentence[::_SIZE]).tolist())
    return (window_around(contexts, start, stop) for start, stop in pairwise([*starts, len(sentence)]))


def window_around(contexts: Contexts, start: int, stop: int) -> Window:
    """A range of positions, with the whole sentences that are within reach of it."""
    sentence, tokens = contexts.sentence, contexts.tokens
    first = sentence.searchsorted(sentence[max(start - _REACH, 0)])
    end = sentence.searchsorted(sentence[min(stop + _REACH, len(sentence) - 1)], "right")
    positions = np.arange(first, end)
    if len(positions) < len(tokens):  # Tokens begin and end with a boundary.
        positions = np.union1d(positions, [0, tokens.text_ends[tokens.text_of(positions[-1])]])
    return Window(positions, (positions >= start) & (positions < stop))
