"""One word's sampled uses in the corpus, followed in a comparison by those in the other corpus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from .sample import Rows, vectors_of
from .survey import Survey


@dataclass(frozen=True)
class JointSample:
    """The arrays have one value a row."""

    uses: list[int]  # In each corpus.
    rows: Rows
    sides: Ints  # The number of the row's corpus.
    documents: Ints  # No two corpora share a number.
    weights: Floats
    occurrences: Ints

    @classmethod
    def of(cls, word: int, surveys: list[Survey]) -> "JointSample":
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
    def departures(self) -> Floats:
        """The direction in which each use departs from the word's mean one."""
        vectors = vectors_of(self.rows)
        return directions(vectors - self.middle @ vectors)


def directions(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
