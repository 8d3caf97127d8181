"""What the text around a use is about, as sums of word vectors."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..text.context import Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH, WordVectors
from ..text.tokens import BOUNDARY_ID

HEAVIEST = 16
# In topical words a side. The windows are summed, so nearer words count more often.
_WINDOWS = np.array([3, 9, 28])
_OFFSETS = np.arange(-_WINDOWS[-1], _WINDOWS[-1] + 1)
_TIMES = (np.abs(_OFFSETS)[:, None] <= _WINDOWS).sum(axis=1)
_SIDES = np.array([-1, 1])
# Of the nearest word on a side, by its distance in tokens. It is in a compound, an argument, or unrelated.
_NEARNESS = np.array([0, 1, 1, 0.5, 0.25])


@dataclass(frozen=True)
class TopicReader:
    """All sums are of whole numbers, so they are the same in any batch."""

    weights: Ints  # (rows of the word vectors,) Up to HEAVIEST. Frequent words say less.
    mean: Ints  # (dimensions,) What all text has in common.

    def centred(self, vectors: WordVectors, rows: Ints) -> Ints:
        """Each row's part in a topic."""
        return (vectors.table[rows] - self.mean) * self.weights[rows][..., None]

    def read(self, contexts: Contexts, positions: Ints) -> Floats:
        """The nearest topical word on each side, and the topic. Shape (n,) -> (n, 3, dimensions).

        They come from the use's own paragraph. The word itself is left out wherever it is repeated, since its
        vector only says which sense is the commonest.
        """
        vectors = contexts.lexicon.vectors
        counted = contexts.has(Trait.TOPICAL) & (contexts.row > 0)
        places = counted.nonzero()[0]
        rows = np.append(contexts.row[places], [0])
        sums = np.zeros((len(rows) + 1, vectors.table.shape[1]), dtype=np.int32)
        np.cumsum(self.centred(vectors, rows), axis=0, dtype=np.int32, out=sums[1:])

        boundaries = (contexts.tokens.form_ids == BOUNDARY_ID).nonzero()[0]
        after = boundaries.searchsorted(positions)
        first, end, middle = places.searchsorted([boundaries[after - 1], boundaries[after], positions])[
            :, :, None
        ]
        # A word that is not counted has no place of its own among those that are.
        beyond = middle + counted[positions][:, None]
        ends, starts = np.minimum(beyond + _WINDOWS, end), np.maximum(middle - _WINDOWS, first)
        topics = (sums[ends] - sums[starts]).sum(axis=1, dtype=np.int32)

        own = contexts.row[positions][:, None]
        near = np.where(_OFFSETS > 0, beyond - 1, middle) + _OFFSETS
        near = rows[np.where((near >= first) & (near < end), near, -1)]
        near[:, _WINDOWS[-1]] *= counted[positions]
        is_own = near == own
        topics -= self.centred(vectors, own[:, 0]) * (is_own @ _TIMES).astype(np.int32)[:, None]

        views = np.empty((len(positions), 3, topics.shape[1]), dtype=np.float32)
        distances = np.abs(np.append(places, 0)[np.hstack([middle - 1, beyond])] - positions[:, None])
        nearness = _NEARNESS.take(distances, mode="clip")[..., None] / HEAVIEST
        views[:, :2] = self.centred(vectors, (near * ~is_own)[:, _WINDOWS[-1] + _SIDES]) * nearness
        exact = topics.astype(np.float64)
        views[:, 2] = exact * (VECTOR_LENGTH / np.sqrt(np.maximum(np.vecdot(exact, exact), 1)))[:, None]
        return np.rint(views, out=views)
