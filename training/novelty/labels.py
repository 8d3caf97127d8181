"""Model-labelled uses: written sentences, and verdicts on flags in running text."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Ints
from spacy_newsense.text.context import Contexts, Trait

from ..data.corpus import read_documents
from ..evaluation.clean_sets import half_of

TUNING_SENTENCES = Path(__file__).parent / "judged" / "sentences.tsv"
TUNING_VERDICTS = Path(__file__).parent / "judged" / "flags.tsv"
TUNING_WORDS = Path(__file__).parent / "judged" / "words.txt"
REPORTED_SENTENCES = Path(__file__).parents[1] / "evaluation" / "cases" / "slang.tsv"
REPORTED_VERDICTS = REPORTED_SENTENCES.with_name("new_sense_verdicts.tsv")
_NEW_COLUMNS = 2


class Case(NamedTuple):
    text: str
    start: int
    end: int
    new: bool


class Paragraph(NamedTuple):
    source: str
    document: str
    number: int
    text: str


Place = tuple[str, str, int, int]  # A source, a document, a paragraph's number and an offset in it.


def read_sentences(path: Path) -> list[Case]:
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


def positions_of(contexts: Contexts, cases: Iterable[Case]) -> Ints:
    """The first content word of each case, which is one text of `contexts`."""
    is_content = contexts.has(Trait.CONTENT)
    spans = (contexts.tokens.overlapping(text, case.start, case.end) for text, case in enumerate(cases))
    return np.array([max(span, key=lambda position: is_content[position]) for span in spans], dtype=int)


def read_words(path: Path) -> list[list[str]]:
    """The words of each block of lines."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return [block.split() for block in "\n".join(lines).split("\n\n")]


def read_verdicts(path: Path) -> dict[Place, str]:
    """Each is `new`, `ordinary` or `doubtful`."""
    with path.open(encoding="utf-8", newline="") as lines:
        return {
            (row["source"], row["document"], int(row["paragraph"]), int(row["start"])): row["verdict"]
            for row in csv.DictReader(lines, delimiter="\t")
        }


def unseen_sources(data: Path, half: str) -> Iterator[list[Paragraph]]:
    """The paragraphs of each source. A data folder without any, such as the sample, gives none."""
    for path in sorted(data.glob("evaluation/unseen/*.jsonl*")):
        yield [
            Paragraph(path.name.partition(".")[0], name, number, text)
            for name, texts in read_documents(path)
            if half_of(name) == half
            for number, text in enumerate(texts)
        ]
