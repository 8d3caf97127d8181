"""Reads the sets of real uses whose senses were labelled blind. They hold offsets, and the data the text."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.errors import InputError

from ..data.corpus import read_texts

SENSE_SETS = Path(__file__).parent / "cases" / "senses"


class SenseCase(NamedTuple):
    file: str  # Relative to the data folder.
    document: str
    paragraph: str
    start: int  # In the paragraph.
    end: int
    word: str  # The dictionary form, spelt as in the text.
    answers: tuple[tuple[int, int], ...]  # JMdict's entry and sense numbers, the best first. Any is right.
    in_expression: bool  # Inside an idiom or a fixed phrase, so the answer is only the nearest sense.


def paragraph_at(text: str, offset: int) -> tuple[int, str]:
    """The paragraph that holds an offset, after its own offset."""
    start = text.rfind("\n", 0, offset) + 1
    return start, text[start:].partition("\n")[0]


def read_sense_cases(data: Path, path: Path) -> list[SenseCase]:
    """The cases of one set, file by file. Those of a file that the data folder lacks are left out."""
    rows = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            file, *row = line.split("\t")
            rows[file].append(row)
    cases = []
    for file in filter(lambda file: (data / file).exists(), rows):
        wanted = {row[0] for row in rows[file]}
        texts = {name: text for name, text in read_texts(data / file) if name in wanted}
        for document, start, end, surface, word, senses, place in rows[file]:
            text = texts.get(document, "")
            if text[int(start) : int(end)] != surface:
                raise InputError(
                    f"{data / file} is not the text that {path.name} labels: "
                    f"document {document} has no {surface} at {start}."
                )
            offset, paragraph = paragraph_at(text, int(start))
            span = int(start) - offset, int(end) - offset
            pairs = (sense.split("#") for sense in senses.split())
            answers = tuple((int(entry), int(number)) for entry, number in pairs)
            cases.append(SenseCase(file, document, paragraph, *span, word, answers, place == "expression"))
    return cases


def reported_sets(data: Path, names: Iterable[str]) -> dict[str, list[SenseCase]]:
    """Those of which the data folder has any text."""
    return {name: cases for name in names if (cases := read_sense_cases(data, SENSE_SETS / f"{name}.tsv"))}
