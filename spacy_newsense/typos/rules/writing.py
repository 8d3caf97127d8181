"""Tokens as running text, which is what rules read, and the way back from a match to whole tokens."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...text.tokens import BOUNDARY_ID, Form, Tokens
from ..kinds import TypoKind
from ..repeats import Repeats
from ..typo import Typo, Variants

SCORE = 0.9  # A rule has no odds of its own.
_NO_DOCUMENT = Repeats()


class Hit(NamedTuple):
    start: int  # Offsets into `Writing.text`.
    end: int
    replacements: Sequence[str]
    variants: Variants | None = None


class Writing:
    """All the texts in one string. A boundary is a line break there, and any other gap is one space."""

    def __init__(self, tokens: Tokens, documents: Sequence[Repeats] | None = None) -> None:
        self.tokens, self._documents = tokens, documents
        surfaces = [form.surface or "\n" for form in tokens.forms]
        ids = tokens.form_ids
        sizes = np.fromiter(map(len, surfaces), np.int64, len(surfaces))[ids]
        pieces = np.array(surfaces, dtype=object)[ids]
        spaced = (tokens.starts[1:] > tokens.starts[:-1] + sizes[:-1]) & (ids[:-1] != BOUNDARY_ID)
        gaps = (spaced & (ids[1:] != BOUNDARY_ID)).nonzero()[0]
        pieces[gaps] += " "
        sizes[gaps] += 1
        self.text = "".join(pieces.tolist())
        self.offsets = sizes.cumsum() - sizes  # Of each position.

    @cached_property
    def _offsets(self) -> memoryview:
        """Bisecting this is several times faster than a call of NumPy for one value."""
        return self.offsets.data

    def position(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1

    def start(self, position: int) -> int:
        return self._offsets[position]

    def end(self, position: int) -> int:
        return self._offsets[position] + len(self.tokens.form(position).surface)

    def form_at(self, offset: int) -> Form:
        return self.tokens.form(self.position(offset))

    def starts_token(self, offset: int) -> bool:
        return self.start(self.position(offset)) == offset

    def paragraph(self, offset: int) -> str:
        return self.text[self.text.rfind("\n", 0, offset) + 1 : self.text.find("\n", offset)]

    def document(self, offset: int) -> Repeats:
        return self._documents[self._text_number(offset)] if self._documents else _NO_DOCUMENT

    def spans(self) -> Iterator[tuple[int, int]]:
        """Where each text starts and ends."""
        ends = self.offsets[self.tokens.text_ends].tolist()
        return zip([1, *(end + 1 for end in ends)], ends, strict=False)

    def typo(self, hit: Hit, kind: TypoKind) -> Typo:
        first, last = self.position(hit.start), self.position(hit.end - 1)
        before, after = self.text[self.start(first) : hit.start], self.text[hit.end : self.end(last)]
        place = (first, last, int(self.tokens.starts[first]), self.tokens.end(last))
        suggestions = [before + each + after for each in hit.replacements]
        return Typo(self._text_number(hit.start), *place, kind, suggestions, SCORE, hit.variants)

    def _text_number(self, offset: int) -> int:
        return int(self.tokens.text_ends.searchsorted(self.position(offset)))
