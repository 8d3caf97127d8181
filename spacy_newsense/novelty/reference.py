"""Compares a use with its word's known uses, by the paper's two models."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, expand_ranges, find
from ..text.context import Contexts
from ..text.lexicon import VECTOR_LENGTH, Lexicon
from ..text.neighbours import PARTNER
from . import lof
from .encoder import DIMENSIONS, PARTNER_VIEW, VIEWS, UseEncoder, Views, in_whole_numbers
from .generative import EVIDENCE
from .known import GlossedWords, KnownUses
from .uses import kinds_of

_VIEW_NAMES = ("topic", "phrase", "partner")
DISTANCES = (
    "outlier factor",
    "nearest distance",
    *(f"{kind} {view}" for kind in ("nearest", "near", "mean", "concentration of") for view in _VIEW_NAMES),
    *(f"any {view}" for view in _VIEW_NAMES[:PARTNER_VIEW]),
    "kept uses",
    "context words",
    "has partner",
)
MEASURES = (*DISTANCES, *EVIDENCE)
_SPELLING = MEASURES.index("spelling")


class Comparison(NamedTuple):
    measures: Floats  # (n, MEASURES)
    # Each model's share of the *misfit*: the log-odds that the context is another word's.
    lof: Floats
    generative: Floats
    views: Floats  # (VIEWS, n, DIMENSIONS) Of the use,
    centres: Floats  # and of its word's kept uses together.

    @property
    def misfit(self) -> Floats:
        return self.lof + self.generative


@dataclass(frozen=True)
class Reference:
    """All that uses are compared with."""

    known: KnownUses
    encoder: UseEncoder
    glossed: GlossedWords
    # (WORD_KINDS, rows of word vectors) For a word that is too rare to know, the place of the most similar.
    stand_ins: Ints
    means: Floats  # (MEASURES,) A logistic model of the misfit.
    slopes: Floats

    def places_of(self, contexts: Contexts, positions: Ints) -> tuple[Ints, Bools]:
        """The known word that each use is compared with, or -1, and whether that only stands in for it."""
        own = find(self.known.words, contexts.word[positions])
        borrowed = self.stand_ins[kinds_of(contexts, positions), self.glossed.rows_at(contexts, positions)]
        return np.where(own >= 0, own, borrowed), own < 0

    def comparer(self, lexicon: Lexicon) -> "Comparer":
        """Prepared once, since a model goes with one set of word vectors."""
        if "_comparer" not in vars(self):
            vars(self)["_comparer"] = Comparer(self, Views(self.encoder, lexicon.vectors), lexicon)
        return vars(self)["_comparer"]


class Comparer:
    """Encodes a word's kept uses when it first meets the word. They take too much room to store so."""

    def __init__(self, reference: Reference, views: Views, lexicon: Lexicon) -> None:
        self.reference, self.views, self._lexicon = reference, views, lexicon
        known = reference.known
        self._anywhere = np.ascontiguousarray(views.of(known.anywhere)[:PARTNER_VIEW].mT)
        # Pages that are never written take no memory.
        self._kept = np.zeros((known.starts[-1], VIEWS, DIMENSIONS), dtype=np.int8)
        self._centres = np.zeros((len(known.words), VIEWS, DIMENSIONS), dtype=np.int8)
        self._concentrations = np.zeros((len(known.words), VIEWS), dtype=np.float32)
        self._is_ready = np.zeros(len(known.words), dtype=bool)

    def compare(self, places: Ints, uses: Ints, is_borrowed: Bools | None = None) -> Comparison:
        """Quickest where the uses of one word are next to each other."""
        reference, views = self.reference, self.views.of(uses)
        distances = self._distances(places, uses, views)
        evidence = reference.known.generative.evidence(self._lexicon, places, uses)
        measures = np.concatenate([distances.T, evidence], axis=1)
        if is_borrowed is not None:
            measures[is_borrowed, _SPELLING] = 0
        terms = np.multiply(measures - reference.means, reference.slopes, order="C")
        by_lof, by_generative = np.add.reduceat(terms, [0, len(DISTANCES)], axis=1).round(4).T
        centres = self._centres[places].transpose(1, 0, 2).astype(np.float32)
        return Comparison(measures, by_lof, by_generative, views, centres)

    def _distances(self, places: Ints, uses: Ints, views: Floats) -> Floats:
        """Shape (DISTANCES, n)."""
        known = self.reference.known
        if len(missing := places[~self._is_ready[places]]):
            self._prepare(np.unique(missing))
        starts, ends = known.starts[places], known.starts[places + 1]
        lasts = np.append((places[1:] != places[:-1]).nonzero()[0], len(places) - 1)
        bounds = zip(starts[lasts].tolist(), ends[lasts].tolist(), strict=True)
        kept = [self._kept[start:end].transpose(1, 0, 2) for start, end in bounds]
        products, sizes = lof.products_with(views, kept, (lasts + 1).tolist()), ends - starts
        numbers, distances = lof.neighbourhoods(products, sizes)
        factors = lof.outlier_factor(distances, known.densities[:, starts[:, None] + numbers])
        means = products.sum(axis=2) / (sizes * float(VECTOR_LENGTH**2))
        has_word = uses[:, : PARTNER + 1] > 0
        return np.concatenate(
            [
                [np.log(factors), distances[:, -1]],
                *lof.closeness(products),
                means,
                self._concentrations[places].T,
                lof.closeness(views[:PARTNER_VIEW] @ self._anywhere)[1],
                [np.log(sizes), has_word[:, :PARTNER].sum(axis=1), has_word[:, PARTNER]],
            ]
        )

    def _prepare(self, places: Ints) -> None:
        known = self.reference.known
        # So many words' uses fit the processor's cache.
        for some in np.split(places, np.arange(24, len(places), 24)):
            owners, kept = expand_ranges(known.starts[some], known.starts[some + 1])
            self._kept[kept] = views = self.views.of(known.columns[:, kept].T).transpose(1, 0, 2)
            sums = np.add.reduceat(views, owners.searchsorted(np.arange(len(some)))).astype(np.float64)
            sizes = np.bincount(owners)[:, None]
            self._centres[some] = in_whole_numbers(sums)
            # The mean cosine between two different uses.
            squares = np.vecdot(sums, sums) / VECTOR_LENGTH**2
            self._concentrations[some] = (squares - sizes) / np.maximum(sizes * (sizes - 1), 1)
        self._is_ready[places] = True
