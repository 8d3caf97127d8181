"""Finds a user's words in tokens, however the tokenizer happens to split them."""

import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Bools
from .tokens import Tokens


def plain(text: str) -> str:
    """As a phrase is compared: in NFKC, and without the spaces that tokens leave out."""
    return "".join(unicodedata.normalize("NFKC", text).split())


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._whole = set(map(plain, phrases))
        self._endings = {phrase[start:] for phrase in self._whole for start in range(len(phrase))}

    def find(self, tokens: Tokens) -> Iterator[tuple[int, int, str]]:
        """The first and last position of each match, and its phrase. The last token may be inflected.

        Of the matches that end at one token, the longest comes last.
        """
        if not self._endings:
            return
        endings = [sorted({plain(form.surface), plain(form.lemma)} & self._endings) for form in tokens.forms]
        for last in np.flatnonzero(np.array(list(map(bool, endings)))[tokens.form_ids]).tolist():
            first, texts = last, endings[tokens.form_ids[last]]
            while texts:
                yield from ((first, last, text) for text in texts if text in self._whole)
                first -= 1
                before = plain(tokens.form(first).surface)
                texts = [before + text for text in texts if before and before + text in self._endings]

    def surround(self, tokens: Tokens, first: int, last: int) -> bool:
        """Whether some tokens stand within a longer phrase, even one that begins or ends inside a token."""

        def text(start: int, stop: int) -> str:
            positions = range(max(start, 0), min(stop, len(tokens)))
            return "".join(plain(tokens.form(position).surface) or "\n" for position in positions)

        inner = text(first, last + 1)
        for phrase in (each for each in self._whole if inner in each):
            margin = len(phrase) - len(inner)
            if (
                phrase
                in text(first - margin, first)[-margin:] + inner + text(last + 1, last + 1 + margin)[:margin]
            ):
                return True
        return False

    def cover(self, tokens: Tokens) -> Bools:
        """Whether each position is part of a match."""
        covered = np.zeros(len(tokens), dtype=bool)
        for first, last, _ in self.find(tokens):
            covered[first : last + 1] = True
        return covered
