"""What the finder gives: the stretches of a text that are entries, and which entries each can be."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges
from ..text.tokens import Tokens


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


def joined(first: Units, second: Units) -> Units:
    later = second.candidates._replace(unit=second.candidates.unit + len(first.head))
    candidates = Candidates._make(map(np.concatenate, zip(first.candidates, later, strict=True)))
    return Units._make([*map(np.concatenate, zip(first[:-1], second[:-1], strict=True)), candidates])


def selected(units: Units, chosen: Ints) -> Units:
    starts = units.candidates.unit.searchsorted(np.arange(len(units.head) + 1))
    owners, own = expand_ranges(starts[chosen], starts[chosen + 1])
    candidates = Candidates._make([owners, *(each[own] for each in units.candidates[1:])])
    return Units._make([*(each[chosen] for each in units[:-1]), candidates])


def holding(units: Units, size: int) -> Ints:
    """For each of `size` positions, the word or grammar pattern that holds its whole token, or -1."""
    chosen = (((units.kind == Kind.WORD) | (units.kind == Kind.GRAMMAR)) & ~units.is_part).nonzero()[0]
    owners, positions = expand_ranges(units.first[chosen], units.last[chosen] + 1)
    holders = np.full(size, -1)
    holders[positions] = chosen[owners]
    return holders


def unlisted(tokens: Tokens, positions: Ints) -> Units:
    """Tokens that the dictionary lacks, as units without candidates."""
    ends, zeros = np.array(list(map(tokens.end, positions)), dtype=int), np.zeros(len(positions), dtype=int)
    nothing = Candidates(zeros[:0], zeros[:0], np.zeros(0), np.zeros(0, dtype=np.uint64))
    place = (positions, positions, positions, tokens.starts[positions], ends)
    return Units(*place, zeros > 0, zeros + Kind.WORD, zeros + 1.0, np.column_stack([zeros, zeros]), nothing)
