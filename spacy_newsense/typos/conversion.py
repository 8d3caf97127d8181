"""Conversion errors by the counts: words that lose, in their context, to a word with the same reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..counts import CountTable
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


def reprieves(
    evidence: Evidence, referee: Perceptron, contexts: Contexts, tables: Sequence[CountTable]
) -> dict[int, float]:
    """By position, how far a user's counts lower the log odds of the strongest rival.

    They can clear a word but not accuse it: a field's favourite words would beat every homophone that
    its corpus happens to lack.
    """
    general = _log_odds(evidence, referee, contexts)
    in_field = _log_odds(replace(evidence, tables=(*evidence.tables, *tables)), referee, contexts)
    return {
        position: max(general[contest] - in_field.get(contest, 2 * _LEAST_LOG_ODDS), 0)
        for contest in sorted(general, key=general.__getitem__)
        for position in contest[:2]
    }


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
