"""What the step `dictionary` leaves for the later steps."""

from dataclasses import dataclass
from pathlib import Path

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.store.parts import load_part

from .matching import match_senses, successor


@dataclass(frozen=True)
class SenseNumbers:
    """Translates the sense numbers of a file of JMdict, which hold for its date alone, to the model's."""

    changed: dict[str, list[int]]  # By entry number: the model's number for each of the file's senses.

    @classmethod
    def of(cls, release: list[Entry], entries: list[Entry]) -> "SenseNumbers":
        named = {entry.number: entry for entry in entries}
        numbers = ((entry.number, _numbers(entry, named.get(entry.number))) for entry in release)
        return cls({str(entry): each for entry, each in numbers if each is not None})

    def stable(self, entry: int, position: int) -> int:
        """The number of the sense at this position, from 1, in the file's entry.

        A dropped sense gives the one that took it over, or else 0.
        """
        numbers = self.changed.get(str(entry))
        if numbers is None:
            return position
        return numbers[position - 1] if 1 <= position <= len(numbers) else 0


def load_dictionary(build: Path) -> PackedDictionary:
    return load_part(PackedDictionary, build / "dictionary", "dictionary")


def load_entries(build: Path) -> dict[int, Entry]:
    """The entries that JMdict has today, by number, with the model's names and sense numbers."""
    return {entry.number: entry for entry in load_dictionary(build) if not entry.is_dropped}


def load_sense_numbers(build: Path, folder: str) -> SenseNumbers:
    """For the file in this folder of the data: `jmdict.PUBLISHED` or `jmdict.REBUILT`."""
    return load_part(SenseNumbers, build / "dictionary", f"numbers_{folder}")


def _numbers(written: Entry, named: Entry | None) -> list[int] | None:
    """None if the file's numbers are the model's."""
    numbers = [0] * len(written.senses)
    if named is None or named.is_dropped:
        return numbers
    current = named.current_senses
    for position, index in match_senses(written.senses, named.senses).items():
        if not named.senses[index].is_dropped:
            numbers[position] = index + 1
        elif (
            heir := successor(named.senses[index], [named.senses[each - 1] for each in current])
        ) is not None:
            numbers[position] = current[heir]
    return None if numbers == list(range(1, len(named.senses) + 1)) else numbers
