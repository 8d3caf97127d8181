"""Which expressions are figures of speech whose words can also be meant literally."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.dictionary.entries import Entry, Sense
from spacy_newsense.entries import Kind
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors
from spacy_newsense.text.tokens import Form

from .kinds import FIGURATIVE, kind_of

_THINGS = (
    "机 椅子 石 木 水 靴 皿 紙 壁 箱 指 膝 犬 鳥 草 土 服 窓 棒 袋 肉 車 川 鉄 布 煙 雪 床 "
    "洗う 濡れる 転ぶ 茹でる"
)
_IDEAS = (
    "問題 意見 関係 計画 理由 責任 状況 態度 経済 努力 仕事 政治 方法 気持ち 目的 社会 失敗 判断 "
    "事業 議論 会社 上司 友人 予算 考える 困る 決める"
)
_PLAIN_SENSES = 2  # A word's later senses often come from its idioms.
_EMPTY = frozenset(
    "a an the to be of for with in on at as or and by from one s e g etc up out do make".split()
)
_SINGULAR = {"feet": "foot", "teeth": "tooth"}
_stem = cache(PorterStemmer().stem)


def concrete_direction(vectors: WordVectors) -> Ints:
    things, ideas = (_vectors_of(words.split(), vectors).mean(axis=0) for words in (_THINGS, _IDEAS))
    direction = things - ideas
    return np.rint(direction * VECTOR_LENGTH / max(np.linalg.norm(direction), 1)).astype(np.int8)


def figures_of_speech(
    entries: list[Entry], headwords: list[list[Form]], vectors: WordVectors
) -> Iterator[tuple[int, int]]:
    """The index of each entry that is a thing, a particle and a predicate and means something else.

    With it come the bits of the senses that only spell out its literal meaning: "to wash one's feet".
    """
    written = defaultdict(list)
    for entry in entries:
        for text in entry.texts:
            written[text].append(entry)
    concrete = concrete_direction(vectors)

    def keeps_meaning(expression: Entry, sense: Sense, word: Form) -> bool:
        return _names(sense, expression, written.get(word.norm) or written.get(word.lemma, []))

    for index, (entry, forms) in enumerate(zip(entries, headwords, strict=True)):
        if not _is_phrase(forms) or kind_of(entry, forms) != Kind.EXPRESSION:
            continue
        noun, _, predicate, *_ = forms
        senses = {number: entry.senses[number - 1] for number in entry.current_senses}
        plain = [
            number
            for number, sense in senses.items()
            if FIGURATIVE.isdisjoint(sense.misc) and keeps_meaning(entry, sense, noun)
        ]
        if len(plain) < len(senses) and _vectors_of([noun.norm], vectors)[0] @ concrete > 0:
            is_marked = any("id" in sense.misc for sense in senses.values())
            literal = [
                number for number in plain if is_marked or keeps_meaning(entry, senses[number], predicate)
            ]
            yield index, sum(1 << (number - 1) for number in literal)


def _is_phrase(forms: list[Form]) -> bool:
    return (
        len(forms) >= 3
        and forms[0].tag.startswith("名詞")
        and forms[1].surface in ("が", "を", "に", "で")
        and forms[2].tag.startswith(("動詞", "形容詞"))
        and forms[2].norm != "為る"  # It names no action that could be meant literally.
        and [form.surface for form in forms[3:]] in ([], ["ない"])
    )


def _names(sense: Sense, expression: Entry, word: list[Entry]) -> bool:
    """Whether a sense's glosses name a word: "to telephone" for 電話をかける, but no oil for 油を売る."""
    sound = expression.readings[0].text
    word = [each for each in word if any(kana.text in sound for kana in each.readings)] or word
    own = {
        stem
        for entry in word
        for number in entry.current_senses[:_PLAIN_SENSES]
        for stem in _stems(*entry.senses[number - 1].glosses)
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


def _vectors_of(words: list[str], vectors: WordVectors) -> Floats:
    return vectors.matrix[vectors.rows_of(keys_of(words))]
