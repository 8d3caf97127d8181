"""What the checker finds."""

from typing import NamedTuple

from .kinds import TypoKind


class Typo(NamedTuple):
    text: int  # The index of the text.
    first: int  # Positions, inclusive.
    last: int
    start: int  # Character offsets in the text.
    end: int
    kind: TypoKind
    suggestions: list[str]  # Best first. Each replaces the whole span.
    score: float
