"""A bounded random sample of each word's uses, which merges across the shards of a corpus."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints, Keys, mix
from ..counts import Tally
from ..text.context import Contexts
from .uses import ROWS, describe_uses

MOST_USES = 3000
_RANK_BITS = np.uint64(24)
_LAST_RANK = (1 << 24) - 1


@dataclass(frozen=True)
class Sample:
    """Uses sorted by word, and within a word by a rank that is drawn from their content.

    So a repeated sentence counts once, and any leading part of a word's uses is a random sample too.
    """

    words: Keys  # (n,)
    ranks: Ints  # (n,)
    uses: Ints  # (n, columns)
    frequencies: Tally  # Of each word in all the text, sampled or not.

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, weight: float = 1.0) -> "Sample":
        """A `weight` below 1 makes these uses less likely to stay when a word has too many."""
        words, uses = contexts.word[positions], describe_uses(contexts, positions)
        chance = (mix(words, *uses[:, ROWS].T) >> np.uint64(11)) / 2.0**53
        ranks = ((1 - chance ** (1 / weight)) * _LAST_RANK).astype(np.uint32)
        return cls(words, ranks, uses, Tally.of(words))._trimmed()

    @classmethod
    def merge(cls, samples: Iterable["Sample"]) -> "Sample":
        pending: list[Sample] = []
        for sample in samples:
            pending.append(sample)
            if sum(len(each.words) for each in pending[1:]) > len(pending[0].words):
                pending = [cls._joined(pending)]
        return cls._joined(pending)

    @classmethod
    def _joined(cls, samples: list["Sample"]) -> "Sample":
        return cls(
            np.concatenate([sample.words for sample in samples]),
            np.concatenate([sample.ranks for sample in samples]),
            np.concatenate([sample.uses for sample in samples]),
            Tally.merge(sample.frequencies for sample in samples),
        )._trimmed()

    def _trimmed(self) -> "Sample":
        order = np.unique((self.words >> _RANK_BITS << _RANK_BITS) | self.ranks, return_index=True)[1]
        return self.select(order[places_within(self.words[order]) < MOST_USES])

    def frequent(self, least_uses: int) -> "Sample":
        sizes = np.unique(self.words, return_counts=True)[1]
        return self.select(np.repeat(sizes >= least_uses, sizes))

    def select(self, chosen: Ints | Bools) -> "Sample":
        return Sample(self.words[chosen], self.ranks[chosen], self.uses[chosen], self.frequencies)


def places_within(words: Keys) -> Ints:
    """Each use's number among those of its word. The words are sorted."""
    return np.arange(len(words)) - words.searchsorted(words)
