"""Short quotations, which are often about the spelling itself."""

import numpy as np

from ..arrays import Bools
from ..text.context import Contexts
from .spans import Letters, letters_of

_LONGEST_QUOTED_WORD = 3  # In tokens.


def quoted(contexts: Contexts, letters: Letters | None = None) -> Bools:
    """Which positions are in one."""
    letters = letters or letters_of(contexts.tokens.forms)
    ids = contexts.tokens.form_ids
    inside_one = np.zeros(len(ids), dtype=bool)
    marks = (letters.opens_quote | letters.closes_quote)[ids].nonzero()[0]
    if len(marks) < 2:
        return inside_one
    opening, closing = marks[:-1], marks[1:]
    is_short = (
        (letters.opens_quote[ids[opening]] & letters.closes_quote[ids[closing]] != 0)
        & (closing - opening <= _LONGEST_QUOTED_WORD + 1)
        & (contexts.sentence[opening] == contexts.sentence[closing])
    )
    inside = opening[is_short, None] + np.arange(1, _LONGEST_QUOTED_WORD + 1)
    inside_one[np.minimum(inside, closing[is_short, None])] = True
    return inside_one
