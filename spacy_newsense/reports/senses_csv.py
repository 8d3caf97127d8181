"""`senses` as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..readers.passage import with_part
from .escaping import guarded, printable
from .records import SENSE_VALUES, SenseRecord

_PLACE = ("path", "line", "column", "text")


def sheet_lines(records: Iterable[SenseRecord]) -> Iterator[bytes]:
    """With the byte-order mark without which Japanese Excel assumes Shift_JIS."""
    yield "\ufeff".encode() + _line(_PLACE + SENSE_VALUES)
    for record in records:
        located = record.place._replace(path=with_part(record.place.path, record.place.part))
        place = [getattr(located, name) for name in _PLACE]
        yield _line([*place, *record.values().values()])


def _line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return _text(value) if isinstance(value, str) else value


@lru_cache(maxsize=20_000)  # Paths, words and glosses recur.
def _text(value: str) -> str:
    return guarded(printable(value))
