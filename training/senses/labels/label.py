"""A labelled use, wherever it comes from."""

from functools import cache
from typing import NamedTuple

from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.senses.keys import UNLISTED, sense_key


class Label(NamedTuple):
    text: str
    start: int  # The word starts within these characters.
    end: int
    senses: tuple[int, ...]  # The keys of all that fit, the best first.


class SenseNames:
    def __init__(self, dictionary: PackedDictionary) -> None:
        self._named = cache(dictionary.named)

    def key_of(self, name: str) -> int:
        """0 if the dictionary lacks the entry, or has dropped the sense."""
        entry_name, _, number = name.rpartition("#")
        entry = self._named(entry_name)
        if entry is None or int(number) not in (*UNLISTED, *entry.current_senses):
            return 0
        return sense_key(entry.number, int(number))

    def keys_of(self, names: list[str] | tuple[str, ...]) -> tuple[int, ...]:
        return tuple(filter(None, map(self.key_of, names)))
