"""Discovered uses as a CSV concordance, whose `sense` column the reader fills in for `newsense train`."""

import csv
import io
from collections.abc import Iterator

from ..discovery.findings import Discovery
from ..readers.passage import with_part
from .checksum import with_checksum
from .escaping import guarded

_HEADER = (
    "left,word,right,sense,path,line,column,headword,group,known,corpus,share,used_like,"
    "in_dictionary,checksum"
)
# With the byte-order mark without which Japanese Excel assumes Shift_JIS.
EMPTY_SHEET = f"\ufeff{_HEADER}\r\n"


def concordance_csv(discovery: Discovery) -> str:
    """Only the last row has a checksum."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([guarded(str(cell)) for cell in row] for row in _rows(discovery))
    rows = sheet.getvalue().removesuffix("\r\n")
    return with_checksum(EMPTY_SHEET + rows, "\r\n") if rows else EMPTY_SHEET


def _rows(discovery: Discovery) -> Iterator[list[object]]:
    for finding in discovery.listed:
        for number, group in enumerate(finding.groups, 1):
            for corpus, side in zip(("main", "against"), group.sides, strict=False):
                known, used_like = str(finding.known).lower(), " ".join(group.used_like)
                listed = str(group.in_dictionary).lower()
                about = (finding.word, number, known, corpus, side.share, used_like, listed)
                for use in side.examples:
                    path = with_part(use.path, use.part)
                    yield [use.left, use.word, use.right, "", path, use.line, use.column, *about, ""]
