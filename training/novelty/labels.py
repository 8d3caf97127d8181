"""Model-labelled uses: written sentences, and verdicts on uses in the tuning text."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..data.corpus import read_documents
from ..data.sources import sources

SENTENCES = Path(__file__).parent / "judged" / "sentences.tsv"
VERDICTS = Path(__file__).parent / "judged" / "flags.tsv"
_NEW_COLUMNS = 2


class Case(NamedTuple):
    text: str
    start: int
    end: int
    is_new: bool


class Paragraph(NamedTuple):
    source: str
    document: str
    number: int
    text: str


Place = tuple[str, str, int, int]  # A source, a document, a paragraph's number and an offset in it.


def read_sentences(path: Path = SENTENCES) -> list[Case]:
    """Each line has two new uses of a word and then ordinary ones, with the word in brackets."""
    return [
        Case(
            text.replace("[", "").replace("]", ""),
            text.index("["),
            text.index("]") - 1,
            column < _NEW_COLUMNS,
        )
        for line in path.read_text(encoding="utf-8").splitlines()[1:]
        for column, text in enumerate(line.split("\t"))
    ]


def read_verdicts(path: Path = VERDICTS) -> dict[Place, str]:
    """Each is `new`, `ordinary` or `doubtful`, or `marked` for a new use that was found by reading."""
    with path.open(encoding="utf-8", newline="") as lines:
        return {
            (row["source"], row["document"], int(row["paragraph"]), int(row["start"])): row["verdict"]
            for row in csv.DictReader(lines, delimiter="\t")
        }


def tuning_text(data: Path) -> Iterator[list[Paragraph]]:
    """The paragraphs of each tuning source, and of the chat that is held out of the corpora."""
    paths = [*(source.path for source in sources(data, "tuning")), *data.glob("evaluation/clean/chat.jsonl*")]
    for path in paths:
        yield [
            Paragraph(path.name.partition(".")[0], name, number, text)
            for name, texts in read_documents(path)
            for number, text in enumerate(texts)
        ]
