"""Reads JMnedict's names, in the format of ENAMDICT."""

import re
from pathlib import Path
from typing import NamedTuple

from .files import read_text

_LINE = re.compile(r"^(\S+) (?:\[(\S+)\] )?/\(([a-z,]+)\)", re.MULTILINE)


class Name(NamedTuple):
    text: str
    reading: str  # Empty for a name in kana.
    kinds: tuple[str, ...]  # JMnedict's codes, such as s for a surname and p for a place.


def read_names(data: Path) -> list[Name]:
    """A data folder without `names/enamdict*`, such as the sample, gives none."""
    return [name for path in data.glob("names/enamdict*") for name in names_in(read_text(path))]


def names_in(lines: str) -> list[Name]:
    return [Name(text, reading, tuple(codes.split(","))) for text, reading, codes in _LINE.findall(lines)]
