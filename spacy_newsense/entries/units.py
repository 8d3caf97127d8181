"""What the finder gives: the stretches of a text that are entries, and which entries each can be."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys


class Kind(IntEnum):
    WORD = 0  # Also one that split mode A divides (思い出す), or that has an affix (お金).
    COMPOUND = 1  # 自動運転, 四月
    GRAMMAR = 2  # について, かもしれない
    EXPRESSION = 3  # 腹が立つ, 時間がかかる


class Candidates(NamedTuple):
    """Each field has shape (candidates,). Sorted by unit, the likeliest first. Every unit has one or more."""

    unit: Ints
    entry: Ints  # JMdict's number.
    log_prior: Floats  # Among the unit's candidates.
    senses: Keys  # Bit n - 1 is set if the spelling and the part of speech allow sense n. Never 0.


class Units(NamedTuple):
    """In order and without overlap. Each array has shape (units,)."""

    first: Ints  # Positions, inclusive.
    last: Ints
    head: Ints  # The position of its last content word, or else of its first token.
    start: Ints  # Character offsets in its own text.
    end: Ints
    is_part: Bools  # It starts or ends inside a token: a long compound that JMdict lacks.
    kind: Ints
    confidence: Floats  # That its tokens are one entry. 1 for a single word.
    gap: Ints  # (units, 2) The range of positions where other words interrupt an expression, or (0, 0).
    candidates: Candidates


_NONE, _NO_FLOATS = np.zeros(0, dtype=np.intp), np.zeros(0)
NO_UNITS = Units(
    *(_NONE, _NONE, _NONE, _NONE, _NONE),
    is_part=_NONE.astype(bool),
    kind=_NONE,
    confidence=_NO_FLOATS,
    gap=_NONE.reshape(0, 2),
    candidates=Candidates(_NONE, _NONE.astype(np.uint32), _NO_FLOATS, _NONE.astype(np.uint64)),
)


class Found(NamedTuple):
    units: Units
    inner: Units  # The words and grammar patterns inside the compounds and expressions of `units`.
