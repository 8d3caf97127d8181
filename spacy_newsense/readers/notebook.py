"""Jupyter notebooks: their Markdown cells, at their places in the JSON as saved."""

import json
import re
from collections.abc import Iterable, Iterator
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from ..errors import InputError
from ..messages import _
from .escapes import unescaped
from .markdown import add_markdown
from .passage import Passage, Source
from .prose import Prose
from .traced import Traced

_CARRIAGE_RETURN = re.compile("\r")


class _String(str):
    place: slice  # Between its quotes.


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    source = Source(name, "".join(lines))
    whole = Traced.of(source.text)
    cells = []
    for strings in _markdown_sources(_parse(source.text)):
        cell = Traced.join([unescaped(whole[each.place]) for each in strings]).sub(_CARRIAGE_RETURN, "")
        if cell.text:
            cells.append(Traced.join([cell, whole[cell.ends[-1] : cell.ends[-1] + 1].replaced_by("\n")]))
    # One document of all cells, so that a comment in one can turn off the check of the next.
    prose, start = Prose(source, Traced.join(cells)), 0
    for cell in cells:
        add_markdown(prose, prose.text[start : start + len(cell.text)])
        start += len(cell.text)
    return prose.passages()


def _parse(text: str) -> Any:
    decoder: Any = json.JSONDecoder(strict=False)
    scan = decoder.parse_string

    def parse_string(text: str, start: int, strict: bool) -> tuple[_String, int]:
        value, end = scan(text, start, strict)
        string = _String(value[:20])  # Enough for a cell's type. Outputs hold whole pictures.
        string.place = slice(start, end - 1)
        return string, end

    decoder.parse_string = parse_string
    decoder.scan_once = py_make_scanner(decoder)
    try:
        return decoder.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(_("not a Jupyter notebook ({cause})").format(cause=error)) from None


def _markdown_sources(notebook: Any) -> Iterator[list[_String]]:
    try:
        for sheet in notebook.get("worksheets", [notebook]):  # Version 3 has these, and headings as cells.
            for cell in sheet["cells"]:
                if cell["cell_type"] in ("markdown", "heading"):
                    strings = [cell["source"]] if isinstance(cell["source"], _String) else cell["source"]
                    if not all(isinstance(each, _String) for each in strings):
                        raise TypeError
                    yield strings
                elif cell["cell_type"] not in ("code", "raw"):
                    raise TypeError
    except (AttributeError, KeyError, TypeError):
        cause = _("it needs cells, each with a type and a source")
        raise InputError(_("not a Jupyter notebook ({cause})").format(cause=cause)) from None
