"""Gathers corrections that touch into sites, since one error makes its neighbours look odd too."""

from collections.abc import Iterable
from typing import NamedTuple

from ..text.tokens import BOUNDARY_ID, Tokens
from .corrections import Correction, surface_of

_WIDEST = 7  # Tokens.
_MOST_CORRECTIONS = 6
_MARGIN = 6  # Tokens. What lies further hardly changes with a correction.


class Site(NamedTuple):
    first: int  # Positions, inclusive.
    last: int
    before: str
    written: str
    after: str
    corrections: dict[str, Correction]  # By what each makes of `written`.


def sites_of(tokens: Tokens, corrections: Iterable[Correction]) -> list[Site]:
    """Of corrections with the same result, the earliest gives its span and the others add their grounds."""
    groups: list[list[tuple[int, Correction]]] = []
    first = last = -2
    for number, each in sorted(enumerate(corrections), key=lambda pair: pair[1].first):
        if each.first > last + 1 or each.last - first >= _WIDEST:
            groups.append([])
            first, last = each.first, each.last
        groups[-1].append((number, each))
        last = max(last, each.last)
    return [_site(tokens, [each for _, each in sorted(group, key=lambda pair: pair[0])]) for group in groups]


def _site(tokens: Tokens, corrections: list[Correction]) -> Site:
    first, last = min(each.first for each in corrections), max(each.last for each in corrections)
    merged: dict[str, Correction] = {}
    for each in corrections:
        result = (
            surface_of(tokens, first, each.first - 1) + each.text + surface_of(tokens, each.last + 1, last)
        )
        grounds = merged.setdefault(result, each).grounds
        for ground, strength in each.grounds.items():
            grounds[ground] = max(strength, grounds.get(ground, 0))
    strongest = sorted(merged, key=lambda result: -sum(merged[result].grounds.values()))[:_MOST_CORRECTIONS]
    before = _margin(tokens, range(first - 1, first - 1 - _MARGIN, -1))[::-1]
    after = _margin(tokens, range(last + 1, last + 1 + _MARGIN))
    written = surface_of(tokens, first, last)
    return Site(
        first, last, _joined(before), written, _joined(after), {each: merged[each] for each in strongest}
    )


def _margin(tokens: Tokens, positions: range) -> list[str]:
    surfaces = []
    for position in positions:
        if tokens.form_ids[position] == BOUNDARY_ID:
            break
        surfaces.append(tokens.form(position).surface)
    return surfaces


def _joined(surfaces: list[str]) -> str:
    """Only Latin words keep a space, so a word that a line break has split is whole again."""
    return "".join([f"{each} " if each.isascii() and each.isalpha() else each for each in surfaces])
