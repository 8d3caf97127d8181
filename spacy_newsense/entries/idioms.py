"""Whether the words of an idiom are meant literally: 手を切る with a knife, or with a bad friend."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, find
from ..text.lexicon import VECTOR_LENGTH, WordVectors
from .hashing import among, hashes_of
from .matching import Matches, chosen
from .morphemes import Modifier, Morphemes, Role

_NEIGHBOURS = 12  # Morphemes on each side that tell what the sentence is about.
_JUST_BEFORE = 5
_NI, _ARGUMENTS = hashes_of("に"), hashes_of("が を は も しか")
_STEPS = np.arange(1, _NEIGHBOURS + 1)


class IdiomFeatures(NamedTuple):
    """Each field has shape (uses,). Concreteness is about 0.4 for things, and -0.4 for ideas."""

    index_odds: Floats  # That Tatoeba's indexers took these words for the idiom.
    index_uses: Floats  # The logarithm of how often they did.
    has_literal_sense: Floats  # JMdict lists one, so the words are often meant so.
    noun_concreteness: Floats
    predicate_concreteness: Floats
    noun_fits_predicate: Floats
    topic_fit: Floats  # Of its own words and the sentence's others.
    thing_before: Floats  # 包丁で手を切る
    most_concrete: Floats
    least_concrete: Floats
    mean_concreteness: Floats
    has_possessor: Floats
    has_adjective: Floats
    has_gap: Floats


@dataclass(frozen=True)
class Idioms:
    """The expressions that name a thing and mean something else."""

    entries: Ints  # (idioms,) Sorted indices in the table.
    literal_senses: Keys  # (idioms,) As bits.
    index_odds: Floats  # (idioms,)
    index_uses: Floats  # (idioms,)
    concrete: Ints  # Among the word vectors, the direction from ideas to things.
    weights: Floats  # Of `IdiomFeatures`, for the figure of speech.
    bias: float

    def judged(
        self, matches: Matches, best: Ints, odds: Floats, text: Morphemes, vectors: WordVectors
    ) -> tuple[Matches, Floats]:
        """The matches without idioms' literal senses, and the odds of the `best` ones, lowered if literal."""
        idiom = find(self.entries, matches.entry[best])
        doubted = ((idiom >= 0) & (odds > 0) & (matches.first[best] < matches.last[best])).nonzero()[0]
        if not len(doubted):
            return matches, odds
        features = np.array(self.features(chosen(matches, best[doubted]), text, vectors))
        odds, senses = odds.copy(), matches.senses.copy()
        figure_odds = (self.weights[:, None] * features).sum(axis=0).round(6) + self.bias
        figures = senses[best[doubted]] & ~self.literal_senses[idiom[doubted]]
        odds[doubted] = np.where(figures != 0, np.minimum(odds[doubted], figure_odds), -np.inf)
        senses[best[doubted]] = figures
        return matches._replace(senses=senses), odds

    def features(self, uses: Matches, text: Morphemes, vectors: WordVectors) -> IdiomFeatures:
        idiom = find(self.entries, uses.entry)
        is_predicate = text.has(Role.PREDICATE)
        predicate = np.maximum.accumulate(np.arange(len(text)) * is_predicate)[uses.last]
        before, after = uses.first[:, None] - _STEPS, uses.last[:, None] + _STEPS
        near = np.concatenate([uses.first[:, None], predicate[:, None], before, after], axis=1).clip(
            0, len(text) - 1
        )
        words = vectors.table[vectors.rows_of(text.word[near])].astype(np.int64)
        noun, verb, others = words[:, 0], words[:, 1], words[:, 2:]
        is_other = (
            _in_sentence(near[:, 2:], text)
            & others.any(axis=2)
            & (text.word[near[:, 2:]] != text.word[near[:, :1]])
        )
        # What reaches the eye or the mouth is a thing in either use: 本が目に入る.
        takes_argument = (text.surface[uses.first + 1] == _NI)[:, None]
        is_other &= ~(takes_argument & among(text.surface.take(near[:, 2:] + 1, mode="clip"), _ARGUMENTS))
        concreteness = words @ self.concrete.astype(np.int64) / VECTOR_LENGTH**2
        around = concreteness[:, 2:] * is_other
        modifier = text.modifier[uses.first - 1]
        return IdiomFeatures(
            index_odds=self.index_odds[idiom],
            index_uses=self.index_uses[idiom],
            has_literal_sense=(self.literal_senses[idiom] != 0).astype(float),
            noun_concreteness=concreteness[:, 0],
            predicate_concreteness=concreteness[:, 1],
            noun_fits_predicate=_cosines(noun, verb),
            topic_fit=_cosines(noun + verb, (others * is_other[:, :, None]).sum(axis=1)),
            thing_before=(around * text.has(Role.NOUN)[near[:, 2:]])[:, :_JUST_BEFORE].max(axis=1, initial=0),
            most_concrete=around.max(axis=1, initial=0),
            least_concrete=around.min(axis=1, initial=0),
            mean_concreteness=around.sum(axis=1) / (is_other.sum(axis=1) + 1),
            has_possessor=(modifier == Modifier.POSSESSOR.value).astype(float),
            has_adjective=(modifier == Modifier.ADJECTIVE.value).astype(float),
            has_gap=(uses.gap_end > uses.gap_start).astype(float),
        )


def _in_sentence(near: Ints, text: Morphemes) -> Bools:
    """Which are topical words, and not past the sentence's end. `near` goes outwards on either side."""
    is_past = text.has(Role.SENTENCE_END)[near].reshape(len(near), 2, _NEIGHBOURS).cumsum(axis=2)
    return text.has(Role.TOPICAL)[near] & (is_past.reshape(near.shape) == 0)


def _cosines(first: Ints, second: Ints) -> Floats:
    """Of whole numbers, whose products are exact, so the result is the same on any machine."""
    return (first * second).sum(axis=1) / np.sqrt(
        np.maximum((first**2).sum(axis=1) * (second**2).sum(axis=1), 1)
    )
