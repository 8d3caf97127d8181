"""Discovered uses as a CSV concordance, whose `sense` column the reader fills in for `newsense train`."""

import csv
import io

from ..discovery.findings import Discovery

_HEADER = ["left", "word", "right", "sense", "path", "line", "column", "headword", "group"]
# An apostrophe is guarded too, so that the reader of labels can always take one off.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def concordance_csv(discovery: Discovery) -> str:
    """With CRLF, and with the byte-order mark without which Japanese Excel assumes Shift_JIS."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_HEADER)
    for finding in discovery.findings:
        for number, group in enumerate(finding.groups, 1):
            for use in group.examples:
                row = [
                    use.left,
                    use.word,
                    use.right,
                    "",
                    use.path,
                    use.line,
                    use.column,
                    finding.word,
                    number,
                ]
                writer.writerow(_guarded(str(cell)) for cell in row)
    return "\ufeff" + sheet.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell
