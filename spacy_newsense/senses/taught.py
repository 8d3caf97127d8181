"""Senses that a user has taught: reads their examples, and finds their words in a text."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, find, keys_of
from ..entries import EntryFinder
from ..entries.units import Units, joined, selected
from ..text.context import Contexts
from ..text.phrases import Phrases
from ..text.tokenizer import tokenize
from ..text.tokens import Tokens
from .classifier import Choices, SenseModel
from .examples import Examples, Row, labelled_word
from .user_labels import UserLabels
from .uses import Uses, describe, describe_without_text


class Taught(NamedTuple):
    """Each field has shape (options,), in the order of the uses."""

    use: Ints
    label: Ints  # An index into `TaughtSenses.labels`.
    probability: Floats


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

    def choose(
        self, found: tuple[Ints, Ints], units: Units, vectors: Floats, features: Ints, listed: Choices
    ) -> Taught:
        """`found` is what `find` gave. The last three describe the units, and give their other choices."""
        taught, widest = _taught_units(units, *found)
        words = found[0][units.last[taught]]
        owners, labels = expand_ranges(self._first_labels[words], self._first_labels[words + 1])
        # A taught compound decides for its last word too, so that the span and the token agree.
        deciding = widest[units.last[taught[owners]]]
        probabilities = self._learnt.probabilities(owners, deciding, labels, vectors, features, listed)
        return Taught(taught[owners], labels, probabilities.round(6))

    @cached_property
    def _learnt(self) -> UserLabels:
        contexts, senses, stored = self._contexts, self._senses, self._without_text
        units = joined(*self._finder.find(contexts))
        holders = _taught_units(units, *self.find(contexts))[1][self._positions]
        is_listed = (holders >= 0).nonzero()[0]
        units = selected(units, holders[is_listed])
        first, head = self._positions.copy(), self._positions.copy()
        first[is_listed], head[is_listed] = units.first, units.head

        read = describe(contexts, first, self._positions, head)
        unread = describe_without_text(
            contexts.lexicon, stored.neighbours, stored.marks, read.expected.shape[1]
        )
        uses = Uses._make(map(np.concatenate, zip(read, unread, strict=True)))
        vectors = senses.encoder.encode(uses, contexts.lexicon.vectors)
        candidates = units.candidates._replace(unit=is_listed[units.candidates.unit])
        listed = senses.choose(vectors, uses.features, candidates, contexts.lemma[head])
        return UserLabels.learn(senses, self._label_of_example, vectors, uses.features, listed)


def _taught_units(units: Units, words: Ints, firsts: Ints) -> tuple[Ints, Ints]:
    """Those that end a taught word and lie within it, and for each position the widest of them, or -1."""
    taught = ((words[units.last] >= 0) & (firsts[units.last] <= units.first) & ~units.is_part).nonzero()[0]
    by_start = taught[units.first[taught].argsort(kind="stable")]
    ends, places = np.unique(units.last[by_start], return_index=True)
    widest = np.full(len(words), -1)
    widest[ends] = by_start[places]
    return taught, widest
