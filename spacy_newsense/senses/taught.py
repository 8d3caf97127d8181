"""Senses that a user has taught. They are learnt and weighed as ours are, and compete with them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, find, keys_of, log_sums
from ..entries import EntryFinder
from ..entries.units import holding, joined, selected
from ..text.context import Contexts
from ..text.phrases import Phrases
from ..text.tokenizer import tokenize
from ..text.tokens import Tokens
from .classifier import Choices, SenseModel
from .examples import Examples, Row, labelled_word
from .inventory import Options
from .labelled import LabelledUses
from .uses import Uses, describe, describe_without_text

# Chosen on five of Tatoeba's tags of a minor sense, with and without that sense in the model.
SHARE = 0.5  # Of a taught word's uses that a label is expected to have, beside 1 for all its listed senses.
SUPPORT = 3.3  # A label is weighed as a common sense is, or its few uses would always lose.
RESEMBLED_WEIGHT = 2.0
AGREEMENT = 6  # The examples must nearly all have that sense, so its probability is raised to this power.
_MAIN_SHARE = 0.6
_UNKNOWN_WORD = 5.0  # For a word without listed senses, the score that stands in for theirs.


class Taught(NamedTuple):
    """Each field has shape (options,), in the order of the uses."""

    use: Ints
    label: Ints  # An index into `TaughtSenses.labels`.
    probability: Floats


class _Learnt(NamedTuple):
    labelled: LabelledUses
    # For each label, the mean probability that its examples give to each sense of the inventory.
    resembled: list[dict[int, float]]


class TaughtSenses:
    """The sentences are read on first need, so a user's model holds under any bundled one."""

    def __init__(
        self, examples: Examples, rows: Sequence[Row], senses: SenseModel, finder: EntryFinder,
        read: Callable[[Tokens], Contexts],
    ) -> None:  # fmt: skip
        self._senses, self._finder = senses, finder
        self._without_text = examples.select((~examples.has_row).nonzero()[0])
        self._contexts = contexts = read(tokenize(row.left + row.word + row.right for row in rows))
        spans = ((text, len(row.left), len(row.left + row.word)) for text, row in enumerate(rows))
        found = [labelled_word(contexts, contexts.tokens.overlapping(*span)) for span in spans]
        self._positions = np.array([position for position, _ in found], dtype=int)
        words = [word for _, word in found] + self._without_text.words
        pairs = list(
            zip(keys_of(words).tolist(), [row.sense for row in rows] + self._without_text.labels, strict=True)
        )
        numbers = {pair: number for number, pair in enumerate(sorted(set(pairs)))}
        self.labels = [label for _, label in numbers]
        self._label_of_example = np.array([numbers[pair] for pair in pairs], dtype=int)
        self._words, firsts = np.unique(np.array([word for word, _ in numbers], np.uint64), return_index=True)
        self._first_labels = np.append(firsts, len(numbers))
        self._phrases = Phrases(words)

    def find(self, contexts: Contexts) -> tuple[Ints, Ints]:
        """At each position, the number of the taught word that ends there or -1, and where it starts."""
        words, firsts = find(self._words, contexts.word), np.arange(len(contexts.tokens))
        for first, last, name in self._phrases.find(contexts.tokens):
            if first < last:
                words[last], firsts[last] = find(self._words, keys_of([name]))[0], first
        return words, firsts

    def choose(self, words: Ints, vectors: Floats, features: Ints, listed: Choices) -> Taught:
        """`words` has the number of each encoded use's word, or -1. `listed` are the uses' other choices."""
        taught = (words >= 0).nonzero()[0]
        owners, labels = expand_ranges(
            self._first_labels[words[taught]], self._first_labels[words[taught] + 1]
        )
        uses, senses = taught[owners], self._senses
        comparison = self._learnt.labelled.compare(vectors[uses], features[uses], labels, senses.rates)
        comparison = comparison._replace(support=np.full(len(uses), SUPPORT))
        zeros = np.zeros(len(uses))
        options = Options(uses, np.full(len(uses), -1), zeros, zeros, zeros + np.log(SHARE))
        rivals = np.where(np.isfinite(listed.totals), listed.totals, _UNKNOWN_WORD)
        odds = np.exp(senses.weigh(senses.features(options, comparison)) - rivals[uses])
        odds += RESEMBLED_WEIGHT * self._resemblance(uses, labels, listed)
        return Taught(uses, labels, (odds / (1 + np.bincount(uses, odds)[uses])).round(6))

    def _resemblance(self, uses: Ints, labels: Ints, listed: Choices) -> Floats:
        """A label may be a user's name for a listed sense, and then that sense's odds are the label's too.

        Not so for the word's main sense, which is also what the examples of an unknown sense fall back on.
        """
        options = listed.options
        priors = options.entry_prior + options.share
        priors = np.exp(priors - log_sums(priors, options.use, len(listed.totals))[options.use])
        odds = listed.probabilities / (1.01 - listed.probabilities) * np.maximum(1 - priors / _MAIN_SHARE, 0)
        owners, chosen = expand_ranges(
            options.use.searchsorted(uses), options.use.searchsorted(uses, "right")
        )
        pairs = zip(labels[owners].tolist(), options.sense[chosen].tolist(), strict=True)
        shares = np.array([self._learnt.resembled[label].get(sense, 0.0) for label, sense in pairs])
        return np.bincount(owners, shares**AGREEMENT * odds[chosen], len(uses)).astype(float)

    @cached_property
    def _learnt(self) -> _Learnt:
        contexts, positions, senses, stored = (
            self._contexts,
            self._positions,
            self._senses,
            self._without_text,
        )
        read = describe(contexts, positions, positions, positions)
        unread = describe_without_text(
            contexts.lexicon, stored.neighbours, stored.marks, read.expected.shape[1]
        )
        uses = Uses._make(map(np.concatenate, zip(read, unread, strict=True)))
        vectors, labels = senses.encoder.encode(uses, contexts.lexicon.vectors), self._label_of_example
        no_glosses = np.zeros((len(self.labels), vectors.shape[1]))

        units = joined(*self._finder.find(contexts))
        holders = holding(units, len(contexts.tokens))[positions]
        is_listed = (holders >= 0).nonzero()[0]
        candidates = selected(units, holders[is_listed]).candidates
        candidates = candidates._replace(unit=is_listed[candidates.unit])
        listed = senses.choose(vectors, uses.features, candidates, contexts.lemma[positions])
        owners = labels[listed.options.use]
        shares = listed.probabilities / np.bincount(labels)[owners]
        resembled: list[dict[int, float]] = [{} for _ in self.labels]
        for label, sense, share in zip(
            owners.tolist(), listed.options.sense.tolist(), shares.tolist(), strict=True
        ):
            resembled[label][sense] = resembled[label].get(sense, 0.0) + share
        return _Learnt(LabelledUses.learn(labels, vectors, uses.features, no_glosses), resembled)
