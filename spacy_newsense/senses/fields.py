"""Lets the senses of a user's field win, from a corpus of that field and no labels."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, find, keys_of
from ..text.corpus_statistics import CorpusStatistics
from ..text.lexicon import VECTOR_LENGTH, Lexicon, Thesaurus, WordVectors
from ..thesaurus.background import Background
from .classifier import SenseModel
from .topics import HEAVIEST, TopicReader

_HALF_SURE = 5  # A word's class counts half when so many sentences have the word.
_RARE = 2e-5  # Of all uses. Whether a rarer word is frequent in the corpus says little.
_MOST_SHIFT = 3.5  # A logit. However narrow the corpus, a clear context still decides.
_DOUBT = 10  # A subject counts as having so many more words, which are as frequent as anywhere.


class FieldGains(NamedTuple):
    """Chosen on the tuning sets of software and law, with a model that had read neither field."""

    thesaurus: float = 2.3
    topic: float = 0.3
    subject: float = 3.6


def in_field(
    model: SenseModel,
    lexicon: Lexicon,
    background: Background,
    corpus: CorpusStatistics,
    gains: FieldGains = FieldGains(),  # noqa: B008
) -> SenseModel:
    """The same model, with its priors moved towards the senses that the corpus uses.

    A sense gains if it fits its word's class in the corpus's fused thesaurus better than the class in the
    bundled one, if it fits the corpus's topic, and if JMdict gives it the corpus's subject.
    """
    inventory, reader, vectors = model.inventory, model.reader, lexicon.vectors
    owners = np.arange(len(inventory.words)).repeat(np.diff(inventory.starts))
    uses = corpus.uses_of(inventory.words)[owners]
    slots = (uses * model.shared.rows[inventory.senses]).nonzero()[0]
    words, senses = inventory.words[owners[slots]], inventory.senses[slots]
    in_corpus, bundled = (
        class_vectors(thesaurus, vectors, reader)[thesaurus.classes_of(words)]
        for thesaurus in (corpus.thesaurus, lexicon.thesaurus)
    )
    rows = vectors.rows_of(corpus.words)
    topic = _sums(reader, vectors, rows, corpus.uses, np.zeros_like(rows), 1)
    topic /= max(float(np.linalg.norm(topic)), 1)
    wanted = gains.thesaurus * (in_corpus - bundled) + gains.topic * topic
    shifts = gains.subject * subject_strengths(model, background, corpus)[model.subjects[inventory.senses]]
    shifts[slots] += model.shared.topic_fits(wanted, senses) * uses[slots] / (uses[slots] + _HALF_SURE)
    return replace(model, shifts=shifts.clip(-_MOST_SHIFT, _MOST_SHIFT).round(3).astype(np.float32))


def subject_strengths(model: SenseModel, background: Background, corpus: CorpusStatistics) -> Floats:
    """For each of JMdict's subjects, about the log of how much more the corpus uses its words. None is 0."""
    inventory = model.inventory
    here, general = corpus.uses_of(inventory.words) / max(corpus.total, 1), np.zeros(len(inventory.words))
    numbers = find(inventory.words, keys_of(background.words))
    general[numbers[numbers >= 0]] = background.counts[numbers >= 0] / background.total
    weights, ratios = (here + general) / (here + general + _RARE), np.log((here + _RARE) / (general + _RARE))
    # A small corpus lacks most words, which says nothing against their subjects.
    ratios = ratios.clip(0)
    ratios -= ratios @ weights / max(weights.sum(), 1)
    sizes, subjects = np.diff(inventory.starts), model.subjects[inventory.senses]
    weights, ratios = (weights / np.sqrt(sizes)).repeat(sizes), ratios.repeat(sizes)
    lifts = np.bincount(subjects, weights * ratios) / (np.bincount(subjects, weights) + _DOUBT)
    lifts[0] = 0
    # Subjects share words, as computing and mathematics do. The cube leaves little to the runner-up.
    return lifts.clip(0) ** 3 / max(lifts.max(), 1e-6) ** 2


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
    topics = reader.centred(vectors, np.arange(len(vectors.table)))
    return chosen @ (topics / np.float32(HEAVIEST * VECTOR_LENGTH))
