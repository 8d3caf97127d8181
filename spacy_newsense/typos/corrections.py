"""A way to mend the text, as it is proposed to the judge."""

from dataclasses import dataclass, field
from enum import Enum, auto

from ..text.tokens import BOUNDARY_ID, Tokens
from .kinds import TypoKind


class Source(Enum):
    """What proposes a correction. Each gives it a strength, on a scale of its own."""

    EDIT = auto()  # The network's edit of a character.
    COUNTS = auto()  # The edit of a kana that makes a wording of the corpora.
    HOMOPHONE = auto()  # A word of the same reading.
    NEAR_SOUND = auto()  # A word that is one kana away.
    LOANWORD = auto()  # A known word in katakana that is one slip away.
    MISSPELT = auto()  # The same, where the word is long and common and no dictionary has what is written.
    DOUBLED = auto()  # One copy of what stands twice.
    LOOK_ALIKE = auto()  # The letter of the same shape in another script.
    ROMAJI = auto()  # The kana that a stray key began.
    RECONVERTED = auto()  # The network wants another word there.


@dataclass
class Correction:
    first: int  # Positions, inclusive.
    last: int
    text: str  # Replaces those tokens whole.
    sources: dict[Source, float] = field(default_factory=dict)

    def kind(self, tokens: Tokens) -> TypoKind:
        if Source.HOMOPHONE in self.sources and Source.LOOK_ALIKE not in self.sources:
            return TypoKind.CONVERSION
        _, old, new = difference(surface_of(tokens, self.first, self.last), self.text)
        if not (old and new):
            return TypoKind.EXTRA if old else TypoKind.DROPPED
        return TypoKind.SWAPPED if sorted(old) == sorted(new) else TypoKind.SUBSTITUTED

    def changed(self, tokens: Tokens) -> tuple[int, int]:
        """The span less the tokens that stay at either end. For an insertion, it ends before it begins."""
        first, last, text = self.first, self.last, self.text
        while first <= last and text.startswith(surface := tokens.form(first).surface):
            first, text = first + 1, text.removeprefix(surface)
        while first <= last and text.endswith(surface := tokens.form(last).surface):
            last, text = last - 1, text.removesuffix(surface)
        return first, last


def difference(written: str, meant: str) -> tuple[int, str, str]:
    """Where two strings begin to differ, and the differing part of each."""
    head, tail, most = 0, 0, min(len(written), len(meant))
    while head < most and written[head] == meant[head]:
        head += 1
    while head + tail < most and written[-1 - tail] == meant[-1 - tail]:
        tail += 1
    return head, written[head : len(written) - tail], meant[head : len(meant) - tail]


def surface_of(tokens: Tokens, first: int, last: int) -> str:
    if first >= last:
        return tokens.form(first).surface if first == last else ""
    return "".join([tokens.forms[form].surface for form in tokens.form_ids[first : last + 1].tolist()])


def adjoins(tokens: Tokens, position: int) -> bool:
    """Whether the next token follows this one at once, with no space or line break."""
    inside = tokens.form_ids[position] != BOUNDARY_ID and tokens.form_ids[position + 1] != BOUNDARY_ID
    return bool(inside and tokens.end(position) == tokens.starts[position + 1])


def is_unbroken(tokens: Tokens, first: int, last: int) -> bool:
    return all(adjoins(tokens, position) for position in range(first, last))
