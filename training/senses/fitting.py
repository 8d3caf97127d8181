"""Fits each word's sense classifier to soft labels, and packs all words into a `SenseModel`'s arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from spacy_newsense.arrays import Bools, Floats, Ints, Keys, find, keys_of
from spacy_newsense.senses.features import FEATURE_BITS, VECTOR_SCALE
from spacy_newsense.senses.inventory import IMPOSSIBLE, PRIOR_STEP, Inventory, variant_keys
from spacy_newsense.senses.word_weights import PATTERN_STEP, VECTOR_STEP, WordWeights
from spacy_newsense.text.tokens import Form

# The standard deviations of the weights' Gaussian priors.
PATTERN_SPREAD = 0.8
VECTOR_SPREAD = 2.0
# The first is for a word with no other tags. It halves at so many, as they show what is common.
SELECTION_SPREAD, ANCHORING_TAGS = 2.5, 2
LEAST_WEIGHT = 0.03  # Smaller pattern weights are dropped, to keep the model small.
LEAST_EVIDENCE = 0.7  # A sense gets weights once its labels differ from its prior by this many examples.
ITERATIONS = 30


class Examples(NamedTuple):
    """Uses of one word, each with a distribution over its senses."""

    patterns: Keys  # (n, patterns)
    vectors: Floats  # (n, dimensions)
    priors: Floats  # (n, senses) Logits before the context is seen.
    labels: Floats  # (n, senses)
    weights: Floats  # (n,)
    selected: Bools  # (n,) Tagged by someone who passed over other uses.

    def take(self, rows: Ints | Bools) -> "Examples":
        return Examples._make(array[rows] for array in self)


@dataclass(frozen=True)
class FittedWord:
    patterns: Keys  # (patterns,) Sorted.
    by_pattern: Ints  # (patterns, senses)
    by_vector: Ints  # (senses, dimensions)
    selection: Floats  # (senses,) How much likelier a sense is among selected uses, as a logit.

    def scores(self, examples: Examples) -> Floats:
        """Logits of shape (n, senses). For uses that are not selected, these are `SenseModel`'s."""
        by_pattern = np.pad(self.by_pattern, ((0, 1), (0, 0)))[find(self.patterns, examples.patterns)]
        return (
            examples.priors
            + by_pattern.sum(axis=1) * PATTERN_STEP
            + examples.vectors @ self.by_vector.T * (VECTOR_STEP / VECTOR_SCALE)
            + np.outer(examples.selected, self.selection)
        )


def fit_word(examples: Examples, anchors: int = 0) -> FittedWord:
    """Multinomial logistic regression on top of the priors.

    Taggers favour a word's rarer senses. A bias that only selected examples have takes that up, so their
    tags teach what marks a sense, but not how common it is. `anchors` counts the word's tags in raw text.
    """
    selection_spread = SELECTION_SPREAD * ANCHORING_TAGS / (ANCHORING_TAGS + anchors)
    weights = examples.weights[:, None].astype(np.float32)
    labels, priors = examples.labels.astype(np.float32), examples.priors.astype(np.float32)
    surprise = weights * np.abs(labels - np.exp(log_softmax(priors, axis=1)))
    active = np.flatnonzero(surprise.sum(axis=0) >= LEAST_EVIDENCE)
    patterns, sparse = _pattern_matrix(examples.patterns, examples.selected | (surprise.max(axis=1) > 0.2))
    transposed = sparse.T
    dense = np.column_stack(
        [examples.vectors * (VECTOR_SPREAD / VECTOR_SCALE), examples.selected * selection_spread]
    ).astype(np.float32)
    shape = (len(patterns) + dense.shape[1], len(active))

    def loss(flat: Floats) -> tuple[float, Floats]:
        trial = flat.reshape(shape).astype(np.float32)
        scores = priors.copy()
        scores[:, active] += sparse @ trial[: len(patterns)] + dense @ trial[len(patterns) :]
        logs = log_softmax(scores, axis=1)
        errors = (weights * (np.exp(logs) - labels))[:, active]
        gradient = np.concatenate([transposed @ errors, dense.T @ errors])
        return flat @ flat / 2 - (weights * labels * logs).sum(dtype=np.float64), gradient.ravel() + flat

    fitted = np.zeros((shape[0], priors.shape[1]))
    if len(active):
        options = {"maxiter": ITERATIONS, "maxcor": 5, "ftol": 1e-4}
        result = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
        fitted[:, active] = result.x.reshape(shape)
    by_pattern = fitted[: len(patterns)] * PATTERN_SPREAD
    by_pattern[np.abs(by_pattern) < LEAST_WEIGHT] = 0
    kept = by_pattern.any(axis=1)
    return FittedWord(
        patterns[kept],
        as_bytes(by_pattern[kept] / PATTERN_STEP),
        as_bytes(fitted[len(patterns) : -1].T * VECTOR_SPREAD / VECTOR_STEP),
        fitted[-1] * selection_spread,
    )


def _pattern_matrix(keys: Keys, telling: Bools) -> tuple[Keys, csr_array]:
    """A column for each pattern that is frequent, or that occurs in an example with a telling label."""
    distinct, columns, counts = np.unique(keys.ravel(), return_inverse=True, return_counts=True)
    kept = counts >= 3
    kept[columns.reshape(keys.shape)[telling]] = True
    values = np.full(keys.size, PATTERN_SPREAD, dtype=np.float32)
    rows = np.arange(len(keys) + 1) * keys.shape[1]
    return distinct[kept], csr_array((values, columns, rows), shape=(len(keys), len(distinct)))[:, kept]


def as_bytes(values: Floats) -> Ints:
    return np.rint(values).clip(-127, 127).astype(np.int8)


class WordPriors(NamedTuple):
    senses: Sequence[int]
    forms: Sequence[Form]  # Commonest first.
    logits: Floats  # (forms, senses)
    possible: Bools  # (forms, senses)


def pack_inventory(words: Mapping[str, WordPriors]) -> Inventory:
    keys = keys_of(list(words))
    everything = list(words.values())
    ordered = [everything[index] for index in np.argsort(keys)]
    starts = np.cumsum([0, *(len(word.senses) for word in ordered)])
    defaults, extras = [], []
    variant_starts: dict[int, int] = {}
    size = int(starts[-1])
    for word, start in zip(ordered, starts.tolist(), strict=False):
        steps = as_bytes((word.logits - word.logits.max(axis=1, keepdims=True)) / PRIOR_STEP)
        rows = np.where(word.possible, steps, np.int8(IMPOSSIBLE))
        defaults.append(rows[0])
        if (rows == rows[0]).all():
            continue
        facts = zip(*((form.norm, form.lemma, form.tag, form.reading) for form in word.forms), strict=True)
        start_of_row = {rows[0].tobytes(): start}
        start_of_spelling: dict[int, int] = {}
        for row, spelling, whole in zip(
            rows, *variant_keys(*(keys_of(list(fact)) for fact in facts)).tolist(), strict=True
        ):
            place = start_of_row.setdefault(row.tobytes(), size)
            if place == size:
                extras.append(row)
                size += len(row)
            # A spelling takes the priors of its commonest form. Only differences are stored.
            if start_of_spelling.setdefault(spelling, place) != place:
                variant_starts.setdefault(whole, place)
            elif place != start:
                variant_starts[spelling] = place

    variants = sorted(variant_starts)
    return Inventory(
        words=np.sort(keys),
        starts=starts.astype(np.int32),
        senses=np.array([sense for word in ordered for sense in word.senses], dtype=np.int32),
        priors=np.concatenate([np.empty(0, dtype=np.int8), *defaults, *extras]),
        variants=np.array(variants, dtype=np.uint64),
        variant_starts=np.array([variant_starts[key] for key in variants], dtype=np.int32),
    )


def pack_weights(inventory: Inventory, fitted: Mapping[str, FittedWord]) -> WordWeights:
    numbers = find(inventory.words, keys_of(list(fitted))).tolist()
    patterns, ranks, values = [], [], []
    vector_rows = np.zeros(len(inventory.senses), dtype=np.int32)
    width = max((word.by_vector.shape[1] for word in fitted.values()), default=0)
    vectors = [np.zeros(width, dtype=np.int8)]
    for number, word in sorted(zip(numbers, fitted.values(), strict=True), key=lambda pair: pair[0]):
        rows, columns = np.nonzero(word.by_pattern)
        patterns.append(word.patterns[rows] | np.uint64(number << FEATURE_BITS))
        ranks.append(columns)
        values.append(word.by_pattern[rows, columns])
        for rank in np.flatnonzero(word.by_vector.any(axis=1) | word.by_pattern.any(axis=0)):
            vector_rows[inventory.starts[number] + rank] = len(vectors)
            vectors.append(word.by_vector[rank])
    return WordWeights(
        patterns=np.concatenate([*patterns, np.array([np.iinfo(np.uint64).max], dtype=np.uint64)]),
        ranks=np.concatenate([*ranks, [0]]).astype(np.uint8),
        values=np.concatenate([*values, [0]]).astype(np.int8),
        vector_rows=vector_rows,
        vectors=np.stack(vectors),
    )
