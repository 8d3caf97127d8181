"""What the corpora and the dictionaries say of a wording: a trigram model, collocations and known strings."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Keys, mix
from ..counts import CountTable
from ..text.context import Contexts, Trait
from .strings import Strings

FIRST_USE = 4  # What the first use in a document adds to a count. Each further one adds 1.
COLLOCATION_REACH = 2  # Content words on each side.

_LINE_END = ord("\n")
_BACK_OFF = 0.7  # After Brants et al. (2007), "Large language models in machine translation".
_UNSEEN = 1.0  # The count that is assumed for what the table lacks.


class Counted(IntEnum):
    """What a key of the table stands for."""

    RUN = 1  # The text of one, two or three tokens.
    WORD = 2  # A content word's dictionary form.
    COLLOCATION = 3  # Two of those, near each other in either order.
    ENTRY = 4  # A spelling in JMdict.
    NAME = 5  # One in JMnedict.

    def keys(self, strings: Keys) -> Keys:
        return mix(strings, self.value)


class Chances(NamedTuple):
    """Every field has one value a token."""

    log: Floats  # Of its chance after the two tokens before it.
    alone: Floats  # Its count.
    pair: Floats  # With the token before it.
    triple: Floats


@dataclass(frozen=True)
class Ngrams:
    table: CountTable
    tokens: int  # The sum of the counts of single tokens.
    content_words: int

    def has(self, kind: Counted, strings: Keys) -> Bools:
        return self.table.lookup(kind.keys(strings)) > 0

    def logs_of(self, runs: Keys) -> Floats:
        """Of 1 plus the count of each text of up to three tokens."""
        return np.log1p(self.table.lookup(Counted.RUN.keys(runs)), dtype=np.float64)

    def chances(self, surfaces: Strings) -> Chances:
        """Tokens follow each other along the first axis. The first two lack their context."""
        alone, pair, triple = self.table.lookup(Counted.RUN.keys(run_keys(surfaces))).astype(np.float64)
        chance = (alone + 1) / self.tokens
        for run, context in ((pair, alone), (triple, np.where(surfaces.key == _LINE_END, alone, pair))):
            context = _previous(context)
            # A run that is missing after a common context is rarer than any that was kept.
            unseen = 1 / (1 / (_BACK_OFF * chance) + context / _UNSEEN)
            chance = unseen + run / np.maximum(context + _UNSEEN, run)
        return Chances(np.log(chance), alone, pair, triple)

    def association(self, words: Keys, neighbours: Keys) -> Floats:
        """The summed pointwise mutual information of words with their neighbours, which are 0 if missing.

        Shapes (n,) and (n, neighbours).
        """
        counts = self.table.lookup(Counted.WORD.keys(np.column_stack([words, neighbours]))).astype(np.float64)
        by_chance = counts[:, :1] * counts[:, 1:] * (COLLOCATION_REACH / self.content_words)
        together = self.table.lookup(collocation_keys(words[:, None], neighbours))
        return (np.log((together + _UNSEEN) / (by_chance + _UNSEEN)) * (neighbours != 0)).sum(axis=1)


def run_keys(surfaces: Strings) -> Keys:
    """Of the one, two and three tokens that end at each one. No run reaches past a boundary."""
    before = Strings(*map(_previous, surfaces))
    pairs = before.then(surfaces)
    further = _previous(before.key) * (before.key != _LINE_END)
    return np.array([surfaces.key, pairs.key, further * pairs.scale + pairs.key])


def _previous(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[:1], values[:-1]])


def collocation_keys(words: Keys, neighbours: Keys) -> Keys:
    return Counted.COLLOCATION.keys(mix(words, 0) + mix(neighbours, 0))


def collocating(contexts: Contexts) -> Bools:
    return contexts.has(Trait.TOPICAL) & contexts.has(Trait.JAPANESE)
