"""What a model keeps of the general corpus, so that a user's domain can be fused with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Keys, find, keys_of

_LEVELS = 255


@dataclass(frozen=True)
class Background:
    """The thesaurus paper's corpus G, as the topic vectors and counts of its frequent words."""

    words: list[str]
    counts: Ints  # (words,)
    total: int  # The count of all words, including those too rare to be kept.
    levels: Ints  # (words, topics) Each word's topic vector in 255ths.
    alpha: float  # The weight that G has in the model's own thesaurus.

    @classmethod
    def of(cls, words: list[str], vectors: Floats, counts: Mapping[str, int], alpha: float) -> "Background":
        kept = np.array([counts[word] for word in words], dtype=np.int32)
        return cls(words, kept, sum(counts.values()), np.rint(vectors * _LEVELS).astype(np.uint8), alpha)

    def uses_of(self, words: Keys) -> Ints:
        keys, counts = self._counts_by_key
        return counts[find(keys, words)]

    @cached_property
    def _counts_by_key(self) -> tuple[Keys, Ints]:
        """The counts end with a 0, for other words."""
        keys = keys_of(self.words)
        return np.sort(keys), np.pad(self.counts[keys.argsort()], (0, 1))

    def vectors(self) -> Floats:
        """Rows that sum to 1."""
        return self.levels / np.maximum(self.levels.sum(axis=1, keepdims=True), 1)
