"""A term that a document uses again and again is probably meant."""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from .rules.brackets import pair
from .typo import Variants

# A count reads the whole document, and the number of counts grows with the document too. So that time
# stays linear and memory flat, a longer file, which is a corpus rather than a book, is taken in parts.
LONGEST_DOCUMENT = 1_000_000

_SENTENCE = re.compile(r"[^\s。！？][^\n\r。！？]*[。！？]*")


class Repeats:
    """How often strings stand in one document, and what else a paragraph cannot tell of itself."""

    # The rarer spellings among all the files of a run. Without them, each text is counted by itself.
    run_variants: Mapping[tuple[str, str], Variants] | None = None

    def __init__(self, text: str = "") -> None:
        self._text = text
        self._counts: dict[str, int] = {}
        self._sharing: set[str] = set()

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        """Copies of a paragraph or a sentence count once, since a typo is copied along with them."""
        texts = list(texts)
        sentences = (sentence.rstrip() for text in texts for sentence in _SENTENCE.findall(text))
        document = cls("".join(f"\n{sentence}" for sentence in dict.fromkeys(sentences)))
        document._sharing = {"".join(texts[number].split()) for number in pair(texts).shared}
        return document

    def shares_brackets(self, paragraph: str) -> bool:
        """Whether it has a bracket whose partner is in another paragraph."""
        return "".join(paragraph.split()) in self._sharing

    def variants(self, spelling: tuple[str, str]) -> Variants | None:
        return (self.run_variants or {}).get(spelling)

    def count(self, term: str) -> int:
        """The place that is being judged counts too, so a term that is not repeated gives 1."""
        if term not in self._counts:
            self._counts[term] = self._text.count(term) if term else 0
        return self._counts[term]
