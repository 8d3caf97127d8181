"""The sense classifier: a prior for each way of writing a word, and a linear model of the context."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Keys, expand_ranges, find, keys_of, mix
from ..text.context import Contexts, Trait
from .features import CONTEXT_VECTORS, FEATURE_BITS, VECTOR_SCALE, context_vectors, neighbours, pattern_keys

# Scores are logits, stored as bytes in these steps.
PRIOR_STEP = 1 / 8
PATTERN_STEP = 1 / 32
VECTOR_STEP = 1 / 16
_CHUNK = 512  # So many vectors fit the processor's cache.


@dataclass(frozen=True)
class Inventory:
    """The senses that each word can have. A *choice* is one sense of one word.

    Sudachi's normalised form merges words (上げる, 揚げる), so the prior depends on the *variant*: the
    token's own spelling, tag and reading.
    """

    words: Keys  # (words,) Sorted.
    starts: Ints  # (words + 1,) Each word's choices.
    senses: Ints  # (choices,)
    priors: Ints  # One for each choice, and then a word's worth more for each variant.
    variants: Keys  # (variants,) Sorted.
    variant_starts: Ints  # (variants,) Into `priors`.

    def prior_starts(self, contexts: Contexts, positions: Ints, starts: Ints) -> Ints:
        """Where each usage's priors start: at its closest variant, or else at its word's `starts`."""
        facts = (contexts.word, contexts.lemma, contexts.tag, contexts.reading)
        closest = starts.copy()
        for found in find(self.variants, variant_keys(*(fact[positions] for fact in facts))):
            known = found >= 0
            closest[known] = self.variant_starts[found[known]]
        return closest


def variant_keys(word: Keys, lemma: Keys, tag: Keys, reading: Keys) -> Keys:
    """A key for the spelling, and one for all that the token shows. Shape (n,) -> (2, n)."""
    spelling = mix(word, lemma)
    return np.array([spelling, mix(spelling, tag, reading)])


@dataclass(frozen=True)
class ContextWeights:
    """A logistic regression for each word that had examples."""

    # Sorted: the word's number, and then the pattern's key in the low bits. Ends in a sentinel.
    patterns: Keys
    ranks: Ints  # Beside `patterns`: which of the word's choices the weight is for.
    values: Ints  # Beside `patterns`.
    vector_rows: Ints  # (choices,) Row 0 of `vectors` is zero.
    vectors: Ints  # (rows, 3 * dimensions)

    def scores(self, contexts: Contexts, positions: Ints, words: Ints, starts: Ints, sizes: Ints) -> Floats:
        """The logit of every choice of each usage, in one row."""
        places = neighbours(contexts, positions)
        keys = pattern_keys(contexts, places)
        wanted = (keys | (words.astype(np.uint64) << np.uint64(FEATURE_BITS))[:, None]).ravel()
        firsts = self.patterns.searchsorted(wanted)
        hits = (self.patterns[firsts] == wanted).nonzero()[0]
        owners, weights = expand_ranges(firsts[hits], self.patterns.searchsorted(wanted[hits], side="right"))
        slots = (sizes.cumsum() - sizes)[hits[owners] // keys.shape[1]] + self.ranks[weights]
        usages, choices = expand_ranges(starts, starts + sizes)
        scores = np.bincount(slots, self.values[weights], len(choices)) * PATTERN_STEP
        rows = self.vector_rows[choices]
        dense = rows.nonzero()[0]
        # Whole numbers whose sums stay below 2 ** 24, so the products are exact in any batch.
        dimensions = self.vectors.shape[1] // CONTEXT_VECTORS
        for start in range(0, len(dense), _CHUNK):
            chunk = dense[start : start + _CHUNK]
            first, last = usages[chunk[0]], usages[chunk[-1]]
            vectors = context_vectors(contexts, places[first : last + 1], dimensions)[usages[chunk] - first]
            products = np.vecdot(vectors, self.vectors[rows[chunk]].astype(np.float32))
            scores[chunk] += products.astype(np.float64) * (VECTOR_STEP / VECTOR_SCALE)
        return scores


@dataclass(frozen=True)
class SenseModel:
    labels: list[str]  # By sense id.
    glosses: list[str]
    inventory: Inventory
    weights: ContextWeights
    sharpness: float  # Calibration: the factor on the logits,
    ceiling: float  # and the chance that the word has any of its listed senses.

    def __len__(self) -> int:
        return len(self.inventory.words)

    def senses_of(self, word: str) -> list[int]:
        """Every sense of a normalised form."""
        number = int(find(self.inventory.words, keys_of([word]))[0])
        if number < 0:
            return []
        start, end = self.inventory.starts[number : number + 2]
        return self.inventory.senses[start:end].tolist()

    def extra_targets(self, contexts: Contexts) -> Ints:
        """Positions outside `contexts.targets` that have a sense: the dictionary's numerals, in kanji."""
        wanted = Trait.NUMBER.value | Trait.KANJI.value
        numerals = (contexts.traits & wanted == wanted).nonzero()[0]
        return numerals[find(self.inventory.words, contexts.word[numerals]) >= 0]

    def predict(self, contexts: Contexts, positions: Ints) -> tuple[Ints, Floats]:
        """The likeliest sense and its probability; -1 and 0 for a word that is not known."""
        senses, confidences = np.full(len(positions), -1), np.zeros(len(positions))
        words = find(self.inventory.words, contexts.word[positions])
        known = (words >= 0).nonzero()[0]
        if len(known):
            choices, probabilities, firsts = self._probabilities(contexts, positions[known], words[known])
            confidences[known] = best = np.maximum.reduceat(probabilities, firsts)
            sizes = self.inventory.starts[words[known] + 1] - self.inventory.starts[words[known]]
            winners = (probabilities == best.repeat(sizes)).nonzero()[0]
            senses[known] = self.inventory.senses[choices[winners[winners.searchsorted(firsts)]]]
        return senses, confidences

    def ranked(self, contexts: Contexts, position: int) -> list[tuple[int, float]]:
        """All the word's senses with their probabilities, likeliest first."""
        return self.mean_probabilities(contexts, np.array([position]))

    def mean_probabilities(self, contexts: Contexts, positions: Ints) -> list[tuple[int, float]]:
        """As `ranked`, averaged over uses of one word."""
        words = find(self.inventory.words, contexts.word[positions])
        if (words != words[:1]).any():
            raise ValueError("The positions must hold one word.")
        if len(words) == 0 or words[0] < 0:
            return []
        choices, probabilities, _ = self._probabilities(contexts, positions, words)
        means = probabilities.reshape(len(positions), -1).mean(axis=0).round(6)
        order = np.argsort(-means, kind="stable")
        return list(zip(self.inventory.senses[choices[order]].tolist(), means[order].tolist(), strict=True))

    def _probabilities(self, contexts: Contexts, positions: Ints, words: Ints) -> tuple[Ints, Floats, Ints]:
        """Every choice of each usage in one row, its probability, and where each usage starts in the row."""
        starts = self.inventory.starts[words]
        sizes = self.inventory.starts[words + 1] - starts
        usages, choices = expand_ranges(starts, starts + sizes)
        shifts = self.inventory.prior_starts(contexts, positions, starts) - starts
        scores = self.inventory.priors[choices + shifts[usages]] * PRIOR_STEP
        firsts = sizes.cumsum() - sizes
        learnt = np.maximum.reduceat(self.weights.vector_rows[choices], firsts).nonzero()[0]
        if len(learnt):
            slots = expand_ranges(firsts[learnt], (firsts + sizes)[learnt])[1]
            arrays = (positions[learnt], words[learnt], starts[learnt], sizes[learnt])
            scores[slots] += self.weights.scores(contexts, *arrays)
        odds = np.exp((scores - np.maximum.reduceat(scores, firsts)[usages]) * self.sharpness)
        return choices, (odds * self.ceiling / np.bincount(usages, odds)[usages]).round(6), firsts
