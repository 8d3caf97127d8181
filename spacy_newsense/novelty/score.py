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
from .generative import KINDS
from .known import KnownUses
from .set_phrases import trust
from .uses import PARTNER, ROWS, describe_uses

# So many fit the processor's cache.
_USES_AT_ONCE = 1024
_WORDS_AT_ONCE = 6
_PREPARED_WORDS = 8000
_LEAST_SPREAD = 0.03
# A word that is more frequent has more kinds of use than its kept uses can show, so it is doubted less.
_WELL_SAMPLED = 3000
_DOUBT_DECAY = 0.15


def reliability(known: KnownUses, places: Ints) -> Floats:
    return np.minimum(_WELL_SAMPLED / known.frequencies[places], 1) ** _DOUBT_DECAY


class Scores(NamedTuple):
    """One value per use, NaN where the word is not known. Higher is more unusual."""

    score: Floats  # The share of ordinary uses with a lower log_odds.
    log_odds: Floats  # The log-odds that the context belongs to another word, cut back in set phrases.
    lof: Floats  # The two models' shares of those log-odds.
    generative: Floats


@dataclass(frozen=True)
class Weights:
    """One logistic model for all words, and the log_odds of ordinary uses under it."""

    means: Floats
    slopes: Floats
    intercept: float
    quantiles: Floats

    @cached_property
    def shares(self) -> Floats:
        return np.linspace(0, 1, len(self.quantiles))


class Reference:
    """Scores uses against what one corpus knows."""

    def __init__(self, known: KnownUses, views: Views, lexicon: Lexicon) -> None:
        self.known, self.views, self.lexicon = known, views, lexicon
        self._spreads = np.zeros((len(known.words), 2, 2))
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
                self._spreads[place] = lof.spread(views[:, start : start + len(own)])
                start += len(own)
        return [prepared[place] for place in places]

    def _of_sorted(self, places: Ints, uses: Ints) -> Floats:
        known, views = self.known, self.views.of(uses)
        ends = {place: end for end, place in enumerate(places.tolist(), 1)}
        to_word = lof.closeness(views, self._known_views(list(ends)), list(ends.values()))
        to_any = lof.closeness(views, [self._anywhere], [len(uses)])
        spreads = self._spreads[places]
        standardised = (to_word[:, 1:2] - spreads[:, :1]) / (spreads[:, 1:] + _LEAST_SPREAD)
        cosines = np.concatenate([to_word, to_any[:, 1:], spreads, standardised], axis=1)
        sizes, has_word = known.sizes[places], uses[:, ROWS] > 0
        generative = known.generative.evidence(self.lexicon, known.words[places], sizes, uses)
        generative[:, -1] -= known.spelling_logs[places]
        amounts = np.array([np.log(sizes), has_word[:, :PARTNER].sum(axis=1), has_word.any(axis=1)]).T
        return np.concatenate([cosines.reshape(len(uses), -1), amounts, generative], axis=1)


@dataclass(frozen=True)
class NoveltyModel:
    known: KnownUses
    encoder: ContextEncoder
    weights: Weights
    idioms: Keys  # Sorted pairs of words.

    def views(self, lexicon: Lexicon) -> Views:
        return self.general(lexicon).views

    def general(self, lexicon: Lexicon) -> Reference:
        """Prepared once, since a model goes with one set of word vectors."""
        if "_general" not in vars(self):
            vars(self)["_general"] = Reference(self.known, Views(self.encoder, lexicon), lexicon)
        return vars(self)["_general"]

    def reference(self, known: KnownUses, lexicon: Lexicon) -> Reference:
        """Another corpus to compare uses with. `lexicon` has the thesaurus that it was learnt with."""
        return Reference(known, self.views(lexicon), lexicon)

    def misfit(self, reference: Reference, contexts: Contexts, positions: Ints) -> Floats:
        """The log-odds that each context is another word's, by the reference's uses. NaN if it has none."""
        return self.measure(contexts, positions, reference=reference).log_odds

    def measure(
        self,
        contexts: Contexts,
        positions: Ints,
        describe: Callable[[Contexts, Ints], Ints] = describe_uses,
        reference: Reference | None = None,
    ) -> Scores:
        reference = reference or self.general(contexts.lexicon)
        if reference.lexicon is not contexts.lexicon:
            contexts = Contexts(contexts.tokens, reference.lexicon)
        values = np.full((len(Scores._fields), len(positions)), np.nan)
        places = find(reference.known.words, contexts.word[positions])
        # A numeral or a name may be spelt like a known word.
        is_word = contexts.traits[positions] & (Trait.CONTENT | Trait.NAME).value == Trait.CONTENT.value
        if (found := (places >= 0) & is_word).any():
            uses = describe(contexts, positions[found])
            evidence = reference.of(places[found], uses)
            own_positions, own_places = positions[found], places[found]
            values[:, found] = self.weigh(
                evidence,
                lambda odd: (
                    trust(contexts, own_positions[odd], self.idioms)
                    * reliability(reference.known, own_places[odd])
                ),
            )
        return Scores(*values)

    def weigh(self, evidence: Floats, trust_in: Callable[[Bools], Floats]) -> Scores:
        """`trust_in` gives the share of their evidence that the odd uses keep. Often none is odd."""
        terms = (evidence - self.weights.means) * self.weights.slopes
        by_lof, by_generative = terms[:, :-KINDS].sum(axis=1), terms[:, -KINDS:].sum(axis=1)
        odds = by_lof + by_generative + self.weights.intercept
        if (odd := odds > 0).any():
            odds[odd] *= trust_in(odd)
        log_odds = odds.round(6)
        return Scores(self.score_of(log_odds), log_odds, by_lof.round(4), by_generative.round(4))

    def score_of(self, log_odds: Floats) -> Floats:
        return np.interp(log_odds, self.weights.quantiles, self.weights.shares).round(4)
