"""The labelled rows in a model, as a sheet that people and `newsense train --labels` can read and edit."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence

from ..model import Row
from ..readers.labels import Sheet, guarded, parse_sheet
from ..readers.passage import normalize

SHEET = "labels.csv"


def sheet_of(rows: Sequence[Row], earlier: Sheet | None = None) -> bytes:
    """The other columns and the unlabelled rows of the `earlier` sheet stay where they are."""
    sheet = earlier or Sheet(",", [list(Row._fields)], list(Row._fields), [])
    uses = {row[:3]: row for row in rows}
    learnt_as = [_learnt_as(Row(*sheet.values(cells)), uses) for cells in sheet.rows]
    sources = defaultdict(list)
    for cells, row in zip(sheet.rows, learnt_as, strict=True):
        sources[row].append(cells)
    # In the model's order, which tells which label is the newest.
    labelled = (_filled(sheet, cells, row) for row in rows for cells in sources.get(row, [[]]))
    body = [next(labelled) if row else cells for cells, row in zip(sheet.rows, learnt_as, strict=True)]
    return _saved([*sheet.head, *body, *labelled], sheet.delimiter)


def rows_of(data: bytes) -> tuple[Row, ...]:
    sheet = parse_sheet(list(io.StringIO(data.decode("utf-8-sig"), newline="")))
    rows = (Row(*sheet.values(cells)) for cells in sheet.rows)
    return tuple(dict.fromkeys(row for row in rows if row.sense.strip()))


def _learnt_as(typed: Row, uses: dict[tuple[str, str, str], Row]) -> Row | None:
    """The model's row for one of the sheet. Its text is normalised and, if long, cut to the sentence."""
    left, word, right = normalize(typed.left), normalize(typed.word).strip(), normalize(typed.right)
    if (left, word, right) in uses or not typed.sense.strip():
        return uses.get((left, word, right))
    cut = (
        row
        for row in uses.values()
        if row.word == word and left.endswith(row.left) and right.startswith(row.right)
    )
    return max(cut, key=lambda row: len(row.left + row.right), default=None)


def _filled(sheet: Sheet, cells: list[str], row: Row) -> list[str]:
    filled = cells + [""] * (len(sheet.columns) - len(cells))
    for column, value in row._asdict().items():
        filled[sheet.columns.index(column)] = guarded(value)
    return filled


def _saved(rows: list[list[str]], delimiter: str) -> bytes:
    """With the byte-order mark without which Japanese Excel assumes Shift_JIS."""
    text = io.StringIO()
    for cells in rows:
        # The reader of labels takes a space after a comma for layout, unless it is in quotes.
        needs_quotes = any(cell.startswith(" ") or "\r" in cell for cell in cells)
        writer = csv.writer(
            text,
            delimiter=delimiter,
            lineterminator="\n",
            quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL,
        )
        writer.writerow(cells)
    return text.getvalue().encode("utf-8-sig", "replace")
