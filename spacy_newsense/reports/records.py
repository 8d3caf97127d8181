"""What `check` and `senses` report, in any format."""

import re
from typing import Any, NamedTuple

from ..messages import _
from ..readers.passage import Passage, Place
from ..typos.kinds import TypoKind
from .rules import NEW_SENSE, TYPO_RULES, Rule

_MOST_SUGGESTIONS_SHOWN = 3
_SENTENCE_END = re.compile("(?<=[。！？．])")


class Finding(NamedTuple):
    """A likely typo or, if it has no kind, a note of an unusual use."""

    passage: Passage
    start: int  # Offsets into the passage's text.
    end: int
    kind: TypoKind | None
    suggestions: list[str]
    score: float
    phrase: str  # What `allow` needs to accept this, and little else.

    @property
    def place(self) -> Place:
        return self.passage.locate(self.start, self.end)

    @property
    def sentence(self) -> tuple[str, str, str]:
        """Without markup: the part before the span, the span, and the part after."""
        text = self.passage.text
        before, after = _SENTENCE_END.split(text[: self.start])[-1], _SENTENCE_END.split(text[self.end :])[0]
        return before, text[self.start : self.end], after

    @property
    def is_typo(self) -> bool:
        return self.kind is not None

    @property
    def rule(self) -> Rule:
        return NEW_SENSE if self.kind is None else TYPO_RULES[self.kind]

    @property
    def message(self) -> str:
        text = self.place.text
        if not self.is_typo:
            return _("{word} is unlike its known uses").format(word=text)
        suggestions = ", ".join(map(shown, self.suggestions[:_MOST_SUGGESTIONS_SHOWN]))
        message = _("{text} → {suggestions} ({kind})")
        return message.format(text=text, suggestions=suggestions or "?", kind=_(self.rule.title))


def shown(suggestion: str) -> str:
    return suggestion or _("(nothing)")


class SenseRecord(NamedTuple):
    place: Place
    sense: str | None
    gloss: str | None
    confidence: float | None
    new_sense_score: float | None
    is_new_sense: bool
    explanation: dict[str, Any] | None
    entry: int = 0
    is_expression: bool = False
