"""Chooses among the matches: which entries a span can be, and which spans are units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, expand_ranges, is_new, logistic
from ..text.context import Contexts
from .features import ENTRY_FEATURES, UNIT_FEATURES, facts_of
from .idioms import Idioms
from .matching import Matches, chosen, is_listed_so, matches_in
from .morphemes import Morphemes, Role
from .table import EntryTable
from .units import NO_UNITS, Candidates, Found, Kind, Units

# An entry that is less likely than this share of the likeliest is left out, unless it is usually written so.
# Then it is raised to this share: the index's sentences are narrow, and the sense model reads more context.
_LEAST_SHARE = np.log(0.02)
# Log odds for each morpheme, in choosing between spans that overlap.
_LONGER = 5.0
_IS_PHRASE = np.array([kind in (Kind.COMPOUND, Kind.EXPRESSION) for kind in Kind])


class Spans(NamedTuple):
    """Each field has shape (spans,)."""

    best: Ints  # Its first match, which is the likeliest.
    stop: Ints  # The match after its last.
    first: Ints  # Morphemes.
    last: Ints
    odds: Floats  # That it is one entry, unless a longer span is.
    kind: Ints


@dataclass(frozen=True)
class EntryFinder:
    table: EntryTable
    entry_weights: Ints  # Of `ENTRY_FEATURES`.
    unit_weights: Ints  # Of `UNIT_FEATURES`.
    idioms: Idioms

    def find(self, contexts: Contexts) -> Found:
        text = Morphemes(contexts.tokens)
        matches, priors = self.ranked(matches_in(text, self.table), text)
        spans = self._spans(matches, text)
        matches, odds = self.idioms.judged(matches, spans.best, spans.odds, text, contexts.lexicon.vectors)
        spans = chosen(spans._replace(odds=odds), odds > 0)
        outer = chosen(spans, _without_overlap(spans))
        units = self._units(outer, matches, priors, text)
        if not _IS_PHRASE[outer.kind].any():
            return Found(units, NO_UNITS)
        return Found(units, self._units(_inside_phrases(spans, outer, len(text)), matches, priors, text))

    def ranked(self, matches: Matches, text: Morphemes) -> tuple[Matches, Floats]:
        """The plausible matches of each span, the likeliest first, and their log priors."""
        starts = is_new(matches.first, matches.last)
        span = starts.cumsum() - 1
        rivalled = (np.bincount(span)[span] > 1).nonzero()[0]
        scores = np.zeros(len(span))
        scores[rivalled] = ENTRY_FEATURES.score(
            facts_of(chosen(matches, rivalled), text, self.table), self.entry_weights
        )
        order = np.arange(len(span))
        order[rivalled] = rivalled[np.lexsort([-scores[rivalled], span[rivalled]])]
        best = order[starts][span]
        scores -= scores[best]
        is_homograph = is_listed_so(matches, self.table.listed(matches.row)) & (
            matches.text == matches.text[best]
        )
        kept = order[((scores > _LEAST_SHARE) | is_homograph)[order]]
        scores, span = np.maximum(scores[kept], _LEAST_SHARE), span[kept]
        return chosen(matches, kept), scores - np.log(np.bincount(span, np.exp(scores)))[span]

    def _spans(self, matches: Matches, text: Morphemes) -> Spans:
        best = is_new(matches.first, matches.last).nonzero()[0]
        first, last = matches.first[best], matches.last[best]
        longer = (first < last).nonzero()[0]
        facts = facts_of(chosen(matches, best[longer]), text, self.table)
        odds, kind = np.full(len(best), np.inf), np.full(len(best), Kind.WORD.value)
        odds[longer] = UNIT_FEATURES.score(facts, self.unit_weights)
        is_word = (facts["is_one_token"] > 0) & (facts["departure"] == 0)
        is_word |= text.position[first[longer]] == text.position[last[longer]]
        kind[longer] = np.where(is_word, Kind.WORD.value, facts["kind"])
        return Spans(best, np.append(best, len(matches.first))[1:], first, last, odds, kind)

    def _units(self, spans: Spans, matches: Matches, priors: Floats, text: Morphemes) -> Units:
        first, last, position = spans.first, spans.last, text.position
        unit, match = expand_ranges(spans.best, spans.stop)
        content = np.maximum.accumulate(np.arange(len(text)) * text.has(Role.CONTENT))
        gap = np.array([matches.gap_start[spans.best], matches.gap_end[spans.best]]).T
        return Units(
            position[first],
            position[last],
            position[np.maximum(content[last], first)],
            text.start[first],
            text.end[last],
            (position[first - 1] == position[first]) | (position[last + 1] == position[last]),
            spans.kind,
            logistic(spans.odds),
            position[gap] * (gap[:, :1] < gap[:, 1:]),
            Candidates(unit, self.table.numbers[matches.entry[match]], priors[match], matches.senses[match]),
        )


def _inside_phrases(spans: Spans, outer: Spans, morphemes: int) -> Spans:
    """The words and grammar patterns within the compounds and expressions of `outer`."""
    phrases = _IS_PHRASE[outer.kind]
    owners, covered = expand_ranges(outer.first[phrases], outer.last[phrases] + 1)
    phrase = np.zeros(morphemes, dtype=np.intp)
    phrase[covered] = owners + 1
    is_inside = (phrase[spans.first] > 0) & (phrase[spans.first] == phrase[spans.last])
    inner = chosen(spans, is_inside & ~_IS_PHRASE[spans.kind])
    return chosen(inner, _without_overlap(inner))


def _without_overlap(spans: Spans) -> Bools:
    """Which to keep: the longer and likelier first, and then the single morphemes that are left."""
    longer = (spans.first < spans.last).nonzero()[0]
    first, stop = spans.first[longer], spans.last[longer] + 1
    order = np.argsort(-(spans.odds[longer] + _LONGER * (stop - first)), kind="stable")
    taken = bytearray(int(spans.last.max(initial=0)) + 1)
    kept = []
    for span, start, end in zip(
        longer[order].tolist(), first[order].tolist(), stop[order].tolist(), strict=True
    ):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append(span)
    is_kept = (spans.first == spans.last) & ~np.frombuffer(taken, dtype=bool)[spans.first]
    is_kept[kept] = True
    return is_kept
