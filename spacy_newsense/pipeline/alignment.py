"""A Doc's text as the command line would read it, and the way back to the Doc's tokens.

The command line drops invisible characters, composes NFD and widens half-width kana before it tokenizes.
spaCy's tokenizer does not, and may split a word at such a character.
"""

from bisect import bisect_left, bisect_right

from spacy.attrs import ORTH
from spacy.tokens import Doc, Span, Token

from ..readers.passage import normalize, normalized
from ..readers.traced import Traced
from ..text.tokenizer import SplitMode, tokenize
from ..text.tokens import Tokens

_MODES: tuple[SplitMode, ...] = ("C", "A", "B")
_REMEMBERED_WORDS = 100_000
_normal_words: set[int] = set()  # By spaCy's hash, which is the same in every vocabulary.


class Alignment:
    """For a Doc whose text changes when it is normalised. `start` and `end` are offsets in the new text."""

    def __init__(self, doc: Doc) -> None:
        self._doc, self._clean = doc, normalized(Traced.of(doc.text))
        self.text = self._clean.text

    @classmethod
    def of(cls, doc: Doc) -> "Alignment | None":
        """None for nearly every Doc."""
        if unseen := set(doc.to_array(ORTH).tolist()) - _normal_words:
            # Each after a letter, since a token may start with a mark that belongs to the one before.
            words = "か".join(["", *(doc.vocab.strings[orth] for orth in unseen)])
            if normalize(words) != words:
                return cls(doc)
            if len(_normal_words) > _REMEMBERED_WORDS:
                _normal_words.clear()
            _normal_words.update(unseen)
        return None

    def tokenized(self) -> Tokens:
        """In the mode that splits the Doc's own text most as the Doc does, which does not record it."""
        text, starts = self._doc.text, {token.idx for token in self._doc}
        mode = min(_MODES, key=lambda each: len(starts ^ set(tokenize([text], each).starts[1:-1].tolist())))
        return tokenize([self.text], mode)

    def offset(self, offset_in_doc: int) -> int:
        return bisect_right(self._clean.ends, offset_in_doc)

    def span(self, start: int, end: int, label: str) -> Span:
        """The tokens that hold this part of the text."""
        first, last = self._clean.starts[start], self._clean.ends[end - 1]
        tokens = self._doc
        return Span(
            tokens,
            bisect_right(tokens, first, key=lambda token: token.idx) - 1,
            bisect_left(tokens, last, key=lambda token: token.idx),
            label,
        )

    def tokens_within(self, start: int, end: int) -> list[Token]:
        """The visible tokens that lie wholly in this part of the text."""
        return [
            token
            for token in self.span(start, end, "")
            if start <= self.offset(token.idx) < self.offset(token.idx + len(token)) <= end
        ]

    def widened(self, replacement: str, start: int, end: int, span: Span) -> str:
        """What replaces the whole span, where `replacement` replaces only a part of it."""
        before = self._doc.text[span.start_char : self._clean.starts[start]]
        return before + replacement + self._doc.text[self._clean.ends[end - 1] : span.end_char]
