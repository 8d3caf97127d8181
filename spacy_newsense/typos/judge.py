"""One judge of every kind of typo. It weighs the network, the homophone counts and the dictionaries."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..text.context import Contexts
from ..text.tokens import Tokens
from .contests import Evidence
from .conversion import contested
from .corrections import Correction, surface_of
from .doublings import undoubled
from .edit_head import EditHead
from .features import Features, features_of
from .loanwords import mended_loanwords
from .misspellings import Misspellings
from .ngrams import KeyFilter
from .operations import Operation
from .perceptron import Perceptron
from .quotes import quoted
from .screening import changes_number, may_matter, suspected
from .sites import Site, sites_of
from .slips import LEAST_LOG_CHANCE, slip_at
from .spellings import Spellings
from .stray_letters import in_their_script
from .terms import Terms
from .typo import Typo

MOST_SUGGESTIONS = 3
FOR_EACH_DOUBLING = 2.0  # What it takes from the log odds when a term is used twice as often.
_RUNNER_UP = 0.1  # A further suggestion needs this share of the best one's odds.
_PLAIN_ERROR = 1.0  # Above it, other words are tried whatever edit the network expects.
# The least log odds of a broken set phrase. The corpora often break the same ones, which lulls the network.
_BROKEN_PHRASE = 0.5
_SUREST_IN_DOUBT = 5.0  # Log odds. A coined word looks as wrong as any slip, and habit must still clear it.
_FOR_A_TERM = 1.5  # The counts hardly know a field's term, so its common homophone wins too easily.
_MOST_GUESSES = 4
_LEAST_TO_RECONVERT = -2.5
_SITES_AT_ONCE = 128


@dataclass(frozen=True)
class TypoModel:
    evidence: Evidence
    referee: Perceptron  # From a contest's features to the log odds that the rival was meant.
    edits: EditHead
    spellings: Spellings
    misspellings: Misspellings
    seen: KeyFilter
    judge: Perceptron  # From a correction's features to its log odds against the text as written.
    threshold: float

    def find(
        self,
        contexts: Contexts,
        threshold: float | None = None,
        terms: Terms | None = None,
    ) -> list[Typo]:
        """The typos whose score reaches the threshold, in order. They do not overlap.

        A writer's `terms` can only lower a score.
        """
        threshold = self.threshold if threshold is None else threshold
        doubted = []
        for sites, features in self.cases(contexts):
            log_odds = self._log_odds(features)
            for site, own in zip(sites, np.split(log_odds, _cuts(features.site)), strict=True):
                total = float(np.logaddexp.reduce(own))
                if total > -np.inf and _score(total) >= threshold:
                    doubted.append((site, own, total))
        typos = []
        for site, own, total in doubted:
            best, suggestions = _suggestions(contexts.tokens, site, own)
            doubt = FOR_EACH_DOUBLING * np.log2(terms.uses(best)) if terms else 0
            score = _score(min(total, _SUREST_IN_DOUBT) - doubt if doubt else total)
            if score >= threshold:
                typos.append(_typo(contexts.tokens, best, suggestions, score))
        return _best_apart(typos)

    def cases(self, contexts: Contexts) -> Iterator[tuple[list[Site], Features]]:
        """All that comes before the judge, a few sites at a time."""
        is_suspect = suspected(contexts)
        corrections = [
            *in_their_script(self.spellings, contexts),
            *contested(self.evidence, self.referee, contexts),
            *self.misspellings.corrections(contexts, self.seen),
            *self._predicted(contexts, np.flatnonzero(is_suspect)),
            *mended_loanwords(self.spellings, contexts, is_suspect),
            *undoubled(contexts),
        ]
        if corrections:
            is_quoted = quoted(contexts)
            open_to_doubt = (
                each for each in corrections if not (is_quoted[each.first] or changes_number(contexts, each))
            )
            sites = [each for each in sites_of(contexts.tokens, open_to_doubt) if may_matter(contexts, each)]
            for start in range(0, len(sites), _SITES_AT_ONCE):
                some = sites[start : start + _SITES_AT_ONCE]
                yield some, features_of(contexts, some, self.seen)

    def _log_odds(self, features: Features) -> Floats:
        judged = self.judge(features.values)[:, 0] - _FOR_A_TERM * features.of_term
        judged = np.where(features.mends_phrase, np.maximum(judged, _BROKEN_PHRASE), judged)
        return np.where(features.is_variant, -np.inf, judged)

    def _predicted(self, contexts: Contexts, suspects: Ints) -> Iterator[Correction]:
        tokens = contexts.tokens
        for start in range(0, len(suspects), _SITES_AT_ONCE):
            some = suspects[start : start + _SITES_AT_ONCE]
            for position, guesses in zip(
                some.tolist(), self.edits.guess(contexts, some, LEAST_LOG_CHANCE), strict=True
            ):
                whole = [each.log_chance for each in guesses if each.operation is Operation.RECONVERT]
                strength = max(1 + max(whole, default=-np.inf) - _LEAST_TO_RECONVERT, 0.1)
                if strength >= 1 or contexts.expectations.error[position] > _PLAIN_ERROR:
                    yield from self.spellings.corrections_at(tokens, position, self.seen, strength)
                edits = [each for each in guesses if each.operation is not Operation.RECONVERT]
                yield from filter(None, (slip_at(tokens, position, each) for each in edits[:_MOST_GUESSES]))


def _cuts(ordered: Ints) -> Ints:
    return np.flatnonzero(np.diff(ordered)) + 1


def _score(log_odds: float) -> float:
    return round(float(np.exp(-np.logaddexp(0, -log_odds))), 4)


def _suggestions(tokens: Tokens, site: Site, log_odds: Floats) -> tuple[Correction, list[str]]:
    """The best correction, and the likely ones that change nothing outside its span."""
    results, order = list(site.corrections), np.argsort(-log_odds.round(6), kind="stable").tolist()
    best = site.corrections[results[order[0]]]
    before, after = (
        surface_of(tokens, site.first, best.first - 1),
        surface_of(tokens, best.last + 1, site.last),
    )
    likely = (results[each] for each in order if log_odds[each] >= log_odds[order[0]] + np.log(_RUNNER_UP))
    others = (
        result[len(before) : len(result) - len(after)]
        for result in likely
        if result.startswith(before) and result.endswith(after) and len(result) > len(before + after)
    )
    return best, list(dict.fromkeys([best.text, *others]))[:MOST_SUGGESTIONS]


def _typo(tokens: Tokens, best: Correction, suggestions: list[str], score: float) -> Typo:
    text, span = (
        int(tokens.text_of(np.array(best.first))),
        (int(tokens.starts[best.first]), tokens.end(best.last)),
    )
    return Typo(text, best.first, best.last, *span, best.kind(tokens), suggestions, score)


def _best_apart(typos: list[Typo]) -> list[Typo]:
    """An error makes its neighbours look odd too, so only the strongest of close typos stays."""
    taken: set[int] = set()
    kept = []
    for typo in sorted(typos, key=lambda typo: (-typo.score, typo.first)):
        if taken.isdisjoint(range(typo.first - 1, typo.last + 2)):
            taken.update(range(typo.first, typo.last + 1))
            kept.append(typo)
    return sorted(kept)
