"""Gathers corrections that touch into sites, since one error makes its neighbours look odd too."""

from collections.abc import Iterable
from typing import NamedTuple

from ..text.tokens import Tokens
from .corrections import Correction, surface_of

_WIDEST = 7  # Tokens.


class Site(NamedTuple):
    first: int  # Positions, inclusive.
    last: int
    corrections: list[Correction]

    @classmethod
    def of(cls, corrections: list[Correction]) -> "Site":
        return cls(
            min(each.first for each in corrections), max(each.last for each in corrections), corrections
        )

    def result(self, tokens: Tokens, correction: Correction) -> str:
        """What the correction makes of the whole site."""
        before = surface_of(tokens, self.first, correction.first - 1)
        return before + correction.text + surface_of(tokens, correction.last + 1, self.last)


def sites_of(tokens: Tokens, corrections: Iterable[Correction]) -> list[Site]:
    """Of corrections with the same result, the earliest gives its span and the others add their sources."""
    groups: list[list[tuple[int, Correction]]] = []
    first = last = -2
    for number, each in sorted(enumerate(corrections), key=lambda pair: pair[1].first):
        if each.first > last + 1 or each.last - first >= _WIDEST:
            groups.append([])
            first, last = each.first, each.last
        groups[-1].append((number, each))
        last = max(last, each.last)
    return [_merged(tokens, Site.of([each for _, each in sorted(group)])) for group in groups]


def _merged(tokens: Tokens, site: Site) -> Site:
    by_result: dict[str, Correction] = {}
    for each in site.corrections:
        sources = by_result.setdefault(site.result(tokens, each), each).sources
        for source, strength in each.sources.items():
            sources[source] = max(strength, sources.get(source, strength))
    return Site.of(list(by_result.values()))
