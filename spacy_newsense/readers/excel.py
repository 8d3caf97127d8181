"""Excel: the text that was typed into the cells of every sheet. A formula's result is another cell's text."""

import io
import warnings
from collections.abc import Iterator
from typing import IO

import openpyxl
from openpyxl.utils.escape import unescape

from ..messages import N_, _
from . import plain
from .archive import parsing
from .passage import JAPANESE, Part, Passage, in_part


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    with parsing(stream, _("not an Excel file, or damaged ({cause})")), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They tell what would be lost on saving.
        cells = list(_cells(stream))
    for address, text in cells:
        lines = io.StringIO(unescape(text), newline=None)
        yield from in_part(Part(N_("cell {name}"), address), plain.read(lines, name))


def _cells(stream: IO[bytes]) -> Iterator[tuple[str, str]]:
    for sheet in openpyxl.load_workbook(stream, read_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly, which would hide cells.
        for row in sheet.iter_rows():
            for cell in row:
                if cell.data_type == "s" and JAPANESE.search(cell.value or ""):
                    yield f"{sheet.title}!{cell.coordinate}", cell.value
