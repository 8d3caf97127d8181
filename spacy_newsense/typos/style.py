"""How the text around a site is written. Where the network is lost anyway, its doubts count for less."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..text.context import Contexts, Trait
from ..text.network_inputs import paragraphs_of
from ..text.tokens import BOUNDARY_ID, Form
from .sites import Site

LIVELY_MARKS = frozenset("…‥〜～―ーッっぁぃぅぇぉ・!?！？♪☆★")
_CASUAL_WORDS = frozenset(["てる", "ちゃう", "って", "じゃ", "けれど"])
_OPENING, _CLOSING = frozenset("「『（(【〈《"), frozenset("」』）)】〉》")
_REACH = np.arange(-30, 31)  # Tokens.
_RARE_BAND = 3


class Style(NamedTuple):
    """Every field has one value or row a site, and is described in `CorrectionFeatures`."""

    error: Floats
    shares: Floats
    is_bracketed: Bools


def style_of(contexts: Contexts, sites: Sequence[Site]) -> Style:
    tokens, said = contexts.tokens, contexts.expectations
    first, last = np.array([(site.first, site.last) for site in sites]).T[:, :, None]
    reach = first + _REACH
    around = reach.clip(0, len(tokens) - 1)
    paragraphs = paragraphs_of((tokens.form_ids[around] == BOUNDARY_ID).ravel()).reshape(around.shape)
    inside = paragraphs == paragraphs[:, len(_REACH) // 2, None]
    others = inside & ((reach < first - 2) | (reach > last + 2))
    forms, which = np.unique(tokens.form_ids[around], return_inverse=True)
    marks = np.array([_marks(tokens.forms[each]) for each in forms.tolist()])[which.reshape(around.shape)]
    opens, *manners = np.moveaxis(marks, 2, 0)
    columns = [
        np.logaddexp(0, said.error[around].astype(np.float64)).clip(0, 2),
        said.band[around] < _RARE_BAND,
        contexts.has(Trait.NAME)[around],
        contexts.has(Trait.PARTICLE)[around],
        *manners,
    ]
    # A few tokens alone say little, so their means are drawn towards 0.
    error, *shares = (np.array(columns) * others).sum(axis=2) / (others.sum(axis=1) + 4)
    return Style(error, np.column_stack(shares), (opens * inside * (reach < first)).sum(axis=1) > 0)


@lru_cache(maxsize=100_000)
def _marks(form: Form) -> tuple[int, ...]:
    surface = form.surface
    is_casual = "終助詞" in form.tag or "感動詞" in form.tag or form.norm in _CASUAL_WORDS
    is_lively = not surface.isalpha() and not LIVELY_MARKS.isdisjoint(surface)
    return (surface in _OPENING) - (surface in _CLOSING), is_casual, is_lively, surface.isascii()
