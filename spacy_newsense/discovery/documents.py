"""Numbers a corpus's documents, since uses in many documents say more than many uses in one."""

import numpy as np

from ..arrays import Ints, mix
from ..readers import Passage
from ..readers.formats import JSON_LINES_SUFFIXES
from ..readers.opening import format_suffix
from .sample import Rows

# One long file, or a few, must still give evidence. So long documents are cut into stretches, which count
# as documents: about this many in all, and yet none of more characters than a long article has.
_ENOUGH_DOCUMENTS = 40
_FEWEST_STRETCHES = 4
_LONGEST_STRETCH = 30_000


class Documents:
    """A document is a file, or a record of a JSON Lines file."""

    def __init__(self) -> None:
        self.count = 0
        self.characters = 0
        self._current: tuple[str, int] | None = None
        self._start = 0

    def add(self, passage: Passage) -> tuple[int, int]:
        """Takes the passages in order. Returns the document's number, and its characters before this one."""
        is_record = format_suffix(passage.path) in JSON_LINES_SUFFIXES
        document = (passage.path, passage.line if is_record else 0)
        if document != self._current:
            self._current, self._start = document, self.characters
            self.count += 1
        depth = self.characters - self._start
        self.characters += len(passage.text)
        return self.count - 1, depth

    def of(self, rows: Rows) -> Ints:
        """For each row a number, from 0, that the rows of the same document or stretch share."""
        stretches = max(_ENOUGH_DOCUMENTS - self.count, _FEWEST_STRETCHES)
        length = min(self.characters // stretches + 1, _LONGEST_STRETCH)
        return np.unique(mix(rows["document"], rows["depth"] // length), return_inverse=True)[1]
