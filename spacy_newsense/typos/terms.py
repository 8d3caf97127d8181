"""A name or a term that a document or a user's corpus keeps using is probably meant.

Nothing else is excused by being repeated: a writer repeats broken grammar and misspellings too.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..text.context import Contexts, Trait
from ..text.corpus_statistics import LONGEST_PHRASE, CorpusStatistics
from ..text.kana import HIRAGANA
from .corrections import Correction, Source, adjoins, difference, surface_of
from .repeats import Repeats

_COMMON_BAND = 9  # From it on, a word is everyone's, and no field's.
_NEVER_MEANT = frozenset([Source.LOOK_ALIKE, Source.ROMAJI, Source.DOUBLED])
_BEFORE_A_CLAUSE = ("\n", "、", "「")
_AFTER_A_NOUN = ("は", "が", "を", "の", "に", "と", "さん", "ちゃん")
_LEAST_NOUN_MARKS = 3


class Terms:
    def __init__(
        self, contexts: Contexts, documents: Sequence[Repeats] | None, corpus: CorpusStatistics | None
    ) -> None:
        """`documents` has the document of each text."""
        self._contexts, self._documents, self._corpus = contexts, documents, corpus

    def uses(self, correction: Correction) -> int:
        """How often the name or the term that a correction would change is used. 1 if it changes none."""
        if not _NEVER_MEANT.isdisjoint(correction.sources):
            return 1
        tokens = self._contexts.tokens
        document, uses = self._document_of(correction), [1]
        if term := self._noun(correction):
            uses.append(self._in_corpus(*term))
            if document:
                uses.append(document.count(surface_of(tokens, *term)))
        elif document:
            uses += [_uses_as_noun(document, text) for text in self._strings_around(correction)]
        return max(uses)

    def _document_of(self, correction: Correction) -> Repeats | None:
        text = int(self._contexts.tokens.text_of(np.array(correction.first)))
        return self._documents[text] if self._documents else None

    def _noun(self, correction: Correction) -> tuple[int, int] | None:
        """The first and last position of the uncommon noun whose kanji or katakana would change."""
        contexts, tokens = self._contexts, self._contexts.tokens
        first, last = correction.first, correction.last
        written, is_noun = surface_of(tokens, first, last), contexts.has(Trait.NOUN | Trait.AFFIX)
        _, old, new = difference(written, correction.text)
        if HIRAGANA.search(old or new) or not is_noun[first : last + 1].all():
            return None
        if len(written) == 1:
            # One character is a term only with the rest of its compound.
            first -= bool(is_noun[first - 1] and adjoins(tokens, first - 1))
            last += bool(is_noun[last + 1] and adjoins(tokens, last))
            return (first, last) if first < last else None
        return None if self._is_common(first, last) else (first, last)

    def _strings_around(self, correction: Correction) -> Iterator[str]:
        """The tokenizer takes a name that it does not know, such as one in hiragana, for other words."""
        tokens = self._contexts.tokens
        head, old, _ = difference(surface_of(tokens, correction.first, correction.last), correction.text)
        start = int(tokens.starts[correction.first]) + head
        for first in range(max(correction.first - LONGEST_PHRASE + 1, 1), correction.last + 1):
            for last in range(first, first + LONGEST_PHRASE):
                # A letter that is lacking at either end is no part of the string.
                margin = not old
                holds = tokens.starts[first] + margin <= start <= tokens.end(last) - len(old) - margin
                if holds and last >= correction.first and not self._is_common(first, last):
                    yield surface_of(tokens, first, last)
                if not adjoins(tokens, last):
                    break

    def _is_common(self, first: int, last: int) -> bool:
        return first == last and self._contexts.expectations.band[first] >= _COMMON_BAND

    def _in_corpus(self, first: int, last: int) -> int:
        if self._corpus is None or last - first >= LONGEST_PHRASE:
            return 0
        # A model of format 1 has counts of words, but none of phrases.
        of_word = self._corpus.uses_of(self._contexts.word[first : first + 1])[0] if first == last else 0
        is_as_counted = self._contexts.word[first] == self._contexts.surface[first]
        return int(max(self._phrase_counts[first, last - first], of_word * is_as_counted))

    @cached_property
    def _phrase_counts(self) -> Floats:
        assert self._corpus is not None
        return self._corpus.phrase_counts(self._contexts)


def _uses_as_noun(document: Repeats, text: str) -> int:
    """0 unless the document begins a clause with the text, and puts several different particles after it."""
    if (
        len(text) < 2 + bool(HIRAGANA.fullmatch(text))
        or not text.isalpha()
        or document.count(text) < _LEAST_NOUN_MARKS
    ):
        return 0
    marked = [count for mark in _AFTER_A_NOUN if (count := document.count(text + mark))]
    begins = any(document.count(mark + text) for mark in _BEFORE_A_CLAUSE)
    return sum(marked) if begins and len(marked) >= _LEAST_NOUN_MARKS else 0
