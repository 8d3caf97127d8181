"""What `check` and `senses` report, in any format."""

from typing import Any, NamedTuple

from ..readers.passage import Place

_MOST_SUGGESTIONS_SHOWN = 3


class Finding(NamedTuple):
    """A likely typo or, if it has no suggestions, a note of an unusual use."""

    place: Place
    excerpt: tuple[str, str, str]  # The line before the word, the word, and the line after it.
    suggestions: list[str]
    score: float

    @property
    def is_typo(self) -> bool:
        return bool(self.suggestions)

    @property
    def rule(self) -> str:
        return "typo" if self.is_typo else "new-sense"

    @property
    def message(self) -> str:
        if self.is_typo:
            return f"{self.place.text} → {', '.join(self.suggestions[:_MOST_SUGGESTIONS_SHOWN])}"
        return f"{self.place.text} is unlike its known uses"


class SenseRecord(NamedTuple):
    place: Place
    sense: str | None
    gloss: str | None
    confidence: float | None
    new_sense_score: float | None
    is_new_sense: bool
    explanation: dict[str, Any] | None
