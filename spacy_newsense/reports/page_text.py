"""Passages as the pages that show a whole text take them. `text.js` draws them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ..readers.passage import PLACEHOLDER, Passage
from .escaping import UNSAFE, one_line

_PLACEHOLDER = re.compile(PLACEHOLDER)
_LONGEST_CODE = 80


def files_of(paragraphs: Iterable[tuple[Passage, dict[str, Any]]]) -> list[dict[str, Any]]:
    """Each passage comes with what its page adds to it. Offsets count code points."""
    return [
        {"path": one_line(path), "paragraphs": [_paragraph(passage) | added for passage, added in own]}
        for path, own in groupby(paragraphs, lambda pair: pair[0].path)
    ]


def _paragraph(passage: Passage) -> dict[str, Any]:
    place = passage.locate(0, 1)
    where = one_line(str(place.part)) if place.part else place.line
    return {"text": UNSAFE.sub(" ", passage.text), "where": where, "code": _code_in(passage)}


def _code_in(passage: Passage) -> dict[int, str]:
    """What each placeholder stands for, unless that is long or is markup itself."""
    found = {}
    for match in _PLACEHOLDER.finditer(passage.text):
        saved = passage.source[slice(*passage.span(*match.span()))]
        if saved != PLACEHOLDER:
            code = one_line(saved.strip("`"))
            found[match.start()] = code if 0 < len(code) <= _LONGEST_CODE and saved[0] != "<" else "…"
    return found
