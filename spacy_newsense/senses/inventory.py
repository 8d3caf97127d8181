"""The senses that each word can have, and how likely each is before the context is read."""

from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np

from ..arrays import Ints, Keys, find, mix
from ..text.context import Contexts

PRIOR_STEP = 1 / 8  # Priors are logits, stored as bytes.
IMPOSSIBLE = -128  # The prior of a sense that a spelling cannot have.


class Mark(IntFlag):
    """What JMdict notes of a sense."""

    SLANG = auto()
    FIELD = auto()
    RARE = auto()  # Archaic, obsolete or obscure.
    COLLOQUIAL = auto()
    IDIOMATIC = auto()


@dataclass(frozen=True)
class Inventory:
    """A *slot* is one sense of one word.

    Sudachi's normalised form merges words (上げる, 揚げる), so the prior depends on the *variant*: the
    token's own spelling, tag and reading.
    """

    words: Keys  # (words,) Sorted.
    starts: Ints  # (words + 1,) Each word's slots.
    senses: Ints  # (slots,)
    priors: Ints  # One for each slot, and then a word's worth more for each variant.
    variants: Keys  # (variants,) Sorted.
    variant_starts: Ints  # (variants,) Into `priors`.

    def prior_starts(self, contexts: Contexts, positions: Ints, starts: Ints) -> Ints:
        """Where each use's priors start: at its closest variant, or else at its word's `starts`."""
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
