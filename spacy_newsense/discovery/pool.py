"""One word's sampled uses in the corpus, followed in a comparison by those in the other corpus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..model import Model
from .known import vectors_of
from .sample import Rows
from .survey import Survey


@dataclass(frozen=True)
class Pool:
    """The arrays have one value a row."""

    uses: list[int]  # In each corpus.
    rows: Rows
    sides: Ints  # The number of the row's corpus.
    documents: Ints  # No two corpora share a number.
    weights: Floats
    occurrences: Ints
    model: Model

    @classmethod
    def of(cls, word: str, surveys: list[Survey], model: Model) -> "Pool":
        samples = [survey.sample(word) for survey in surveys]
        documents = [survey.documents.of(each.rows) for survey, each in zip(surveys, samples, strict=True)]
        sides = np.arange(len(samples)).repeat([len(each.rows) for each in samples])
        return cls(
            [each.uses for each in samples],
            np.concatenate([each.rows for each in samples]),
            sides,
            np.concatenate(documents) * len(samples) + sides,
            np.concatenate([each.weights(own) for each, own in zip(samples, documents, strict=True)]),
            np.concatenate([each.occurrences() for each in samples]),
            model,
        )

    @cached_property
    def shares(self) -> Floats:
        """The weights, so that each corpus's add up to 1."""
        return self.weights / np.maximum(np.bincount(self.sides, self.weights), 1e-9)[self.sides]

    @cached_property
    def middle(self) -> Floats:
        """The weights of a mean in which each corpus counts the same."""
        return self.shares / max(self.shares.sum(), 1e-9)

    @cached_property
    def vectors(self) -> Floats:
        """How each context departs from the word's mean one: in its words, and in what it expects."""
        views = (vectors_of(self.model, self.rows["context"]), unit(self.rows["expected"].astype(np.float64)))
        return unit(np.hstack([unit(view - self.middle @ view) for view in views]))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
