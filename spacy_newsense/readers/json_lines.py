"""JSON Lines with a `text` field, streamed. A newline in the text separates paragraphs."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError
from .passage import Passage, Source
from .traced import Traced

_TEXT_KEY = re.compile(r'"text"\s*:\s*(?=")')
_ESCAPES = re.compile(
    # A run of escapes that give one character each, a surrogate pair, or any other escape.
    r"(?:\\u(?![dD][89a-fA-F])....){1,1000}|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\."
)
_DECODER = json.JSONDecoder(strict=False)  # Hand-made files have raw tabs in their strings.


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    """Bad lines are reported at the end, so that one of them does not cost the rest of a corpus."""
    first_problem, problems = "", 0
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            start, end = _text_literal(line)
        except InputError as error:
            first_problem = first_problem or f"line {number}: {error}"
            problems += 1
            continue
        source = Source(name, line.removesuffix("\n"), number)
        for paragraph in _paragraphs(Traced.of(line)[start:end]):
            yield from source.passages(paragraph.sub(_ESCAPES, _unescape))
    if problems:
        raise InputError(first_problem + (f" ({problems:,} bad lines in all)" if problems > 1 else ""))


def parse_record(line: str) -> dict[str, Any]:
    """One line's object, which has a string under `text`."""
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not one JSON object ({getattr(error, 'msg', 'too large')})") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError('no string in a "text" field')
    return record


def _text_literal(line: str) -> tuple[int, int]:
    """Where the text stands in the line, within its quotes. A nested object may have a `text` too."""
    text = parse_record(line)["text"]
    for key in _TEXT_KEY.finditer(line):
        value, end = _DECODER.raw_decode(line, key.end())
        if value == text:
            return key.end() + 1, end - 1
    raise InputError('the key "text" is written with escapes')


def _paragraphs(literal: Traced) -> Iterator[Traced]:
    # With escaped backslashes masked, every \n that is left is a line break.
    masked = literal.text.replace("\\\\", "__").replace("\\r", "\\n")
    start = 0
    for paragraph in masked.split("\\n"):
        yield literal[start : start + len(paragraph)]
        start += len(paragraph) + 2


def _unescape(escapes: str) -> str:
    # Half of a surrogate pair could be neither tokenized nor printed.
    return _DECODER.decode(f'"{escapes}"').encode(errors="replace").decode()
