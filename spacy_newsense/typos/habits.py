"""What a document or a user's corpus writes again and again is probably meant."""

from collections.abc import Sequence
from functools import cached_property
from math import log2

import numpy as np

from ..arrays import Floats, Ints
from ..text.context import Contexts
from ..text.corpus_statistics import CorpusStatistics
from ..text.kana import HIRAGANA
from .corrections import Correction, difference, surface_of
from .repeats import Repeats

# What each doubling of the uses takes from the log odds.
_RARE_TERM, _COMMON_WORD, _PHRASE = 2.0, 0.5, 1.3
_COMMON_BAND = 9
_SHORTEST_PHRASE = 5  # Characters. Shorter ones are also parts of other phrases.


class Habits:
    def __init__(
        self, contexts: Contexts, documents: Sequence[Repeats] | None, corpus: CorpusStatistics | None
    ) -> None:
        self._contexts, self._documents, self._corpus = contexts, documents, corpus

    def doubt(self, correction: Correction) -> float:
        """How far the log odds of a correction fall."""
        tokens, first, last = self._contexts.tokens, correction.first, correction.last
        term, phrase = surface_of(tokens, first, last), surface_of(tokens, first - 1, last + 1)
        _, old, new = difference(term, correction.text)
        is_of_word = len(term) > 1 and not HIRAGANA.fullmatch(term) and not HIRAGANA.fullmatch(old + new)
        is_rare = first < last or self._contexts.expectations.band[first] < _COMMON_BAND
        weight = is_of_word * (_RARE_TERM if is_rare else _COMMON_WORD)
        doubts = [0.0]
        if self._documents is not None:
            document = self._documents[int(tokens.text_of(np.array(first)))]
            uses = document.count(term) if weight else 1
            if uses > 1:
                # Beside many uses of the suggestion, it is rather the same slip again.
                doubts.append(weight * log2(uses) * min(uses / max(document.count(correction.text), 1), 1))
            if len(phrase) >= _SHORTEST_PHRASE:
                doubts.append(_PHRASE * log2(max(document.count(phrase), 1)))
        if self._corpus is not None:
            counts = self._field_counts
            doubts.append(weight * log2(max(counts[first, min(last - first, 2)], 1)))
            doubts.append(2 * _PHRASE * log2(max(counts[first - 1 : last, 2].min(), 1)))
            doubts.append(_COMMON_WORD * log2(max(counts[first - 1 : last + 1, 1].min(), 1)))
        return max(doubts)

    @cached_property
    def _field_counts(self) -> Floats | Ints:
        assert self._corpus is not None
        return self._corpus.phrase_counts(self._contexts)
