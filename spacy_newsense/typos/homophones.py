"""Which other words each span could have been meant as."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, find
from .spans import Spans


@dataclass(frozen=True)
class Rivals:
    """The spellings that can be suggested. Every field has one value a rival."""

    texts: list[str]
    surface: Keys  # These four are as in `Spans`.
    norm: Keys
    reading: Keys
    kanji: Keys
    word: Ints  # The index in `Homophones.words`.
    traits: Ints


class Matches(NamedTuple):
    """Every field has one value a pair of a span and a rival. They are ordered by span."""

    span: Ints
    rival: Ints
    link: Ints


@dataclass(frozen=True)
class Homophones:
    """A list of rivals for each known surface, and one for each reading, which serves unknown surfaces.

    A *link* is one place in one list.
    """

    rivals: Rivals
    words: Keys  # (words,) Sorted `word_key`s.
    uses: Floats  # (words,) In the corpora.
    rows: Ints  # (words,) In `lexicon.vectors`.
    keys: Keys  # (lists,) Sorted keys of surfaces and of readings.
    bounds: Ints  # (lists + 1,) Each list's first link.
    link_rival: Ints  # (links,)
    link_share: Ints  # (links,) How often the surface has the rival's reading, in percent. 0 for a reading.
    link_related: Bools  # (links,) One word to a dictionary, but writers tell them apart: 挙げる, 揚げる.

    def uses_of(self, words: Ints) -> Floats:
        """Takes indices in `words`, with -1 for an unknown word."""
        return np.where(words >= 0, self.uses[words], 0)

    def match(self, spans: Spans) -> Matches:
        by_surface = find(self.keys, spans.surface)
        lists = np.where(by_surface >= 0, by_surface, find(self.keys, spans.reading))
        starts = self.bounds[lists]
        span, link = expand_ranges(starts, np.where(lists >= 0, self.bounds[lists + 1], starts))
        rival = self.link_rival[link]
        written, meant = spans.kanji[span], self.rivals.kanji[rival]
        # Kanji in place of kana, or the reverse, is a matter of style: 子供, 子ども.
        both = written & meant
        differs = (both != written) & (both != meant)
        kept = differs & ((spans.norm[span] != self.rivals.norm[rival]) | self.link_related[link])
        return Matches(span[kept], rival[kept], link[kept])
