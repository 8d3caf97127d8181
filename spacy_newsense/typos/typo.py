"""What the checker finds."""

from typing import NamedTuple

from .kinds import TypoKind


class Variants(NamedTuple):
    """Two spellings of one word, in their dictionary forms, and how often each is used."""

    written: str
    written_count: int
    usual: str
    usual_count: int


class Typo(NamedTuple):
    text: int  # The index of the text.
    first: int  # Positions, inclusive.
    last: int
    start: int  # Character offsets in the text.
    end: int
    kind: TypoKind
    suggestions: list[str]  # Best first. Each replaces the whole span.
    score: float
    variants: Variants | None = None  # Only for the kind `inconsistent`.
