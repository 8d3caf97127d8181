"""A way to mend the text, as each source of them proposes it to the judge."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from ..text.tokens import BOUNDARY_ID, Tokens
from .kinds import TypoKind


class Ground(Enum):
    """Why a correction is proposed. Each comes with a strength above 0."""

    PREDICTED = auto()  # The network's edit.
    RECONVERTED = auto()  # The network wants another word, and this one sounds like it.
    SAME_READING = auto()
    CONTEST = auto()  # The homophone counts prefer it.
    SET_PHRASE = auto()
    IRREGULAR = auto()  # JMdict lists what is written as a misspelling.
    LOANWORD = auto()
    DOUBLED = auto()
    LOOK_ALIKE = auto()
    ROMAJI = auto()


_OF_CONVERSION = frozenset([Ground.SAME_READING, Ground.CONTEST, Ground.SET_PHRASE])


@dataclass
class Correction:
    first: int  # Positions, inclusive.
    last: int
    text: str  # Replaces those tokens whole.
    grounds: dict[Ground, float] = field(default_factory=dict)

    def kind(self, tokens: Tokens) -> TypoKind:
        if _OF_CONVERSION & self.grounds.keys() and Ground.LOOK_ALIKE not in self.grounds:
            return TypoKind.CONVERSION
        _, old, new = difference(surface_of(tokens, self.first, self.last), self.text)
        if not (old and new):
            return TypoKind.EXTRA if old else TypoKind.DROPPED
        return TypoKind.SWAPPED if sorted(old) == sorted(new) else TypoKind.SUBSTITUTED


def difference(written: str, meant: str) -> tuple[int, str, str]:
    """Where two strings begin to differ, and the differing part of each."""
    head = _shared(written, meant)
    tail = _shared(written[head:][::-1], meant[head:][::-1])
    return head, written[head : len(written) - tail], meant[head : len(meant) - tail]


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def surface_of(tokens: Tokens, first: int, last: int) -> str:
    return "".join([tokens.forms[form].surface for form in tokens.form_ids[first : last + 1].tolist()])


def adjoins(tokens: Tokens, position: int) -> bool:
    """Whether the next token follows this one at once, with no space or line break."""
    inside = tokens.form_ids[position] != BOUNDARY_ID and tokens.form_ids[position + 1] != BOUNDARY_ID
    return bool(inside and tokens.end(position) == tokens.starts[position + 1])
