"""What `check` and `senses` report, in any format."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from ..messages import _
from ..readers.passage import Passage, Place
from ..typos.kinds import TypoKind
from ..typos.typo import Variants
from .rules import NEW_SENSE, TYPO_RULES, Rule

if TYPE_CHECKING:
    from ..annotations.annotator import WordUse

SENSE_VALUES = (
    *("sense", "gloss", "confidence", "new_sense_score", "entry", "is_expression"),
    *("headword", "reading", "tags", "kind", "is_entry"),
)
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
    variants: Variants | None = None  # The two spellings of an inconsistent word.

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
        kind = _(self.rule.title)
        if self.variants:
            counts = _("{kind}: {written_count:,} of {written} and {usual_count:,} of {usual}")
            kind = counts.format(kind=kind, **self.variants._asdict())
        return message.format(text=text, suggestions=suggestions or "?", kind=kind)


def shown(suggestion: str) -> str:
    return suggestion or _("(nothing)")


class SenseRecord(NamedTuple):
    place: Place
    use: "WordUse"
    explanation: dict[str, Any] | None

    def values(self) -> dict[str, Any]:
        """By the names in `SENSE_VALUES`."""
        use, sense = self.use, self.use.sense
        named = (sense.name, sense.gloss) if sense else (None, None)
        written = (sense.headword, sense.reading, list(sense.tags)) if sense else (None, None, [])
        kind = use.kind.name.lower()
        scored = (use.confidence, use.new_sense_score, sense.entry if sense else 0, kind == "expression")
        return dict(zip(SENSE_VALUES, (*named, *scored, *written, kind, use.is_entry), strict=True))
