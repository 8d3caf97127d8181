"""Finds conversion errors: words that lose, in their context, to a word with the same reading."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..text.context import Contexts
from .contests import Evidence
from .word_fit import Network

MOST_SUGGESTIONS = 3
# A further suggestion needs at least this share of the best one's probability.
_RUNNER_UP = 0.05


class TypoSite(NamedTuple):
    first: int  # Positions, inclusive.
    last: int
    suggestions: list[str]  # Best first. Each replaces the whole site.
    score: float


@dataclass(frozen=True)
class TypoModel:
    evidence: Evidence
    judge: Network  # From a contest's features to the log odds that the rival was meant.
    threshold: float

    def find(self, contexts: Contexts, threshold: float | None = None) -> list[TypoSite]:
        """The sites whose score reaches the threshold, in order. They neither overlap nor touch."""
        threshold = self.threshold if threshold is None else threshold
        least = threshold * _RUNNER_UP
        scores = self._scores(self.evidence, contexts, least)
        if scores and len(self.evidence.tables) > 1:
            # A user's counts can clear a word but not accuse it: their field's favourite words would
            # beat every homophone that their corpus happens to lack.
            general = self._scores(replace(self.evidence, tables=self.evidence.tables[:1]), contexts, least)
            scores = {key: min(score, general[key]) for key, score in scores.items() if key in general}
        options: dict[tuple[int, int], list[tuple[float, str]]] = defaultdict(list)
        for (first, last, rival), score in scores.items():
            options[first, last].append((score, self.evidence.homophones.rivals.texts[rival]))
        sites = (_site(*span, scored) for span, scored in options.items())
        return _best_apart([site for site in sites if site.score >= threshold])

    def _scores(
        self, evidence: Evidence, contexts: Contexts, least: float
    ) -> dict[tuple[int, int, int], float]:
        """By first position, last position and rival."""
        found: dict[tuple[int, int, int], float] = {}
        for contests in evidence.contests(contexts):
            log_odds = self.judge(contests.features)[:, 0]
            scores = np.round(np.exp(-np.logaddexp(0, -log_odds)), 4)
            kept = (scores >= least).nonzero()[0]
            keys = (each[kept].tolist() for each in (contests.first, contests.last, contests.rival))
            found.update(zip(zip(*keys, strict=True), scores[kept].tolist(), strict=True))
        return found


def _site(first: int, last: int, scored: list[tuple[float, str]]) -> TypoSite:
    scored.sort(key=lambda option: -option[0])
    best = scored[0][0]
    suggestions = dict.fromkeys(text for score, text in scored if score >= best * _RUNNER_UP)
    return TypoSite(first, last, list(suggestions)[:MOST_SUGGESTIONS], best)


def _best_apart(sites: list[TypoSite]) -> list[TypoSite]:
    """An error makes its neighbours look odd too, so only the strongest of touching sites stays."""
    taken: set[int] = set()
    kept = []
    for site in sorted(sites, key=lambda site: (-site.score, site.first, site.last)):
        if taken.isdisjoint(range(site.first - 1, site.last + 2)):
            taken.update(range(site.first, site.last + 1))
            kept.append(site)
    return sorted(kept)
