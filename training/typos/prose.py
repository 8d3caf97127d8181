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
TEXTBOOK = Path(__file__).with_name("textbook_errors.txt")
WRITTEN = "right_sentences"  # The source of the model-written ones.
_MOST_CLEAN_CHARACTERS = 110_000  # Of each set. Their genres are the corpora's, so they teach less.


class Paragraph(NamedTuple):
    source: str
    document: str
    offset: int  # In the document's text.
    text: str
    repeats: Repeats

    def place(self, start: int, end: int) -> Place:
        return Place(self.source, self.document, self.offset + start, self.offset + end)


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
    for path in sorted(paths):
        size = 0
        for name, text in read_texts(path):
            if key_of(name) % 2 == 0 and size < _MOST_CLEAN_CHARACTERS:
                size += len(text)
                yield SourceDocument(path.name.partition(".")[0], name, text[:_MOST_CLEAN_CHARACTERS])


class Verdicts:
    def __init__(self, path: Path = VERDICTS) -> None:
        self._by_document: dict[tuple[str, str], list[tuple[Place, bool]]] = defaultdict(list)
        for row in read_table(path):
            self._by_document[row["source"], row["document"]].append(
                (Place.of(row), row["verdict"] == "error")
            )

    def of(self, place: Place) -> bool | None:
        """Whether an editor would change the text there. None if it has not been judged."""
        judged = self._by_document.get((place.source, place.document), ())
        verdicts = [is_error for other, is_error in judged if other.overlaps(place)]
        return any(verdicts) if verdicts else None
