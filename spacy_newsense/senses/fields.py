"""Lets the senses of a user's field win, from a corpus of that field and no labels."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, find
from ..text.corpus_statistics import CorpusStatistics, Relation
from ..text.lexicon import VECTOR_LENGTH, Lexicon, Thesaurus, WordVectors
from .classifier import SenseModel
from .topics import HEAVIEST, TopicReader

# On the columns of `field_evidence`. Fitted on the tuning sets of software and law.
FIELD_GAINS = np.array([1.0, 0.5, 1.0])
THESAURUS = 2
_HALF_SURE = 5  # A word's company counts half when so many sentences have the word.


def in_field(
    model: SenseModel, lexicon: Lexicon, corpus: CorpusStatistics, gains: Floats = FIELD_GAINS
) -> SenseModel:
    """The same model, with the priors of the corpus's words moved towards the senses that they have there."""
    slots, evidence = field_evidence(model, lexicon, corpus)
    shifts = np.zeros(len(model.inventory.senses), dtype=np.float32)
    shifts[slots] = (evidence @ gains).round(3)
    return replace(model, shifts=shifts)


def field_evidence(model: SenseModel, lexicon: Lexicon, corpus: CorpusStatistics) -> tuple[Ints, Floats]:
    """The slots of the corpus's polysemous words, and three logits for each.

    They tell how well the sense fits the word's neighbours in the corpus, the corpus as a whole, and the
    word's class in the corpus's fused thesaurus rather than its class in the bundled one.
    """
    inventory, reader, vectors = model.inventory, model.reader, lexicon.vectors
    numbers = find(inventory.words, corpus.words)
    kept = ((numbers >= 0) & (np.diff(inventory.starts)[numbers] > 1)).nonzero()[0]
    words, numbers = corpus.words[kept], numbers[kept]
    owners, slots = expand_ranges(inventory.starts[numbers], inventory.starts[numbers + 1])
    senses = inventory.senses[slots]

    paired, pairs = corpus.pairs.places_of(words)
    wide = (corpus.pairs.relations[pairs] == Relation.WIDE) & (
        corpus.pairs.neighbours[pairs] != words[paired]
    )
    paired, pairs = paired[wide], pairs[wide]
    rows, counts = vectors.rows_of(corpus.pairs.neighbours[pairs]), corpus.pairs.counts[pairs]
    company = _sums(reader, vectors, rows, np.sqrt(counts), paired, len(words))
    rows = vectors.rows_of(corpus.words)
    whole = _sums(reader, vectors, rows, corpus.uses, np.zeros_like(rows), 1)
    in_corpus, bundled = (
        class_vectors(thesaurus, vectors, reader)[thesaurus.classes_of(words)]
        for thesaurus in (corpus.thesaurus, lexicon.thesaurus)
    )
    columns = [
        model.shared.topic_fits(_unit(company)[owners], senses),
        model.shared.topic_fits(_unit(whole), senses),
        model.shared.topic_fits((in_corpus - bundled)[owners], senses),
    ]
    sureness = corpus.uses[kept] / (corpus.uses[kept] + _HALF_SURE)
    return slots, np.column_stack(columns) * sureness[owners, None]


def class_vectors(thesaurus: Thesaurus, vectors: WordVectors, reader: TopicReader) -> Floats:
    """What each class is about: shorter than 1, by as much as its words differ. Row 0 is zero."""
    sizes = np.bincount(thesaurus.classes, minlength=1)
    rows = vectors.rows_of(thesaurus.keys)
    return _sums(reader, vectors, rows, 1 / (sizes[thesaurus.classes] + 2), thesaurus.classes, len(sizes))


def _sums(
    reader: TopicReader, vectors: WordVectors, rows: Ints, weights: Floats | Ints, owners: Ints, count: int
) -> Floats:
    """For each of `count` owners, the weighted sum of its rows' topics."""
    from scipy.sparse import csr_array  # Only models with a corpus pay for the import.

    chosen = csr_array((weights.astype(np.float32), (owners, rows)), (count, len(vectors.table)))
    return chosen @ (
        reader.centred(vectors, np.arange(len(vectors.table))) / np.float32(HEAVIEST * VECTOR_LENGTH)
    )


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1)
