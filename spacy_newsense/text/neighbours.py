"""The content words beside a use. Users' models count them, so their choice is part of the format."""

import numpy as np

from ..arrays import Ints, keys_of
from .context import NOWHERE, Contexts, Trait

WIDTH = 3
# Columns of the context words: three leftwards, three rightwards, and the partner.
LEFT, RIGHT, PARTNER = 0, WIDTH, 2 * WIDTH
NEIGHBOURS = PARTNER + 1

_CASE_PARTICLES = keys_of(["を", "が", "に"])
_PARTNER_REACH = 8
_PREDICATE = Trait.VERB | Trait.ADJECTIVE


def neighbours_of(
    contexts: Contexts, positions: Ints, first: Ints | None = None, last: Ints | None = None
) -> Ints:
    """The positions of each use's context words, or NOWHERE. Shape (n,) -> (n, NEIGHBOURS).

    A use of several tokens has them before its `first` and after its `last`.
    The partner stands in for a parse: a noun's is the next predicate, and a predicate's is the nearest
    noun before it that is marked with を, が or に.
    """
    known = contexts.has(Trait.TOPICAL) & (contexts.row > 0)
    before_case, verbal_noun = np.zeros((2, len(known)), dtype=bool)
    before_case[:-1] = (contexts.surface[1:] == _CASE_PARTICLES[:, None]).any(axis=0)
    verbal_noun[:-1] = contexts.has(Trait.NOUN)[:-1] & contexts.has(Trait.VERB)[1:]
    predicates = known & (verbal_noun | contexts.has(_PREDICATE))
    partner = np.where(
        (contexts.has(Trait.NOUN) & ~verbal_noun)[positions],
        contexts.around(positions, predicates, 1)[:, 1],
        contexts.around(positions, known & before_case, 1)[:, 0],
    )
    partner[np.abs(partner - positions) > _PARTNER_REACH] = NOWHERE
    words = contexts.around(positions if first is None else first, known, WIDTH, last)
    return np.concatenate([words, partner[:, None]], axis=1)
