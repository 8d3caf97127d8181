"""The known words that sound like a span, or nearly: 内 for ない, 関心 for 監視, メソッド for メッソド."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, keys_of
from ..text.kana import KANJI, KATAKANA, to_hiragana, to_katakana
from ..text.lexicon import short_keys
from ..text.tokens import Tokens
from .corrections import Correction, Ground, adjoins, surface_of
from .ngrams import KeyFilter, pair_keys, surface_keys

_SHORTEST_NEAR = 3  # Of a reading. With fewer kana, everything is near.
_LONGEST = 16
_SPANS = ((0, 0), (0, 1), (-1, 0), (0, 2))
_MOST_WEIGHED, _MOST_PROPOSED = 24, 4
# A rough order, in the units of a log count. The judge has the last word.
_SAME_READING, _SHARED_LETTERS, _SEEN_BESIDE, _MOST_USES = 4.0, 6.0, 3.0, 7.0


def sound_keys(reading: str) -> Ints:
    """The reading's own key first. Two readings one edit apart have a key in common."""
    shortened = [reading[:cut] + reading[cut + 1 :] for cut in range(len(reading))]
    near = shortened if _SHORTEST_NEAR <= len(reading) <= _LONGEST else []
    return short_keys(keys_of(list(dict.fromkeys([reading, *near]))))


@dataclass(frozen=True)
class Spellings:
    texts: list[str]  # Sorted.
    readings: Ints  # Beside `texts`: the first of `sound_keys`.
    logs: Floats  # Beside `texts`: of its uses in the corpora.
    keys: Ints  # All the `sound_keys`, sorted.
    owners: Ints  # Beside `keys`: the index in `texts`.

    @cached_property
    def loanwords(self) -> dict[str, float]:
        """The words in katakana, each with the log of its uses."""
        words = zip(self.texts, self.logs.tolist(), strict=True)
        return {text: log for text, log in words if "ァ" <= text < "ー" and KATAKANA.fullmatch(text)}

    def has(self, text: str) -> bool:
        place = bisect_left(self.texts, text)
        return self.texts[place : place + 1] == [text]

    def near(self, reading: str) -> list[str]:
        return [self.texts[number] for number in self._sharing(sound_keys(reading)).tolist()]

    def _sharing(self, keys: Ints) -> Ints:
        _, places = expand_ranges(self.keys.searchsorted(keys), self.keys.searchsorted(keys, "right"))
        return np.unique(self.owners[places])

    def corrections_at(
        self, tokens: Tokens, position: int, seen: KeyFilter, strength: float
    ) -> list[Correction]:
        ranked: list[tuple[float, Correction]] = []
        for start, end in _SPANS:
            first, last = position + start, position + end
            if all(adjoins(tokens, each) for each in range(first, last)):
                ranked += self._ranked(tokens, first, last, seen)
        best = [each for _, each in sorted(ranked, key=lambda each: -each[0])[:_MOST_PROPOSED]]
        for correction in best:
            correction.grounds[Ground.RECONVERTED] = strength
        return best

    def _ranked(
        self, tokens: Tokens, first: int, last: int, seen: KeyFilter
    ) -> list[tuple[float, Correction]]:
        forms = [tokens.form(each) for each in range(first, last + 1)]
        written = surface_of(tokens, first, last)
        reading = "".join(
            each.reading if KANJI.search(each.surface) else to_katakana(each.surface) for each in forms
        )
        if not (written.isalpha() and KATAKANA.fullmatch(reading)):
            return []
        keys = sound_keys(reading)
        found = self._sharing(keys)
        is_same = self.readings[found] == keys[0]
        ranks = np.minimum(self.logs[found], _MOST_USES) + _SAME_READING * is_same
        options: dict[str, tuple[float, bool]] = {}
        if len(forms) == 1 and KANJI.search(written):
            options[to_hiragana(reading)] = (_SAME_READING + _MOST_USES / 2, True)
        letters = set(written)
        for number, rank, same in zip(found.tolist(), ranks.tolist(), is_same.tolist(), strict=True):
            text = self.texts[number]
            shared = len(letters.intersection(text)) / max(len(letters), len(text))
            if text != written and text not in (each.surface for each in forms):
                options[text] = (rank + _SHARED_LETTERS * shared, same)
        texts = sorted(options, key=lambda text: -options[text][0])[:_MOST_WEIGHED]
        own = surface_keys([tokens.form(first - 1).surface, tokens.form(last + 1).surface, *texts])
        beside = seen.has(
            np.array([pair_keys(own[:1].repeat(len(texts)), own[2:]), pair_keys(own[2:], own[1:2])])
        )
        return [
            (
                options[text][0] + _SEEN_BESIDE * sides,
                Correction(first, last, text, {Ground.SAME_READING: 1.0} if options[text][1] else {}),
            )
            for text, sides in zip(texts, beside.sum(axis=0).tolist(), strict=True)
        ]
