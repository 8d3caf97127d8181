"""The one learner, for our labels and a user's: it keeps each sense's uses, to compare new ones with."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, expand_ranges
from ..text.neighbours import PARTNER
from .encoder import LENGTH, in_whole_numbers
from .uses import CLASSES, COLUMNS, GRAMMAR, SURFACE

GLOSS_WEIGHT = 3.0  # A sense's glosses count as so many uses.
_UNSEEN_USES = 30  # The generative model smooths each sense's counts with so many uses of any word.
_USUAL_USES, _USUAL_MEAN, _USUAL_SPREAD = 3, 0.5, 0.14
_BAGS = (slice(0, PARTNER), CLASSES)  # Where among these a feature stands does not matter.
_KINDS = [slice(*ends) for ends in pairwise([0, PARTNER, CLASSES.start, GRAMMAR.start, SURFACE, COLUMNS])]
_AT_ONCE = 1024  # So many vectors, or the features of so many senses' uses, fit the processor's cache.


class Comparison(NamedTuple):
    """Of some uses, each with a sense. The first five fields have one row for each of these options."""

    likeness: Floats  # The cosine with the sense's centre.
    deviation: Floats  # By how many standard deviations that is below the cosine of the sense's own uses.
    nearest: Floats  # The cosine with its nearest kept use, or `likeness` if it has none.
    support: Floats  # The log of one more than the number of its uses.
    # The generative model's log P(features | sense) / P(features), for the context words, the partner, the
    # thesaurus classes, the grammar and the surface.
    ratios: Floats
    options: Ints  # (pairs,) The option of each cosine with a kept use,
    cosines: Floats  # and that cosine.


@dataclass(frozen=True)
class LabelledUses:
    """Senses are numbered from 0."""

    centres: Ints  # (senses, dimensions) The direction of its uses and its glosses together.
    counts: Ints  # (senses,) Of those uses.
    usual: Ints  # (2, senses) The mean of their cosines with the centre, and its deviation, in hundredths.
    starts: Ints  # (senses + 1,) Each sense's kept uses, which may be only some of them.
    vectors: Ints  # (kept uses, dimensions)
    features: Ints  # (COLUMNS, kept uses)

    @classmethod
    def learn(
        cls, senses: Ints, vectors: Floats, features: Ints, glosses: Floats,
        weights: Floats | None = None, kept: Ints | None = None,
    ) -> "LabelledUses":  # fmt: skip
        """The first three have a row for each use, and `glosses` one for each sense, of length 1 or 0."""
        weights = np.ones(len(senses)) if weights is None else weights
        sums, vectors = np.asfortranarray(glosses * (GLOSS_WEIGHT * LENGTH)), np.asfortranarray(vectors)
        for dimension, column in enumerate(vectors.T):
            sums[:, dimension] += np.bincount(senses, column * weights, len(sums))
        kept = np.arange(len(senses)) if kept is None else kept
        kept = kept[senses[kept].argsort(kind="stable")]
        return cls(
            in_whole_numbers(sums).astype(np.int8, order="C"),
            np.minimum(np.ceil(np.bincount(senses, weights, len(sums)) - 0.25), 255).astype(np.uint8),
            _usual_likeness(senses, vectors, weights, sums),
            senses[kept].searchsorted(np.arange(len(sums) + 1)).astype(np.int32),
            vectors[kept].astype(np.int8, order="C"),
            np.ascontiguousarray(features[kept].T),
        )

    def compare(
        self, vectors: Floats, features: Ints, senses: Ints, rates: Floats, uses: Ints | None = None
    ) -> Comparison:
        """Each sense with its row of `vectors` and `features`, which is the one in `uses` if that is given.

        `rates` are the features' in any use.
        """
        uses = np.arange(len(senses)) if uses is None else uses
        starts, ends = self.starts[senses], self.starts[senses + 1]
        options, kept = expand_ranges(starts, ends)
        likeness = _cosines(vectors, uses, self.centres, senses)
        cosines = _cosines(vectors, uses[options], self.vectors, kept)
        nearest, ratios = likeness.copy(), np.zeros((len(senses), len(_KINDS)))
        sizes, columns = ends - starts, features.T.copy()
        known = sizes.nonzero()[0]
        nearest[known] = np.maximum.reduceat(cosines, (sizes.cumsum() - sizes)[known])
        known = known[senses[known].argsort()]  # So that a sense's kept uses are fetched from memory once.
        for start in range(0, len(known), _AT_ONCE):
            some = known[start : start + _AT_ONCE]
            theirs = self.features.take(expand_ranges(starts[some], ends[some])[1], axis=1)
            ratios[some] = _ratios(columns.take(uses[some], axis=1), theirs, sizes[some], rates).T
        mean, spread = self.usual.take(senses, axis=1) / 100
        support = np.log1p(self.counts[senses], dtype=float)
        return Comparison(likeness, (mean - likeness) / spread, nearest, support, ratios, options, cosines)


def _cosines(vectors: Floats, rows: Ints, stored: Ints, stored_rows: Ints) -> Floats:
    products = np.empty(len(rows), dtype=np.float32)
    for start in range(0, len(rows), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        others = stored.take(stored_rows[some], axis=0).astype(np.float32)
        np.vecdot(vectors.take(rows[some], axis=0), others, out=products[some])
    return products / LENGTH**2


def _ratios(features: Ints, kept: Ints, sizes: Ints, rates: Floats) -> Floats:
    """Each column of `features` is compared with so many columns of `kept`, in order."""
    own = features.repeat(sizes, axis=1)
    matches = own == kept
    for bag in _BAGS:
        matches[bag] = (own[bag] == kept[bag, None]).any(axis=0)
    seen = np.add.reduceat(matches, sizes.cumsum() - sizes, axis=1, dtype=np.int32)
    ratios = (seen / rates.take(features) + _UNSEEN_USES) / (sizes + _UNSEEN_USES)
    ratios[features == 0] = 1
    return np.log([ratios[kind].prod(axis=0) for kind in _KINDS])


def _usual_likeness(senses: Ints, vectors: Floats, weights: Floats, sums: Floats) -> Ints:
    """Each use is compared with the centre of the others. A sense of few uses stays near the usual values."""
    products = np.zeros(len(senses))
    for column, totals in zip(vectors.T, sums.T, strict=True):
        products += column * totals[senses] / LENGTH**2
    squares = (np.vecdot(sums, sums) / LENGTH**2)[senses] - 2 * weights * products + weights**2
    cosines = (products - weights) / np.sqrt(np.maximum(squares, 0.5))
    counts = np.bincount(senses, weights, len(sums)) + _USUAL_USES
    mean = (np.bincount(senses, weights * cosines, len(sums)) + _USUAL_USES * _USUAL_MEAN) / counts
    variance = np.bincount(senses, weights * (cosines - mean[senses]) ** 2, len(sums))
    spread = np.sqrt((variance + _USUAL_USES * _USUAL_SPREAD**2) / counts)
    return np.rint(100 * np.array([mean, spread])).clip([[0], [1]], 100).astype(np.uint8)
