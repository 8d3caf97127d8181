"""Whether an expression is a figure of speech, and how often its words are meant literally."""

import re
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.dictionary.entries import Entry, Sense
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors
from spacy_newsense.text.tokens import Form

from ..senses.dictionary import Dictionary
from .counts import PhraseCounts

Phrase = tuple[str, str, str]  # A noun, a particle and a predicate, normalised.

_FEW = 0.9
_LIKE_NOUNS = 15
_PLAIN_SENSES = 2  # A word's later senses often come from its idioms.
_EMPTY = frozenset(
    "a an the to be of for with in on at as or and by from one s e g etc up out do make".split()
)
_SINGULAR = {"feet": "foot", "teeth": "tooth"}
_stem = cache(PorterStemmer().stem)


def keeps_meaning(dictionary: Dictionary, expression: Entry, sense: Sense, word: Form) -> bool:
    """Whether a sense's glosses name the word: "to telephone" for 電話をかける, but no oil for 油を売る."""
    entries = dictionary.written(word.norm) or dictionary.written(word.lemma)
    sound = expression.readings[0].text
    entries = [each for each in entries if any(kana.text in sound for kana in each.readings)] or entries
    own = {stem for entry in entries for each in entry.senses[:_PLAIN_SENSES] for stem in _stems(each)}
    # "Rainy" and "unrelated" name rain and relation too.
    return any(stem == other or (len(stem) > 3 and stem in other) for stem in own for other in _stems(sense))


def _stems(sense: Sense) -> set[str]:
    words = re.findall("[a-z]+", re.sub(r"\(.*?\)", "", " ".join(sense.glosses)).lower())
    return {_stem(_SINGULAR.get(word, word)) for word in words if word not in _EMPTY}


class LiteralUses:
    """One sells 油 literally about as often as one sells ガソリン, but no 胃 stands as 腹 does."""

    def __init__(self, counts: PhraseCounts, vectors: WordVectors, figurative: set[Phrase]) -> None:
        self.counts, self._vectors, self._figurative = counts, vectors, figurative
        self._nouns = counts.common_nouns()
        self._matrix = vectors.matrix[vectors.rows_of(keys_of(self._nouns))]
        self._uses = counts.uses_of(self._nouns)
        self._like = cache(self._find_like)

    def _find_like(self, noun: str) -> list[str]:
        likeness = self._matrix @ self._vectors.matrix[self._vectors.rows_of(keys_of([noun]))[0]]
        return [self._nouns[each] for each in np.argsort(-likeness, kind="stable")[:_LIKE_NOUNS]]

    def usual_cohesion(self, noun: str) -> float:
        """The cosine with it that few words of any text reach. An abstract noun is like many."""
        likeness = self._matrix @ self._vectors.matrix[self._vectors.rows_of(keys_of([noun]))[0]]
        if not len(likeness):
            return 0.0
        return (
            float(np.quantile(likeness, _FEW, weights=self._uses, method="inverted_cdf")) / VECTOR_LENGTH**2
        )

    def observed(self, phrase: Phrase) -> Ints:
        """The uses with each modifier."""
        return self.counts.phrases([phrase[0]], *phrase[1:])[0]

    def expected(self, phrase: Phrase) -> float:
        """The number of literal uses, going by nouns of like meaning."""
        noun, particle, predicate = phrase
        others = [each for each in self._like(noun) if (each, particle, predicate) not in self._figurative]
        rate = self.counts.phrases(others, particle, predicate).sum() / max(
            self.counts.uses_of(others).sum(), 1
        )
        return float(rate * self.counts.uses_of([noun])[0])


def smoothed(counts: Ints, towards: Floats, strength: float) -> Floats:
    return (counts + strength * towards) / (counts.sum() + strength)
