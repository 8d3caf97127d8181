"""Conversion errors by the counts: words that lose, in their context, to a word with the same reading."""

from collections.abc import Iterator

from ..text.context import Contexts
from .contests import Evidence
from .corrections import Correction, Ground, adjoins
from .perceptron import Perceptron

_LEAST_LOG_ODDS = -3.0


def contested(evidence: Evidence, referee: Perceptron, contexts: Contexts) -> Iterator[Correction]:
    for (first, last, rival), log_odds in _log_odds(evidence, referee, contexts).items():
        if first == last or adjoins(contexts.tokens, first):
            strength = 1 + log_odds - _LEAST_LOG_ODDS
            yield Correction(first, last, evidence.homophones.rivals.texts[rival], {Ground.CONTEST: strength})


def _log_odds(
    evidence: Evidence, referee: Perceptron, contexts: Contexts
) -> dict[tuple[int, int, int], float]:
    """By first position, last position and rival."""
    found: dict[tuple[int, int, int], float] = {}
    for contests in evidence.contests(contexts):
        log_odds = referee(contests.features)[:, 0].round(4)
        kept = (log_odds >= _LEAST_LOG_ODDS).nonzero()[0]
        keys = (each[kept].tolist() for each in (contests.first, contests.last, contests.rival))
        found.update(zip(zip(*keys, strict=True), log_odds[kept].tolist(), strict=True))
    return found
