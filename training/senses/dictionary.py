"""JMdict, indexed by spelling, with a label for every sense."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..data.jmdict import Entry, Sense


class SenseId(NamedTuple):
    entry: int
    number: int  # From 1.


def fold(text: str) -> str:
    """Sudachi's forms have half-width letters and digits, and JMdict's have full-width ones."""
    return unicodedata.normalize("NFKC", text)


class Dictionary:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.number: entry for entry in entries}
        self._by_text: dict[str, list[Entry]] = defaultdict(list)
        self._names: dict[int, str] = {}
        taken = set()
        for number, entry in sorted(self.entries.items()):
            self._names[number] = f"{entry.name}:{number}" if entry.name in taken else entry.name
            taken.add(entry.name)
            for text in dict.fromkeys(fold(each.text) for each in entry.spellings + entry.readings):
                self._by_text[text].append(entry)
        self._by_name = {name: self.entries[number] for number, name in self._names.items()}

    @property
    def texts(self) -> Iterable[str]:
        return self._by_text.keys()

    def written(self, text: str) -> list[Entry]:
        """The entries that have this spelling or reading."""
        return self._by_text.get(fold(text), [])

    def named(self, name: str) -> Entry | None:
        return self._by_name.get(name)

    def name(self, entry: int) -> str:
        return self._names[entry]

    def label(self, sense: SenseId) -> str:
        return f"{self._names[sense.entry]}#{sense.number}"

    def sense(self, sense: SenseId) -> Sense:
        return self.entries[sense.entry].senses[sense.number - 1]

    def glossed(self, name: str, gloss: str, number: int = 0) -> SenseId | None:
        """The sense with this first gloss, nearest to `number`. Glosses outlast numbers across releases."""
        entry = self.named(name)
        if entry is None:
            return None
        numbers = [each for each, sense in enumerate(entry.senses, 1) if sense.glosses[0] == gloss]
        return SenseId(entry.number, min(numbers, key=lambda each: abs(each - number))) if numbers else None
