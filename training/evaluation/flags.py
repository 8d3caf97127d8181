"""How many of a checker's flags on the reported sources are real, by blind verdicts on a random part."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Span

from ..data.sources import SourceDocument
from .places import CASES, Place, drawn_evenly, read_table
from .reading import read_whole
from .results import table

DRAWN = 150
VERDICTS = CASES / "verdicts"
REAL, WRONG = "real", "wrong"


class Group(StrEnum):
    """The component's span groups that hold flags."""

    TYPOS = "typos"
    NEW_SENSES = "new_senses"


class Precision(NamedTuple):
    characters: int
    flags: int
    real: int  # This and the next two divide the drawn flags.
    wrong: int
    unjudged: int

    @property
    def share_real(self) -> float | None:
        return self.real / (self.real + self.wrong) if self.real + self.wrong else None

    @property
    def rate(self) -> float:
        """Flags per 10,000 characters."""
        return 10_000 * self.flags / max(self.characters, 1)

    @property
    def false_rate(self) -> float | None:
        """Holds within one source only, since the draw favours the sources with few flags."""
        if self.share_real is None:
            return None if self.flags else 0.0
        return self.rate * (1 - self.share_real)


def spans_in(nlp: Language, documents: Sequence[SourceDocument], group: str) -> dict[Place, Span]:
    return {
        Place(document.source, document.id, offset + span.start_char, offset + span.end_char): span
        for number, offset, doc in read_whole(nlp, (each.text for each in documents))
        for document in [documents[number]]
        for span in doc.spans[str(group)]
    }


def read_verdicts(group: Group, folder: Path = VERDICTS) -> dict[Place, bool]:
    """Whether a flag at exactly this place is real."""
    return {Place.of(row): row["verdict"] == REAL for row in read_table(folder / f"{group}.tsv")}


def precision_by_source(
    documents: Iterable[SourceDocument], flags: Collection[Place], verdicts: dict[Place, bool]
) -> dict[str, Precision]:
    characters: Counter[str] = Counter()
    for document in documents:
        characters[document.source] += len(document.text)
    counts = Counter(flag.source for flag in flags)
    drawn = Counter((flag.source, verdicts.get(flag)) for flag in drawn_evenly(flags, DRAWN))
    return {
        source: Precision(
            size, counts[source], drawn[source, True], drawn[source, False], drawn[source, None]
        )
        for source, size in characters.items()
    }


def total(by_source: dict[str, Precision]) -> Precision:
    return Precision._make(map(sum, zip(Precision(0, 0, 0, 0, 0), *by_source.values(), strict=True)))


def precision_table(title: str, by_source: dict[str, Precision]) -> str:
    header = ["Source", "Characters", "Flags", "Drawn: real", "Wrong", "Unjudged", "Share real"]
    rows = [[name, *each, each.share_real, each.rate, each.false_rate] for name, each in by_source.items()]
    every = total(by_source)
    rows.append(["all", *every, every.share_real, every.rate, None])
    return table(title, [*header, "Flags per 10,000 characters", "False ones"], rows)
