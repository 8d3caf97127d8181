"""Reads the sets of real uses whose senses were labelled blind. They hold offsets, and the data the text."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.errors import InputError

from ..data.corpus import read_texts
from .places import CASES, read_table

SENSE_SETS = CASES / "senses"


class SenseCase(NamedTuple):
    file: str  # Relative to the data folder.
    document: str
    text: str  # The whole document's.
    offset: int  # Of the paragraph in that text.
    paragraph: str
    start: int  # In the paragraph.
    end: int
    word: str  # The dictionary form, spelt as in the text.
    senses: tuple[str, ...]  # Their names, the best first. Any is right.
    in_expression: bool  # Inside a compound, an idiom or a grammar pattern.


def paragraph_at(text: str, offset: int) -> tuple[int, str]:
    """The paragraph that holds an offset, after its own offset."""
    start = text.rfind("\n", 0, offset) + 1
    return start, text[start:].partition("\n")[0]


def read_sense_cases(data: Path, path: Path) -> list[SenseCase]:
    """The cases of one set, file by file. Those of a file that the data folder lacks are left out."""
    rows = defaultdict(list)
    for row in read_table(path):
        rows[row["file"]].append(row)
    cases = []
    for file in filter(lambda file: (data / file).exists(), rows):
        wanted = {row["document"] for row in rows[file]}
        texts = {name: text for name, text in read_texts(data / file) if name in wanted}
        for row in rows[file]:
            document, start, end = row["document"], int(row["start"]), int(row["end"])
            text = texts.get(document, "")
            if text[start:end] != row["surface"]:
                raise InputError(
                    f"{data / file} is not the text that {path.name} labels: "
                    f"document {document} has no {row['surface']} at {start}."
                )
            offset, paragraph = paragraph_at(text, start)
            place = offset, paragraph, start - offset, end - offset
            label = row["word"], tuple(row["senses"].split()), row["place"] == "expression"
            cases.append(SenseCase(file, document, text, *place, *label))
    return cases


def sense_sets(data: Path, names: Iterable[str], *, tuning: bool) -> dict[str, list[SenseCase]]:
    """Those of which the data folder has any text."""
    paths = {name: SENSE_SETS / f"{name}{'_tuning' * tuning}.tsv" for name in names}
    return {name: cases for name, path in paths.items() if (cases := read_sense_cases(data, path))}
