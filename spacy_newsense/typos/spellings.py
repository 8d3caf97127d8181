"""The words that can be suggested, and how to find them by their sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Keys, expand_ranges, mix, places_in
from ..text.kana import KATAKANA
from ..text.lexicon import short_keys
from .strings import Strings

_SHORTEST_NEAR = 3  # Of a reading. With fewer kana, everything is near.
_LONGEST_NEAR = 16


def index_keys(strings: Keys) -> Ints:
    return short_keys(mix(strings, 0))


def sound_keys(readings: Sequence[str]) -> tuple[Ints, Ints]:
    """Which reading, and a key of it. Two readings that are one edit apart have a key in common."""
    sounds = [
        (number, sound)
        for number, reading in enumerate(readings)
        for cuts in [range(len(reading) * (_SHORTEST_NEAR <= len(reading) <= _LONGEST_NEAR))]
        for sound in dict.fromkeys([reading, *(reading[:cut] + reading[cut + 1 :] for cut in cuts)])
    ]
    owners = np.array([number for number, _ in sounds], dtype=np.int64)
    return owners, index_keys(Strings.of([sound for _, sound in sounds]).key)


@dataclass(frozen=True)
class WordIndex:
    keys: Ints  # Sorted. A key stands once for each of its words.
    words: Ints  # Beside `keys`: the index in `Spellings.texts`.

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """Every word of each key, as (the index in `keys`, the word)."""
        owners, places = expand_ranges(places_in(self.keys, keys), places_in(self.keys, keys, "right"))
        return owners, self.words[places].astype(np.int64)


@dataclass(frozen=True)
class Spellings:
    """A *word* is a spelling in one inflection with one reading."""

    texts: list[str]
    lemmas: list[str]  # Beside `texts`. Empty for a word that is no content word.
    readings: Ints  # Beside `texts`: as `index_keys`.
    logs: Floats  # Beside `texts`: of its uses in the corpora.
    by_sound: WordIndex  # By `sound_keys`.
    # By their reading, the words with kanji. A surface with several readings, or with mere variants among
    # those words, has a list of its own.
    homophones: WordIndex
    only_variants: Ints  # The sorted `index_keys` of the surfaces whose own list is empty.

    @cached_property
    def strings(self) -> Strings:
        return Strings.of(self.texts)

    @cached_property
    def lemma_keys(self) -> Keys:
        return Strings.of(self.lemmas).key

    @cached_property
    def loanwords(self) -> dict[str, float]:
        """The words in katakana, each with the log of its uses."""
        words = zip(self.texts, self.logs.tolist(), strict=True)
        return {text: log for text, log in words if "ァ" <= text < "ー" and KATAKANA.fullmatch(text)}

    def near(self, readings: Sequence[str]) -> tuple[Ints, Ints]:
        """The words that sound like each reading or nearly, as (the index in `readings`, the word)."""
        owners, keys = sound_keys(readings)
        found, words = self.by_sound.find(keys)
        return np.divmod(np.unique(owners[found] * len(self.texts) + words), len(self.texts))
