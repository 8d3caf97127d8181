"""Runs the rules, and merges their flags with the statistical checker's."""

from collections.abc import Callable, Collection, Iterable, Sequence
from operator import attrgetter

from ...text.tokens import Tokens
from ..kinds import DEFAULT_KINDS, TypoKind
from ..repeats import Repeats
from ..typo import Typo
from . import conversion, extra, inconsistent, long_vowels, punctuation, spelling, usage
from .writing import SCORE, Hit, Writing

# Where two flag the same place, the earlier is kept.
RULES: dict[TypoKind, Callable[[Writing], Iterable[Hit]]] = {
    TypoKind.SPELLING: spelling.find,
    TypoKind.CONVERSION: conversion.find,
    TypoKind.SUBSTITUTED: long_vowels.find,
    TypoKind.EXTRA: extra.find,
    TypoKind.PUNCTUATION: punctuation.find,
    TypoKind.USAGE: usage.find,
    TypoKind.INCONSISTENT: inconsistent.find,
}
# These yield to the judge: asking for a kind must change no other flag, and an open bracket must hide none.
_YIELDING = (TypoKind.PUNCTUATION, TypoKind.USAGE, TypoKind.INCONSISTENT)


def with_rules(
    judged: Iterable[Typo],
    tokens: Tokens,
    documents: Sequence[Repeats] | None = None,
    kinds: Collection[str] | None = None,
    threshold: float | None = None,
) -> list[Typo]:
    """The judge's typos and the rules', of these kinds, in order and with one flag at any place."""
    kinds = DEFAULT_KINDS if kinds is None else kinds
    writing = Writing(tokens, documents)
    ruled = [
        writing.typo(hit, kind)
        for kind, find in RULES.items()
        if kind in kinds and (threshold is None or threshold <= SCORE)
        for hit in sorted(find(writing), key=lambda hit: (hit.start, -hit.end))
    ]
    ranked = [
        *(typo for typo in ruled if typo.kind not in _YIELDING),
        *(typo for typo in judged if typo.kind in kinds),
        *(typo for typo in ruled if typo.kind in _YIELDING),
    ]
    kept, taken = [], set[int]()
    for typo in ranked:
        if taken.isdisjoint(positions := range(typo.first, typo.last + 1)):
            kept.append(typo)
            taken.update(positions)
    return sorted(kept, key=attrgetter("first"))
