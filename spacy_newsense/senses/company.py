"""The company that words keep in a user's corpus, from which the senses of its field are told."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Ints, Keys
from ..text.context import NOWHERE, Contexts, Trait
from ..text.lexicon import short_keys

_WIDTH = 6  # Topical words on each side.
_MOST_WHILE_COUNTING, _MOST_KEPT = 160, 48  # Neighbours of one word.
_LEAST_PAIRS = 12  # About two uses.
_HALF = np.uint64(32)


@dataclass(frozen=True)
class Company:
    """Counts of the topical words near each word. It holds keys and no text, and depends on no model."""

    pairs: Keys  # Sorted. The word's `short_keys` in the high half, and its neighbour's in the low half.
    counts: Ints

    @classmethod
    def of(cls, contexts: Contexts) -> "Company":
        near = contexts.around(contexts.targets, contexts.has(Trait.TOPICAL), _WIDTH)
        words = short_keys(contexts.word).astype(np.uint64)
        own = words[contexts.targets, None]
        pairs = (own << _HALF | words[near])[(near != NOWHERE) & (words[near] != own)]
        distinct, counts = np.unique(pairs, return_counts=True)
        return cls(distinct, counts.astype(np.int32))

    @classmethod
    def merge(cls, companies: Iterable["Company"]) -> "Company":
        """Drops rare neighbours as it reads, so memory follows the vocabulary and not the corpus."""
        merged = cls(np.empty(0, dtype=np.uint64), np.empty(0, dtype=np.int32))
        for each in companies:
            pairs, places = np.unique(np.concatenate([merged.pairs, each.pairs]), return_inverse=True)
            counts = np.bincount(places, np.concatenate([merged.counts, each.counts]), len(pairs))
            merged = cls(pairs, counts.astype(np.int32))._commonest(_MOST_WHILE_COUNTING)
        return merged

    def trimmed(self) -> "Company":
        """Small enough to store: the commonest neighbours of the words that were seen more than once."""
        _, owners = np.unique(self.words, return_inverse=True)
        seen = np.bincount(owners, self.counts)[owners] >= _LEAST_PAIRS
        return Company(self.pairs[seen], self.counts[seen])._commonest(_MOST_KEPT)

    @property
    def words(self) -> Ints:
        return short_keys(self.pairs)

    @property
    def neighbours(self) -> Ints:
        return self.pairs.astype(np.uint32)

    def _commonest(self, most: int) -> "Company":
        words = self.words
        order = np.argsort((words.astype(np.uint64) << _HALF) | ~self.counts.astype(np.uint32), kind="stable")
        kept = np.sort(order[np.arange(len(words)) - words.searchsorted(words) < most])
        return Company(self.pairs[kept], self.counts[kept])
