"""Tokenized text as arrays: the one form in which training, the command line and the component see it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints


class Form(NamedTuple):
    """All that we use of a token. Both Sudachi and spaCy's Japanese tokenizer provide it."""

    surface: str
    norm: str
    lemma: str
    tag: str
    reading: str


BOUNDARY = Form("", "", "", "", "")
BOUNDARY_ID = 0
SPACE_ID = -1

_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff]*")
_BLANK_LINE = re.compile(r"\n[^\n]*\n|\r[^\n\r]*\r|\u2029")


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts in one row. A token's index in that row is its *position*.

    Spaces and single line breaks are left out. A boundary stands at position 0, at each blank line
    and after each text.
    """

    forms: list[Form]  # Distinct, with BOUNDARY first.
    form_ids: Ints  # (positions,)
    starts: Ints  # (positions,) The token's character offset in its own text.
    text_ends: Ints  # (texts,) The position of the boundary after each text.

    def __len__(self) -> int:
        return len(self.form_ids)

    def form(self, position: int) -> Form:
        return self.forms[self.form_ids[position]]

    def text_of(self, positions: Ints) -> Ints:
        """The number of the text that holds each position."""
        return self.text_ends.searchsorted(positions)

    def end(self, position: int) -> int:
        return int(self.starts[position]) + len(self.form(position).surface)

    def in_texts_with(self, is_wanted: Bools) -> Ints:
        """The positions of the texts that hold a wanted one, and the boundaries between all the texts."""
        is_kept = np.zeros(len(self.text_ends) + 1, dtype=bool)
        is_kept[self.text_of(is_wanted.nonzero()[0])] = True
        is_kept = is_kept[self.text_of(np.arange(len(self)))]
        is_kept[0] = is_kept[self.text_ends] = True
        return is_kept.nonzero()[0]

    def only(self, positions: Ints) -> "Tokens":
        """Some sorted positions, which include 0 and the end of their texts. Every text keeps its number."""
        used, form_ids = np.unique(self.form_ids[positions], return_inverse=True)
        return Tokens(
            [self.forms[each] for each in used.tolist()],
            form_ids.astype(self.form_ids.dtype),
            self.starts[positions],
            positions.searchsorted(self.text_ends, "right") - 1,
        )

    def overlapping(self, text: int, start: int, end: int) -> list[int]:
        """The positions of the tokens that overlap a character span of one text."""
        first = int(self.text_ends[text - 1]) + 1 if text else 1
        return [
            position
            for position in range(first, int(self.text_ends[text]))
            if self.form_ids[position] != BOUNDARY_ID
            and self.starts[position] < end
            and self.end(position) > start
        ]


class TokensBuilder:
    """Collects texts. Callers remember the id of each form that they meet, which is what makes them fast."""

    def __init__(self) -> None:
        self._ids = {BOUNDARY: BOUNDARY_ID}
        self._form_ids = [BOUNDARY_ID]
        self._starts = [0]
        self._text_ends: list[int] = []

    def id_of(self, form: Form) -> int:
        if _INVISIBLE.fullmatch(form.surface):
            return BOUNDARY_ID if _BLANK_LINE.search(form.surface) else SPACE_ID
        return self._ids.setdefault(form, len(self._ids))

    def add_text(self, form_ids: Iterable[int], starts: Iterable[int]) -> None:
        self._form_ids.extend(form_ids)
        self._starts.extend(starts)
        self._text_ends.append(len(self._form_ids))
        self._form_ids.append(BOUNDARY_ID)
        self._starts.append(0)

    def build(self) -> Tokens:
        form_ids = np.array(self._form_ids, dtype=np.int32)
        kept = form_ids != SPACE_ID
        text_ends = (kept.cumsum() - 1)[self._text_ends]
        return Tokens(
            list(self._ids), form_ids[kept], np.array(self._starts, dtype=np.int32)[kept], text_ends
        )
