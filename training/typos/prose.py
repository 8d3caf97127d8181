"""Running text with its place in the data, and model-labelled verdicts on the flags in it."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.typos.repeats import Repeats

from ..data.corpus import read_texts
from ..evaluation.clean_sets import half_of


class Paragraph(NamedTuple):
    source: str
    document: str
    offset: int  # In the document's text.
    text: str
    repeats: Repeats


def paragraphs_in(data: Path, pattern: str, half: str | None, most: int | None = None) -> Iterator[Paragraph]:
    """Up to about `most` characters of each file."""
    for path in sorted(data.glob(pattern)):
        size = 0
        for name, text in read_texts(path):
            if half in (None, half_of(name)) and (most is None or size < most):
                size, repeats = size + len(text), Repeats.of([text])
                for line in re.finditer(r".*\S.*", text[:most]):
                    yield Paragraph(path.name.partition(".")[0], name, line.start(), line[0], repeats)


class Verdicts(NamedTuple):
    spans: dict[tuple[str, str], list[tuple[int, int, bool]]]  # By source and document.

    def of(self, paragraph: Paragraph, start: int, end: int) -> bool | None:
        """Whether an editor would change the text at a span of a paragraph. None if nobody has judged it."""
        first, last = paragraph.offset + start, paragraph.offset + end
        judged = self.spans.get((paragraph.source, paragraph.document), ())
        verdicts = [
            is_error for own_first, own_last, is_error in judged if own_first < last and own_last > first
        ]
        return any(verdicts) if verdicts else None


def read_verdicts(path: Path) -> Verdicts:
    spans = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"):
            spans[row["source"], row["document"]].append(
                (int(row["start"]), int(row["end"]), row["verdict"] == "error")
            )
    return Verdicts(spans)
