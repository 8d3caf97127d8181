"""The labelled rows in a model, as a sheet that people and `newsense train --labels` can read."""

import csv
import io
from collections.abc import Iterable

from ..model import Row

SHEET = "labels.csv"
# An apostrophe is guarded too, so that a reader can always take one off.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "'")


def sheet_of(rows: Iterable[Row]) -> bytes:
    """With the byte-order mark without which Japanese Excel assumes Shift_JIS."""
    sheet = io.StringIO()
    for row in [Row._fields, *rows]:
        # The reader of labels takes a space after a comma for layout, unless it is in quotes.
        needs_quotes = any(cell.startswith(" ") or "\r" in cell for cell in row)
        writer = csv.writer(
            sheet, lineterminator="\n", quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
        )
        writer.writerow(f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell for cell in row)
    return sheet.getvalue().encode("utf-8-sig", "replace")


def rows_of(sheet: bytes) -> tuple[Row, ...]:
    _, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline=""))
    return tuple(Row(*(cell.removeprefix("'") for cell in row)) for row in rows)
