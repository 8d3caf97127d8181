"""JSON Lines with a `text` field, streamed. A newline in the text separates paragraphs."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError
from ..messages import _
from .escapes import unescaped
from .passage import Passage, Source
from .prose import Problems
from .traced import Traced

_TEXT_KEY = re.compile(r'"text"\s*:\s*(?=")')
_DECODER = json.JSONDecoder(strict=False)  # Hand-made files have raw tabs in their strings.


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    problems = Problems()
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            start, end = _text_literal(line)
        except InputError as error:
            problems.add(number, str(error))
            continue
        source = Source(name, line.removesuffix("\n"), number)
        for paragraph in _paragraphs(Traced.of(line)[start:end]):
            yield from source.passages(unescaped(paragraph))
    problems.raise_any()


def parse_record(line: str) -> dict[str, Any]:
    """One line's object, which has a string under `text`."""
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", _("too large"))
        raise InputError(_("not one JSON object ({cause})").format(cause=cause)) from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError(_('no string in a "text" field'))
    return record


def _text_literal(line: str) -> tuple[int, int]:
    """Where the text stands in the line, within its quotes. A nested object may have a `text` too."""
    text = parse_record(line)["text"]
    for key in _TEXT_KEY.finditer(line):
        value, end = _DECODER.raw_decode(line, key.end())
        if value == text:
            return key.end() + 1, end - 1
    raise InputError(_('the key "text" is written with escapes'))


def _paragraphs(literal: Traced) -> Iterator[Traced]:
    # With escaped backslashes masked, every \n that is left is a line break.
    masked = literal.text.replace("\\\\", "__").replace("\\r", "\\n")
    start = 0
    for paragraph in masked.split("\\n"):
        yield literal[start : start + len(paragraph)]
        start += len(paragraph) + 2
