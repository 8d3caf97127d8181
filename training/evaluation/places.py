"""Places in the held-out sources. Labels are stored by place, since the text stays outside the project."""

import csv
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

CASES = Path(__file__).parent / "cases"
_SHOWN = 60  # Characters on each side of a place.


class Place(NamedTuple):
    source: str
    document: str
    start: int  # In the document's text.
    end: int

    @classmethod
    def of(cls, row: dict[str, str]) -> "Place":
        return cls(row["source"], row["document"], int(row["start"]), int(row["end"]))

    def overlaps(self, other: "Place") -> bool:
        is_same_text = (self.source, self.document) == (other.source, other.document)
        return is_same_text and self.start < other.end and other.start < self.end

    def shown_in(self, text: str) -> str:
        """On one line, with ⟦brackets⟧ around the place and ⏎ for a line break."""
        before, after = text[: self.start][-_SHOWN:], text[self.end :][:_SHOWN]
        return " ".join(f"{before}⟦{text[self.start : self.end]}⟧{after}".replace("\n", "⏎").split())


def shuffled(places: Iterable[Place]) -> list[Place]:
    """By a hash, so that two places keep their order whatever the others are."""
    return sorted(places, key=lambda place: blake2b(repr(tuple(place)).encode()).digest())


def drawn_evenly(places: Iterable[Place], count: int) -> list[Place]:
    """At random, from each source in turn. What a model drew is mostly drawn again for the next model."""
    order = shuffled(places)
    sources = sorted({place.source for place in order})
    turns = zip_longest(*([place for place in order if place.source == source] for source in sources))
    return list(islice(filter(None, chain.from_iterable(turns)), count))


def read_table(path: Path) -> list[dict[str, str]]:
    """Tabs separate the cells, the first row names them, and `#` starts a comment line."""
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t", restval=""))


def write_table(path: Path, comment: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"# {comment}\n")
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])
