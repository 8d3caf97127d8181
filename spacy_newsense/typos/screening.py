"""Which tokens, corrections and sites are worth the judge's time."""

import numpy as np

from ..arrays import Bools
from ..text.context import Contexts, Trait
from ..text.tokens import BOUNDARY_ID
from .corrections import Correction, Ground, difference, surface_of
from .sites import Site

_LEAST_ERROR = -0.5  # Of the network's log odds, for a token to be looked at.
_SLIGHT_ERROR = -4.0
_STRONG = {
    Ground.PREDICTED: 0.0,
    Ground.CONTEST: 2.5,
    Ground.SET_PHRASE: 3.0,
    Ground.IRREGULAR: 0.0,
    Ground.LOOK_ALIKE: 0.0,
}
_DIGITS = frozenset("〇一二三四五六七八九十百千万億")
_SHORT_WORD = 2  # Characters.


def suspected(contexts: Contexts) -> Bools:
    """A short word alone, as in a table's cell, has no context that could show it wrong."""
    tokens = contexts.tokens
    is_boundary = tokens.form_ids == BOUNDARY_ID
    is_short = np.array([len(form.surface) <= _SHORT_WORD for form in tokens.forms])[tokens.form_ids]
    is_alone = is_short & np.roll(is_boundary, 1) & np.roll(is_boundary, -1)
    return (contexts.expectations.error > _LEAST_ERROR) & ~is_boundary & ~is_alone


def changes_number(contexts: Contexts, correction: Correction) -> bool:
    """Whether it drops or swaps digits. Nothing in a sentence tells which number was meant."""
    is_number = contexts.has(Trait.NUMBER)[correction.first : correction.last + 1]
    if not is_number.any():
        return False
    _, old, new = difference(surface_of(contexts.tokens, correction.first, correction.last), correction.text)
    return bool(old + new) and _DIGITS.issuperset(old + new)


def may_matter(contexts: Contexts, site: Site) -> bool:
    """Reading a site again is most of the work, and weak grounds alone hardly ever make a flag."""
    error = contexts.expectations.error[site.first : site.last + 1].max()
    return error > _LEAST_ERROR or any(
        strength > _STRONG.get(ground, np.inf) or (ground is not Ground.CONTEST and error > _SLIGHT_ERROR)
        for correction in site.corrections.values()
        for ground, strength in correction.grounds.items()
    )
