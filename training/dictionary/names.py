"""Gives a release of JMdict the names that users already hold. Each model is the ledger of the next."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy_newsense.dictionary.entries import Entry

from .matching import match_senses


class Named(NamedTuple):
    entries: list[Entry]  # By number.
    namesakes: list[int]  # The entries whose name needs their number, sorted.


def keep_names(release: list[Entry], ledger: Iterable[Entry] = (), namesakes: Iterable[int] = ()) -> Named:
    """The release's entries and those that it dropped, with the ledger's names and sense numbers."""
    earlier = {entry.number: entry for entry in ledger}
    today = {entry.number: entry for entry in release}
    entries = [_continued(entry, today.get(number)) for number, entry in earlier.items()]
    taken, numbered = {entry.name for entry in entries}, list(namesakes)
    for entry in release:
        if entry.number not in earlier:
            senses = tuple(sense._replace(is_added=bool(earlier)) for sense in entry.senses)
            entries.append(entry._replace(senses=senses))
            if entry.name in taken:
                numbered.append(entry.number)
            taken.add(entry.name)
    return Named(sorted(entries), sorted(numbered))


def _continued(earlier: Entry, today: Entry | None) -> Entry:
    if today is None:
        return earlier._replace(senses=tuple(sense._replace(order=0) for sense in earlier.senses))
    matches = match_senses(earlier.senses, today.senses)
    senses = [
        today.senses[matches[index]]._replace(is_added=sense.is_added)
        if index in matches
        else sense._replace(order=0)
        for index, sense in enumerate(earlier.senses)
    ]
    senses += [
        sense._replace(is_added=True)
        for index, sense in enumerate(today.senses)
        if index not in matches.values()
    ]
    return today._replace(senses=tuple(senses), kept_name="" if today.name == earlier.name else earlier.name)
