"""Well-known wrong kanji, in words and set phrases."""

from collections.abc import Iterator

from .table import table
from .writing import Hit, Writing


def find(writing: Writing) -> Iterator[Hit]:
    return table("conversion").find(writing)
