"""Lets the model label raw text, so that each sense has real uses beside its written ones."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats, Ints, find
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.senses.inventory import Inventory, in_share_steps
from spacy_newsense.senses.keys import entry_of

from .sample import Encoded

_USES_AT_ONCE = 20_000
_LEAST_CHANCE = 0.02
MOST_WEIGHT = 30  # A sense's raw uses together count as at most so many labelled ones.
SHARE_USES = 80  # A written or guessed share counts as so many raw uses.


class Guesses(NamedTuple):
    """The senses that raw uses may have. Each field has shape (guesses,)."""

    use: Ints
    sense: Ints  # An index into the inventory.
    probability: Floats

    def weights(self) -> Floats:
        """Squared, so that a rare sense is not filled with the doubts about a common one."""
        sureness = self.probability**2
        return sureness * (MOST_WEIGHT / (MOST_WEIGHT + np.bincount(self.sense, sureness)))[self.sense]


def guess(model: SenseModel, raw: Encoded) -> Guesses:
    found = []
    for start in range(0, len(raw.sample), _USES_AT_ONCE):
        choices = raw.select(np.arange(start, min(start + _USES_AT_ONCE, len(raw.sample)))).choices(model)
        kept = (choices.probabilities >= _LEAST_CHANCE) & (
            model.inventory.described[choices.options.sense] > 0
        )
        found.append(
            (choices.options.use[kept] + start, choices.options.sense[kept], choices.probabilities[kept])
        )
    return Guesses(*map(np.concatenate, zip(*found, strict=True)))


def with_shares(inventory: Inventory, guesses: Guesses) -> Inventory:
    """Each share moves towards that of the raw uses."""
    entries = entry_of(inventory.keys)
    owners = find(np.unique(entries), entries)
    counts = (
        np.bincount(guesses.sense, guesses.probability**2, len(entries))
        + SHARE_USES * inventory.probabilities
    )
    return replace(inventory, shares=in_share_steps(counts / np.bincount(owners, counts)[owners]))
