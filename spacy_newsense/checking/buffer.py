"""An editor's text, and places in it as the Language Server Protocol counts them."""

from bisect import bisect_left
from collections.abc import Callable

from lsprotocol import types

from .saved import LINE_END


class Buffer:
    def __init__(self, text: str, units: Callable[[str], int]) -> None:
        """`units` gives a string's length in the encoding agreed with the editor, as a rule UTF-16."""
        self.text = text
        self._units = units
        ends = list(LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(text)]

    def changed(self, change: types.TextDocumentContentChangeEvent) -> "Buffer":
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return Buffer(change.text, self._units)
        start, end = self._offset(change.range.start), self._offset(change.range.end)
        return Buffer(self.text[:start] + change.text + self.text[end:], self._units)

    def position(self, line: int, column: int) -> types.Position:
        """From a line and a column as `check` counts them."""
        start = self._starts[line - 1]
        return types.Position(line - 1, self._units(self.text[start : start + self._mark(line) + column - 1]))

    def place(self, position: types.Position) -> tuple[int, int]:
        """The inverse of `position`."""
        line = min(position.line + 1, len(self._starts))
        return line, self._offset(position) - self._starts[line - 1] - self._mark(line) + 1

    def _offset(self, position: types.Position) -> int:
        if position.line >= len(self._starts):
            return len(self.text)
        start, end = self._starts[position.line], self._ends[position.line]
        offsets = range(start, end)
        return start + bisect_left(
            offsets, position.character, key=lambda at: self._units(self.text[start:at])
        )

    def _mark(self, line: int) -> int:
        """A byte-order mark has no column."""
        return line == 1 and self.text.startswith("\ufeff")
