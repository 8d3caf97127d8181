"""Whether an expression is a figure of speech, and how often its words are meant literally."""

import re
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.dictionary.entries import Entry, Sense
from spacy_newsense.expressions.judge import cosines
from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.tokens import Form

from ..senses.dictionary import Dictionary
from ..senses.glosses import whole
from .counts import PhraseCounts

Phrase = tuple[str, str, str]  # A noun, a particle and a predicate, normalised.

_THINGS = (
    "机 椅子 石 木 水 靴 皿 紙 壁 箱 指 膝 犬 鳥 草 土 服 窓 棒 袋 肉 車 川 鉄 布 煙 雪 床 "
    "洗う 濡れる 転ぶ 茹でる"
)
_IDEAS = (
    "問題 意見 関係 計画 理由 責任 状況 態度 経済 努力 仕事 政治 方法 気持ち 目的 社会 失敗 判断 "
    "事業 議論 会社 上司 友人 予算 考える 困る 決める"
)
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
    own = {
        stem for entry in entries for each in entry.senses[:_PLAIN_SENSES] for stem in _stems(*each.glosses)
    }
    # "Rainy" and "unrelated" name rain and relation too.
    naming = [
        any(stem == other or (len(stem) > 3 and stem in other) for stem in own for other in _stems(gloss))
        for gloss in sense.glosses
    ]
    # Not just one: English has idioms with the same word, such as "to spread one's wings".
    return sum(naming) >= len(naming) / 2


def _stems(*glosses: str) -> set[str]:
    words = re.findall("[a-z]+", re.sub(r"\(.*?\)", "", " ".join(glosses)).lower())
    return {_stem(_SINGULAR.get(word, word)) for word in words if word not in _EMPTY}


class LiteralUses:
    """One sells 油 literally about as often as one sells ガソリン, but no 胃 stands as 腹 does."""

    def __init__(self, counts: PhraseCounts, vectors: WordVectors, figurative: set[Phrase]) -> None:
        self.counts, self._vectors, self._figurative = counts, vectors, figurative
        self._nouns = counts.common_nouns()
        self._matrix = self._vectors_of(self._nouns)
        things, ideas = (self._vectors_of(words.split()).mean(axis=0) for words in (_THINGS, _IDEAS))
        self.concrete = whole(things - ideas)
        self._like = cache(self._find_like)

    def _vectors_of(self, words: list[str]) -> Floats:
        return self._vectors.matrix[self._vectors.rows_of(keys_of(words))]

    def concreteness(self, word: str | Ints) -> float:
        """Of a word or a vector: about 0.4 for things, and -0.4 for ideas."""
        vector = self._vectors_of([word])[0] if isinstance(word, str) else word
        return float(cosines(vector, self.concrete.astype(np.float32)))

    def _find_like(self, noun: str) -> list[str]:
        likeness = self._matrix @ self._vectors_of([noun])[0]
        return [self._nouns[each] for each in np.argsort(-likeness, kind="stable")[:_LIKE_NOUNS]]

    def likeness(self, word: str, vector: Ints) -> float:
        return float(cosines(vector, self._vectors_of([word])[0]))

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
