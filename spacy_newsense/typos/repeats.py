"""A term that a document uses again and again is probably meant."""

import re
from collections.abc import Iterable
from typing import Self

# A count reads the whole document, and the number of counts grows with the document too. So that time
# stays linear and memory flat, a longer file, which is a corpus rather than a book, is taken in parts.
LONGEST_DOCUMENT = 1_000_000

_SENTENCE = re.compile(r"[^\s。！？][^\n\r。！？]*[。！？]?")


class Repeats:
    """How often strings stand in one document."""

    def __init__(self, text: str = "") -> None:
        self._text = text
        self._counts: dict[str, int] = {}

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        """Copies of a paragraph or a sentence count once, since a typo is copied along with them."""
        sentences = (sentence.rstrip() for text in texts for sentence in _SENTENCE.findall(text))
        return cls("".join(f"\n{sentence}" for sentence in dict.fromkeys(sentences)))

    def count(self, term: str) -> int:
        """The place that is being judged counts too, so a term that is not repeated gives 1."""
        if term not in self._counts:
            self._counts[term] = self._text.count(term) if term else 0
        return self._counts[term]
