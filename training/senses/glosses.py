"""A vector for any JMdict sense, among the Japanese word vectors, from the dictionary alone.

An English term's vector is the mean of the Japanese words that it glosses, and a sense's vector sums those of
its terms. So a word that has only the sense "screwdriver" (ねじ回し) speaks for that sense of ドライバー.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer
from scipy.sparse import csr_array

from spacy_newsense.arrays import Floats, keys_of
from spacy_newsense.dictionary.entries import Entry, Sense, fold
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors

# What each kind of term weighs. An aside is a gloss's part in brackets.
WEIGHTS = {"word": 1.0, "aside": 2.0, "gloss": 0.4, "field": 2.5}
LATER_GLOSS = 0.5  # The nth gloss weighs 1 / (1 + this * n).
DOUBT = 1.0  # A term's mean is shrunk as if it had so much of a zero vector too.
_ASIDE = re.compile(r"\(([^()]*)\)")
_WORD = re.compile("[a-z]{2,}")
_EMPTY_WORDS = frozenset(
    "an the to be of for with in on at as or and by from one oneself someone something somebody etc esp "
    "usu that is it its which used".split()
)
stem = cache(PorterStemmer().stem)


class GlossSpace:
    def __init__(self, entries: dict[int, Entry], vectors: WordVectors) -> None:
        self._words = vectors
        self._terms: dict[tuple[str, str], int] = {}
        usual = {number: _usual_texts(entry) for number, entry in entries.items()}
        texts = sorted({text for each in usual.values() for text in each})
        row_of = dict(zip(texts, vectors.rows_of(keys_of(texts)).tolist(), strict=True))
        text_of = {number: next(filter(row_of.get, each), "") for number, each in usual.items()}
        self._row_of = {number: row_of.get(text, 0) for number, text in text_of.items()}
        rivalry: Counter[str] = Counter()
        for number, each in usual.items():
            rivalry.update(dict.fromkeys(each, _commonness(entries[number])))
        sources = [
            (entry, number)
            for entry in entries.values()
            if self._row_of[entry.number]
            for number in entry.current_senses[:4]
        ]
        terms = self._matrix(sources, add=True)
        shares = [_share(entry, number, rivalry[text_of[entry.number]]) for entry, number in sources]
        places = np.arange(len(sources)), [self._row_of[entry.number] for entry, _ in sources]
        words = csr_array((np.array(shares, dtype=np.float32), places), (len(sources), len(vectors.table)))
        self._glossed = (terms.T @ words).tocsr()  # (terms, rows)

    def read(self, senses: Sequence[tuple[Entry, int]]) -> tuple[Floats, csr_array]:
        """Each sense's vector, without its word's own since that mixes all senses, and its terms."""
        matrix = self._words.matrix / VECTOR_LENGTH
        terms = self._matrix(senses, add=False).tocoo()
        own_rows = np.array([self._row_of[entry.number] for entry, _ in senses], dtype=int)
        own = self._glossed[terms.col, own_rows[terms.row]] if terms.nnz else np.zeros(0)
        others = self._glossed.sum(axis=1)[terms.col] - own
        weights = terms.data / (others + DOUBT)
        weights *= np.array([WEIGHTS[kind] for kind, _ in self._terms])[terms.col]
        weighted = csr_array((weights.astype(np.float32), (terms.row, terms.col)), terms.shape)
        sums = weighted @ (self._glossed @ matrix)
        sums -= np.bincount(terms.row, weights * own, len(senses))[:, None] * matrix[own_rows]
        return sums, terms.tocsr()

    def _matrix(self, senses: Sequence[tuple[Entry, int]], *, add: bool) -> csr_array:
        """Shape (senses, terms)."""
        starts, columns, values = [0], [], []
        for entry, number in senses:
            for term, weight in terms_of(entry.senses[number - 1]).items():
                if add or term in self._terms:
                    columns.append(self._terms.setdefault(term, len(self._terms)))
                    values.append(weight)
            starts.append(len(columns))
        arrays = np.array(values, dtype=np.float32), np.array(columns, dtype=np.int32), starts
        return csr_array(arrays, (len(senses), len(self._terms)))


def _share(entry: Entry, number: int, rivalry: int) -> float:
    """How far the vector of a sense's word stands for that sense."""
    total = sum(order**-1.5 for order in range(1, len(entry.current_senses) + 1))
    among_senses = entry.senses[number - 1].order ** -1.5 / total
    return _commonness(entry) ** 1.5 / rivalry * among_senses**1.5


def terms_of(sense: Sense) -> dict[tuple[str, str], float]:
    terms = {("field", field): 1.0 for field in sense.fields}
    for number, gloss in enumerate(sense.glosses):
        weight = 1 / (1 + LATER_GLOSS * number)
        main, asides = _parts(gloss)
        if main:
            terms.setdefault(("gloss", " ".join(main)), weight)
        for word in main:
            terms.setdefault(("word", word), weight / len(main) ** 0.5)
        for word in asides:
            terms.setdefault(("word", word), WEIGHTS["aside"] * weight / len(asides) ** 0.5)
    return terms


def _parts(gloss: str) -> tuple[list[str], list[str]]:
    gloss = gloss.lower()
    if "(" not in gloss:
        return _stems(gloss), []
    return _stems(_ASIDE.sub("", gloss)), _stems(" ".join(_ASIDE.findall(gloss)))


def _stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text) if word not in _EMPTY_WORDS]


def _usual_texts(entry: Entry) -> list[str]:
    """Where the word vectors may have the entry. A reading would mostly be some homophone's."""
    in_kana = not entry.spellings or "uk" in entry.senses[0].misc
    katakana = [each for each in entry.readings if in_kana and (not entry.spellings or each.text >= "ァ")]
    return [fold(each.text) for each in (*entry.spellings[:2], *katakana[:2])]


def _commonness(entry: Entry) -> int:
    return 6 if any(each.priorities for each in entry.spellings + entry.readings) else 1
