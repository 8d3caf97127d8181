"""Labels for what Tatoeba's index leaves open: reworded expressions, and idioms that are meant literally."""

from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent


class Place(NamedTuple):
    sentence: int  # Tatoeba's number.
    start: int
    end: int
    entry: int


def verdicts() -> dict[Place, str]:
    """Each is yes, literal or no."""
    return {Place(*map(int, row[:-1])): row[-1] for row in _rows("tatoeba.tsv")}


def idiom_sentences() -> dict[str, bool]:
    """Whether the idiom in each is a figure of speech."""
    return {text: place == 0 for row in _rows("idioms.tsv") for place, text in enumerate(row)}


def _rows(name: str) -> list[list[str]]:
    lines = (_FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
