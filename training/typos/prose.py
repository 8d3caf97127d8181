"""Running text that no model has learnt from, and model-labelled verdicts on the flags in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.arrays import key_of
from spacy_newsense.typos.repeats import Repeats

from ..data.corpus import read_texts
from ..data.sources import SourceDocument, documents
from ..evaluation.known_errors import written_errors
from ..evaluation.places import Place, read_table

VERDICTS = Path(__file__).with_name("verdicts.tsv")
MARKED = Path(__file__).with_name("marked_errors.tsv")
TEXTBOOK = Path(__file__).with_name("textbook_errors.txt")
WRITTEN = "right_sentences"  # The source of the model-written ones.
_MOST_CLEAN_CHARACTERS = 110_000  # Of each set. Their genres are the corpora's, so they teach less.
_SAME_AUTHOR = {"spiegel": "blog_spiegel", "EzoeRyou": "blog_ezoe", "8novels": "novel"}


class Paragraph(NamedTuple):
    source: str
    document: str
    offset: int  # In the document's text.
    text: str
    repeats: Repeats

    def place(self, start: int, end: int) -> Place:
        return Place(self.source, self.document, self.offset + start, self.offset + end)


class Mark(NamedTuple):
    """An error that was found by reading the text, and not by judging a flag."""

    place: Place  # Of no length for a dropped character.
    replacement: str

    def touches(self, other: Place) -> bool:
        margin = self.place.start == self.place.end
        return other.overlaps(
            self.place._replace(start=self.place.start - margin, end=self.place.end + margin)
        )


def marks() -> list[Mark]:
    return [Mark(Place.of(row), row["replacement"]) for row in read_table(MARKED)]


def author_of(source: str) -> str:
    """Of a repository or a source of prose. Some gave both."""
    owner = source.partition("/")[0].partition("-")[0]
    return _SAME_AUTHOR.get(owner, owner)


def tuning_prose(data: Path) -> list[Paragraph]:
    """A data folder with no evaluation text, such as the sample, lends its corpora."""
    held_out = [*documents(data, "tuning"), *_beginnings(data.glob("evaluation/clean/*.jsonl*"))]
    lines = Path(__file__).with_name(f"{WRITTEN}.txt").read_text(encoding="utf-8").splitlines()
    lines += [each.right for each in written_errors(TEXTBOOK)]
    written = [SourceDocument(WRITTEN, line, line) for line in lines if not line.startswith("#")]
    return [
        Paragraph(source, name, line.start(), line[0], repeats)
        for source, name, text in (held_out or list(_beginnings(data.glob("corpora/*/*.jsonl*")))) + written
        for repeats in [Repeats.of([text])]
        for line in re.finditer(r".*\S.*", text)
    ]


def _beginnings(paths: Iterable[Path]) -> Iterator[SourceDocument]:
    """And the documents with a marked error."""
    marked = {mark.place[:2] for mark in marks()}
    for path in sorted(paths):
        source, size = path.name.partition(".")[0], 0
        for name, text in read_texts(path):
            is_early = key_of(name) % 2 == 0 and size < _MOST_CLEAN_CHARACTERS
            size += len(text) * is_early
            if is_early or (source, name) in marked:
                yield SourceDocument(source, name, text[:_MOST_CLEAN_CHARACTERS])


class Verdicts:
    def __init__(self, path: Path = VERDICTS) -> None:
        self._by_document: dict[tuple[str, str], list[tuple[Place, bool]]] = defaultdict(list)
        for row in read_table(path):
            self._by_document[row["source"], row["document"]].append(
                (Place.of(row), row["verdict"] == "error")
            )
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)
        for mark in marks():
            self._marks[mark.place[:2]].append(mark)

    def marks_at(self, place: Place) -> list[Mark]:
        return [mark for mark in self._marks.get(place[:2], ()) if mark.touches(place)]

    def of(self, place: Place) -> bool | None:
        """Whether an editor would change the text there. None if it has not been judged."""
        judged = self._by_document.get((place.source, place.document), ())
        verdicts = [is_error for other, is_error in judged if other.overlaps(place)]
        verdicts += [True for _ in self.marks_at(place)]
        return any(verdicts) if verdicts else None
