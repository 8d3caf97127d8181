"""A user's corpus as wider context: each use is read as if its paragraph were about that field too."""

import numpy as np

from ..arrays import Floats, Ints, Keys
from ..text.corpus_statistics import CorpusStatistics
from ..text.lexicon import VECTOR_LENGTH, Lexicon, Thesaurus, WordVectors
from ..thesaurus.background import Background
from .uses import TOPIC_DIMENSIONS, Uses

# Beside the paragraph's own topic, whose weight is 1.
CORPUS_WEIGHT = 0.6
THESAURUS_WEIGHT = 0.6
_HALF_SURE = 5  # A word's class counts half when so many sentences have the word.
_RARE = 2e-5  # Of all uses. Whether a rarer word is frequent in the corpus says little.


class CorpusTopics:
    def __init__(self, corpus: CorpusStatistics, lexicon: Lexicon, background: Background) -> None:
        self._corpus, vectors = corpus, lexicon.vectors
        self._classes = _class_vectors(corpus.thesaurus, vectors)
        rates = background.uses_of(corpus.words) / background.total
        keyness = np.log((corpus.uses / max(corpus.total, 1) + _RARE) / (rates + _RARE)).clip(0)
        topic = (keyness * np.sqrt(corpus.uses)) @ _topic_vectors(vectors, vectors.rows_of(corpus.words))
        self._topic = topic / max(float(np.linalg.norm(topic)), 1e-9)

    def added_to(self, uses: Uses, words: Keys) -> Uses:
        """A word's topic moves towards that of the corpus, and of its class in the corpus's thesaurus."""
        counts = self._corpus.uses_of(words)
        classes = (
            self._classes[self._corpus.thesaurus.classes_of(words)]
            * (counts / (counts + _HALF_SURE))[:, None]
        )
        topics = uses.topic / VECTOR_LENGTH + CORPUS_WEIGHT * self._topic + THESAURUS_WEIGHT * classes
        lengths = np.sqrt(np.square(topics).sum(axis=1, keepdims=True))
        return uses._replace(topic=np.rint(topics * VECTOR_LENGTH / np.maximum(lengths, 1)).astype(np.int8))


def _class_vectors(thesaurus: Thesaurus, vectors: WordVectors) -> Floats:
    """What each class is about: shorter than 1, by as much as its words differ. Row 0 is zero."""
    sizes = np.bincount(thesaurus.classes, minlength=1)
    sums = np.zeros((len(sizes), TOPIC_DIMENSIONS))
    np.add.at(sums, thesaurus.classes, _topic_vectors(vectors, vectors.rows_of(thesaurus.keys)))
    return sums / (sizes[:, None] + 2)


def _topic_vectors(vectors: WordVectors, rows: Ints) -> Floats:
    return vectors.table[rows, :TOPIC_DIMENSIONS] / VECTOR_LENGTH
