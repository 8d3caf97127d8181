"""Shinnou, Kunii and Sasaki's fused thesaurus, from a domain's corpus S and a general corpus G."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus
from threadpoolctl import threadpool_limits

from ..arrays import Floats
from ..errors import InputError, NewsenseError
from ..messages import _
from ..text.context import Contexts, Trait
from ..text.lexicon import Thesaurus
from .background import Background

# The paper's parameters.
TOPICS = 100
CLASSES = 1000
DOMAIN_COVERAGE = 0.8
GENERAL_COVERAGE = 0.7

_DOCUMENT_WORDS = 200
_LEAST_COUNT = 5
# These bound the time and the memory, whatever the size of the corpus.
_MOST_DOCUMENTS = 33_000
_MOST_WORDS = 30_000
_MOST_PASSES = 10
_DOCUMENT_VISITS = 100_000
_ROUNDS = 20  # Of k-means.
# k-means takes as long for a tiny corpus as for a large one, since most of its words are the general ones.
_QUICK_ROUNDS = 5
_QUICK_SEEDING = 4  # Random words for each class, among which the first centres are chosen.
_LUMP = 20  # A class this many times the mean size says nothing of its words.

Bag = Counter[str]


@dataclass(frozen=True)
class Topics:
    words: list[str]
    vectors: Floats  # (words, topics) p(w|z), scaled so that each row sums to 1.


def bags_of(contexts: Contexts, kind: Trait = Trait.CONTENT) -> list[Bag]:
    """LDA's documents: runs of content words, light ones apart. Paragraphs would be too short."""
    tokens = contexts.tokens
    form_ids = tokens.form_ids[contexts.has(Trait.TOPICAL) & contexts.has(kind)]
    words = [tokens.forms[form_id].norm for form_id in form_ids.tolist()]
    starts = range(0, len(words), _DOCUMENT_WORDS)
    return [Counter(words[start : start + _DOCUMENT_WORDS]) for start in starts]


def word_counts_of(bags: Iterable[Bag]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for bag in bags:
        counts.update(bag)
    return counts


def fuse_with_background(
    bags: Iterable[Bag],
    word_counts: Mapping[str, int],
    background: Background,
    seed: int,
    classes: int = CLASSES,
    domain_coverage: float = DOMAIN_COVERAGE,
    general_coverage: float = GENERAL_COVERAGE,
) -> tuple[Thesaurus, float]:
    """The thesaurus of a user's domain, and its alpha. `word_counts` is the sum of the bags.

    Only a sample of the bags is held, and `word_counts` is not read until they are spent. So a generator of
    bags may fill in the counts as it goes.
    """
    domain = learn_topics(bags, background.levels.shape[1], seed)
    general_counts = dict(zip(background.words, background.counts.tolist(), strict=True))
    alpha = alpha_of(
        representative_words(word_counts, domain_coverage),
        representative_words(general_counts, general_coverage, background.total),
    )
    general = Topics(background.words, background.vectors())
    return cluster(join(domain, general, alpha), classes, seed, quick=True), alpha


def learn_topics(bags: Iterable[Bag], topics: int, seed: int) -> Topics:
    """LDA on a random sample of the bags, for the words that are frequent enough to be placed."""
    try:
        from gensim.models import LdaModel
    except ImportError:
        message = _(
            "Learning from a corpus needs gensim, which is missing and does not build on Python 3.14. "
            "Train under Python 3.11 to 3.13, with gensim installed. The model then works under any version."
        )
        raise NewsenseError(message) from None
    random = Random(seed)
    sample = heapq.nsmallest(_MOST_DOCUMENTS, bags, key=lambda _: random.random())
    counts = word_counts_of(sample)
    words = [word for word in _commonest_first(counts)[:_MOST_WORDS] if counts[word] >= _LEAST_COUNT]
    if not words:
        return Topics([], np.zeros((0, topics)))
    number = {word: index for index, word in enumerate(words)}
    corpus = [[(number[word], count) for word, count in bag.items() if word in number] for bag in sample]
    with threadpool_limits(1):
        lda = LdaModel(
            corpus,
            topics,
            dict(enumerate(words)),
            chunksize=len(corpus) // 15 + 1,
            passes=min(_DOCUMENT_VISITS // len(corpus), _MOST_PASSES),
            iterations=25,
            alpha=0.3,
            # With gensim's own eta and float32, a word that the first chunk lacks underflows and is never
            # learnt. Such words end in one great class.
            eta=0.2,
            dtype=np.float64,
            eval_every=None,
            random_state=seed,
        )
    # Without the prior's even floor, which would make all rare words alike.
    likelihoods = lda.state.sstats.T / lda.state.get_lambda().sum(axis=1)
    return Topics(words, likelihoods / likelihoods.sum(axis=1, keepdims=True))


def representative_words(counts: Mapping[str, int], coverage: float, total: int | None = None) -> set[str]:
    """The fewest words that cover a share of a corpus. `total` is its size, if `counts` lacks rare words."""
    words = _commonest_first(counts)
    shares = np.cumsum([counts[word] for word in words]) / (total or sum(counts.values()) or 1)
    return set(words[: shares.searchsorted(coverage) + 1])


def alpha_of(domain_words: set[str], general_words: set[str]) -> float:
    """G's weight: the share of S's representative words that represent G too."""
    if not domain_words:
        raise InputError(_("The domain's corpus has no content words. Give Japanese prose."))
    return len(domain_words & general_words) / len(domain_words)


def join(domain: Topics, general: Topics, alpha: float) -> Topics:
    """Each word's two vectors, weighted and side by side. A corpus that lacks the word gives zeros."""
    words = list(dict.fromkeys(general.words + domain.words))
    row = {word: index for index, word in enumerate(words)}
    width = domain.vectors.shape[1]
    joined = np.zeros((len(words), width + general.vectors.shape[1]))
    joined[[row[word] for word in domain.words], :width] = (1 - alpha) * domain.vectors
    joined[: len(general.words), width:] = alpha * general.vectors
    return Topics(words, joined)


def cluster(topics: Topics, classes: int, seed: int, *, quick: bool = False) -> Thesaurus:
    """k-means. A small vocabulary gets fewer classes. Words without a vector, or in a lump, get none.

    `quick` takes a fifth of the time, and gives slightly looser classes.
    """
    placed = np.flatnonzero(topics.vectors.any(axis=1))
    if len(placed) == 0:
        return Thesaurus.of({})
    vectors = topics.vectors[placed].astype(np.float32)
    some = np.random.default_rng(seed).permutation(vectors)[: _QUICK_SEEDING * classes] if quick else vectors
    classes = min(classes, len(np.unique(some.round(2), axis=0)), len(placed) // 2 or 1)
    # With threads, the order of additions varies from run to run.
    with threadpool_limits(1):
        k_means = KMeans(classes, n_init=1, max_iter=_ROUNDS, random_state=seed)
        if quick:
            # In float32, scikit-learn would convert all the vectors again for each centre.
            centres = kmeans_plusplus(some.astype(float), classes, random_state=seed)[0]
            k_means.set_params(init=centres, max_iter=_QUICK_ROUNDS)
        labels = k_means.fit_predict(vectors)
    kept = np.bincount(labels)[labels] <= _LUMP * len(labels) / classes
    pairs = zip(placed[kept].tolist(), labels[kept].tolist(), strict=True)
    return Thesaurus.of({topics.words[index]: label + 1 for index, label in pairs})


def _commonest_first(counts: Mapping[str, int]) -> list[str]:
    return sorted(counts, key=lambda word: (-counts[word], word))
