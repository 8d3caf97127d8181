"""The new-sense score: supervised LOF and the generative model, weighed together and calibrated."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, find
from ..text.context import Contexts, Trait
from ..text.lexicon import Lexicon
from . import lof
from .encoder import ContextEncoder, Views
from .generative import KINDS, GenerativeModel
from .set_phrases import trust
from .uses import PARTNER, ROWS, describe_uses

ENOUGH_USES = 20  # For a score of a word that nothing else is known of.
# So many fit the processor's cache.
_USES_AT_ONCE = 1024
_WORDS_AT_ONCE = 6
_PREPARED_WORDS = 8000
_LEAST_SPREAD = 0.03
# A word that is more frequent has more kinds of use than its kept uses can show, so it is doubted less.
_WELL_SAMPLED = 3000
_DOUBT_DECAY = 0.15


class Measures(NamedTuple):
    """One value per use, NaN where the word is not known. Higher is more unusual."""

    score: Floats  # The share of ordinary uses with a lower oddness.
    oddness: Floats  # The log-odds that the context belongs to another word, cut back in set phrases.
    lof: Floats  # The two models' shares of those log-odds.
    generative: Floats


@dataclass(frozen=True)
class KnownUses:
    """How a corpus uses its words."""

    words: Keys  # (words,) Sorted.
    frequencies: Ints  # (words,) In the whole corpus.
    total: int  # The frequency of all words, known or not.
    sizes: Ints  # (words,) The uses that the generative model counted.
    generative: GenerativeModel
    starts: Ints  # (words + 1,) Each word's range in `columns`.
    columns: Ints  # (ROWS and MARKS, kept uses) Transposed, which compresses better.
    spreads: Floats  # (words, 2, VIEWS)
    spelling_logs: Floats  # (words,) The mean of log P(spelling | word) over the word's own uses.
    anywhere: Ints  # Uses of all sorts of words. A context that is far from these too is merely rare.

    def reliability(self, places: Ints) -> Floats:
        return np.minimum(_WELL_SAMPLED / self.frequencies[places], 1) ** _DOUBT_DECAY

    def of(self, place: int) -> Ints:
        return self.columns[:, self.starts[place] : self.starts[place + 1]].T


@dataclass(frozen=True)
class Weights:
    """One logistic model for all words, and the oddness of ordinary uses under it."""

    means: Floats
    slopes: Floats
    intercept: float
    quantiles: Floats

    @cached_property
    def shares(self) -> Floats:
        return np.linspace(0, 1, len(self.quantiles))


class Evidence:
    """Measures uses against what one corpus knows."""

    def __init__(self, known: KnownUses, views: Views, lexicon: Lexicon) -> None:
        self.known, self.views, self.lexicon = known, views, lexicon
        self._anywhere = views.of(known.anywhere)
        self._prepared: dict[int, Ints] = {}

    def of(self, places: Ints, uses: Ints) -> Floats:
        """Supervised LOF's columns, then the generative model's KINDS. `places` index the known words."""
        order = places.argsort(kind="stable")
        batches = [order[start : start + _USES_AT_ONCE] for start in range(0, len(order), _USES_AT_ONCE)]
        return np.concatenate([self._of_sorted(places[each], uses[each]) for each in batches])[
            order.argsort()
        ]

    def _known_views(self, places: list[int]) -> list[Ints]:
        """The views of each word's known uses. They take too much room to store, so they are remembered."""
        if len(self._prepared) > _PREPARED_WORDS:
            # The later half goes: frequent words are met first.
            self._prepared = dict(list(self._prepared.items())[: _PREPARED_WORDS // 2])
        prepared, known = self._prepared, self.known
        missing = [place for place in places if place not in prepared]
        for first in range(0, len(missing), _WORDS_AT_ONCE):
            some = missing[first : first + _WORDS_AT_ONCE]
            uses = [known.of(place) for place in some]
            views, start = self.views.of(np.concatenate(uses)), 0
            for place, own in zip(some, uses, strict=True):
                prepared[place] = views[:, start : start + len(own)].astype(np.int8)
                start += len(own)
        return [prepared[place] for place in places]

    def _of_sorted(self, places: Ints, uses: Ints) -> Floats:
        known, views = self.known, self.views.of(uses)
        ends = {place: end for end, place in enumerate(places.tolist(), 1)}
        to_word = lof.closeness(views, self._known_views(list(ends)), list(ends.values()))
        to_any = lof.closeness(views, [self._anywhere], [len(uses)])
        spreads = known.spreads[places].astype(np.float64)
        standardised = (to_word[:, 1:2] - spreads[:, :1]) / (spreads[:, 1:] + _LEAST_SPREAD)
        cosines = np.concatenate([to_word, to_any[:, 1:], spreads, standardised], axis=1)
        sizes, has_word = known.sizes[places], uses[:, ROWS] > 0
        generative = known.generative.evidence(self.lexicon, known.words[places], sizes, uses)
        generative[:, -1] -= known.spelling_logs[places]
        amounts = np.array([np.log(sizes), has_word[:, :PARTNER].sum(axis=1), has_word.any(axis=1)]).T
        return np.concatenate([cosines.reshape(len(uses), -1), amounts, generative], axis=1)


@dataclass(frozen=True)
class UsageModel:
    known: KnownUses
    encoder: ContextEncoder
    weights: Weights
    idioms: Keys  # Sorted pairs of words.

    @property
    def total_uses(self) -> int:
        return self.known.total

    def uses_of(self, words: Keys) -> Ints:
        """How often the corpus has each word, or 0 if too seldom for a score."""
        return np.pad(self.known.frequencies, (0, 1))[find(self.known.words, words)]

    def known_rows(self, word: int) -> Ints:
        """The context words of the word's known uses, as rows of the word vectors."""
        place = int(find(self.known.words, np.array([word], dtype=np.uint64))[0])
        return (self.known.of(place) if place >= 0 else self.known.anywhere[:0])[:, ROWS]

    def evidence(self, lexicon: Lexicon) -> Evidence:
        """Prepared once, since a model goes with one set of word vectors."""
        if "_evidence" not in vars(self):
            vars(self)["_evidence"] = Evidence(self.known, Views(self.encoder, lexicon), lexicon)
        return vars(self)["_evidence"]

    def measure(
        self, contexts: Contexts, positions: Ints, describe: Callable[[Contexts, Ints], Ints] = describe_uses
    ) -> Measures:
        values = np.full((len(Measures._fields), len(positions)), np.nan)
        places = find(self.known.words, contexts.word[positions])
        # A numeral or a name may be spelt like a known word.
        is_word = contexts.traits[positions] & (Trait.CONTENT | Trait.NAME).value == Trait.CONTENT.value
        if (found := (places >= 0) & is_word).any():
            uses = describe(contexts, positions[found])
            evidence = self.evidence(contexts.lexicon).of(places[found], uses)
            own_positions, own_places = positions[found], places[found]
            values[:, found] = self.weigh(
                evidence,
                lambda odd: (
                    trust(contexts, own_positions[odd], self.idioms) * self.known.reliability(own_places[odd])
                ),
            )
        return Measures(*values)

    def weigh(self, evidence: Floats, trust_in: Callable[[Bools], Floats]) -> Measures:
        """`trust_in` gives the share of their evidence that the odd uses keep. Often none is odd."""
        terms = (evidence - self.weights.means) * self.weights.slopes
        by_lof, by_generative = terms[:, :-KINDS].sum(axis=1), terms[:, -KINDS:].sum(axis=1)
        odds = by_lof + by_generative + self.weights.intercept
        if (odd := odds > 0).any():
            odds[odd] *= trust_in(odd)
        oddness = odds.round(6)
        return Measures(self.score_of(oddness), oddness, by_lof.round(4), by_generative.round(4))

    def score_of(self, oddness: Floats) -> Floats:
        return np.interp(oddness, self.weights.quantiles, self.weights.shares).round(4)
