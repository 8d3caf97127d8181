"""Finds, for words that the prose hardly has, the words that are like them."""

import numpy as np

from spacy_newsense.arrays import Floats, Ints, Keys, find, keys_of
from spacy_newsense.novelty.known import GlossedWords, KnownUses
from spacy_newsense.novelty.uses import WORD_KINDS
from spacy_newsense.text.lexicon import Lexicon, WordVectors

from ..senses.dictionary import Dictionary, SenseId
from ..senses.glosses import GlossSpace
from .samples import COMPOUND, Sample, starts_of

_WELL_KNOWN = 60  # Uses of a word that stands in for others.
_PARTS = 40  # Which bounds the memory.


def glossed_words(dictionary: Dictionary, vectors: WordVectors, words: Keys) -> GlossedWords:
    """Those of `words`, which are sorted, that have glosses and no vector."""
    texts = list(dictionary.texts)
    keys, firsts = np.unique(keys_of(texts), return_index=True)
    wanted = (find(words, keys) >= 0) & (vectors.rows_of(keys) == 0)
    senses = [SenseId(dictionary.written(texts[first])[0].number, 1) for first in firsts[wanted]]
    glosses = GlossSpace(dictionary, vectors).vectors(senses).astype(np.float32)
    rows = _nearest(glosses, vectors.matrix)
    return GlossedWords(keys[wanted][rows > 0], np.append(rows[rows > 0], 0).astype(np.uint16))


def stand_ins(known: KnownUses, sample: Sample, lexicon: Lexicon) -> Ints:
    """For each kind of word and each vector, the nearest well-known word, and of equals the commonest."""
    starts = starts_of(sample.words)
    kinds = np.rint(np.add.reduceat(sample.kinds % COMPOUND, starts[:-1], dtype=int) / np.diff(starts))
    vectors, rows = lexicon.vectors.matrix, lexicon.vectors.rows_of(known.words)
    is_well_known = (known.frequencies >= min(_WELL_KNOWN, np.median(known.frequencies))) & (rows > 0)
    chosen = np.full((WORD_KINDS, len(vectors)), -1, dtype=np.int32)
    for kind, own in enumerate(chosen):
        places = np.flatnonzero(is_well_known & (kinds == kind))
        places = places[np.argsort(-known.frequencies[places], kind="stable")]
        places = places[np.unique(rows[places], return_index=True)[1]]
        if len(places):
            own[1:] = places[_nearest(vectors[1:], vectors[rows[places]])]
    return chosen


def _nearest(vectors: Floats, others: Floats) -> Ints:
    return np.hstack([(each @ others.T).argmax(axis=1) for each in np.array_split(vectors, _PARTS)])
