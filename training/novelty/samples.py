"""A bounded random sample of each word's uses, which merges across the shards of a corpus."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from spacy_newsense.arrays import Bools, Ints, Keys, mix
from spacy_newsense.counts import Tally
from spacy_newsense.novelty.uses import ROWS, WORD_KINDS, describe_uses, kinds_of
from spacy_newsense.text.context import Contexts, Trait

MOST_USES = 2000
COMPOUND = WORD_KINDS  # Beside `kinds_of`: a noun with kanji, of three characters or more.
_COUNTER_WEIGHT = 0.03  # Or else 3月 would leave no room for 月, the moon.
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
    kinds: Ints  # (n,)
    frequencies: Tally  # Of each word in all the text, sampled or not.

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, weight: float = 1.0) -> "Sample":
        """A `weight` below 1 makes these uses less likely to stay when a word has too many."""
        words, uses = contexts.word[positions], describe_uses(contexts, positions)
        chance = (mix(words, *uses[:, ROWS].T) >> np.uint64(11)) / 2.0**53
        weights = weight * np.where(contexts.has(Trait.NUMBER)[positions - 1], _COUNTER_WEIGHT, 1)
        ranks = ((1 - chance ** (1 / weights)) * _LAST_RANK).astype(np.uint32)
        is_long = np.array([len(form.norm) > 2 for form in contexts.tokens.forms])[contexts.tokens.form_ids]
        is_compound = is_long & contexts.has(Trait.KANJI) & contexts.has(Trait.NOUN)
        kinds = np.where(is_compound[positions], COMPOUND, kinds_of(contexts, positions)).astype(np.int8)
        return cls(words, ranks, uses, kinds, Tally.of(words))._trimmed()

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
            np.concatenate([sample.kinds for sample in samples]),
            Tally.merge(sample.frequencies for sample in samples),
        )._trimmed()

    def _trimmed(self) -> "Sample":
        order = np.unique((self.words >> _RANK_BITS << _RANK_BITS) | self.ranks, return_index=True)[1]
        return self.select(order[places_within(self.words[order]) < MOST_USES])

    def frequent(self, least_uses: int) -> "Sample":
        sizes = np.diff(starts_of(self.words))
        return self.select(np.repeat(sizes >= least_uses, sizes))

    def at_most(self, most_uses: int) -> "Sample":
        return self.select(places_within(self.words) < most_uses)

    def select(self, chosen: Ints | Bools | slice) -> "Sample":
        ranks, uses, kinds = (array[chosen] for array in (self.ranks, self.uses, self.kinds))
        return Sample(self.words[chosen], ranks, uses, kinds, self.frequencies)


def starts_of(words: Ints) -> Ints:
    """Where each word's run starts, and then the end. Shape (n,) -> (words + 1,)."""
    is_first = np.ones(len(words) + 1, dtype=bool)
    is_first[1:-1] = words[1:] != words[:-1]
    return is_first.nonzero()[0]


def places_within(words: Ints) -> Ints:
    """Each use's number among those of its word. The words are sorted."""
    starts = starts_of(words)
    return np.arange(len(words)) - starts[:-1].repeat(np.diff(starts))
