"""The typo checker: corrections are proposed and described, and one judge weighs them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, logistic
from ..text.context import Contexts
from ..text.tokens import Tokens
from .confusions import Confusions
from .conversion import Converter
from .corrections import surface_of
from .doublings import undoubled
from .edit_head import EditHead
from .features import CorrectionFeatures, features_of
from .loanwords import mended_loanwords
from .misspelt_loanwords import misspelt
from .ngrams import Ngrams
from .perceptron import Perceptron
from .proposals import predicted, suspected
from .respellings import respelt
from .screening import promising, worth_reading
from .sites import Site, sites_of
from .spellings import Spellings
from .stray_letters import in_their_script
from .terms import Terms
from .typo import Typo

MOST_SUGGESTIONS = 3
_RUNNER_UP = 0.1  # A further suggestion needs this share of the best one's odds.
_SITES_AT_ONCE = 256


@dataclass(frozen=True)
class TypoModel:
    edits: EditHead
    ngrams: Ngrams
    spellings: Spellings
    confusions: Confusions
    judge: Perceptron  # From a correction's features to its log odds against the text as written.
    threshold: float

    def find(self, contexts: Contexts, terms: Terms, threshold: float | None = None) -> list[Typo]:
        """The typos whose score reaches the threshold, in order. They do not overlap."""
        threshold = self.threshold if threshold is None else threshold
        typos = []
        for sites, features in self.described(contexts, terms):
            log_odds = self.judge(features.matrix())[:, 0].round(6)
            sizes = np.array([len(site.corrections) for site in sites])
            starts = sizes.cumsum() - sizes
            scores = logistic(np.logaddexp.reduceat(log_odds, starts)).round(4)
            for number in np.flatnonzero(scores >= threshold).tolist():
                own = log_odds[starts[number] :][: sizes[number]]
                typos.append(_typo(contexts.tokens, sites[number], own, float(scores[number])))
        return _best_apart(typos)

    def described(self, contexts: Contexts, terms: Terms) -> Iterator[tuple[list[Site], CorrectionFeatures]]:
        """All that comes before the judge, a few sites at a time."""
        is_suspect, converter = suspected(contexts), Converter(contexts, self.spellings, self.ngrams)
        loanwords = list(mended_loanwords(self.spellings, contexts, is_suspect))
        corrections = [
            *in_their_script(self.ngrams, contexts),
            *converter.homophones(),
            *predicted(contexts, np.flatnonzero(is_suspect), self.edits, converter),
            *loanwords,
            *misspelt(loanwords, contexts.tokens, self.spellings, self.ngrams, terms),
            *undoubled(contexts),
            *respelt(self.ngrams, contexts),
        ]
        sites = sites_of(contexts.tokens, worth_reading(contexts, corrections))
        for start in range(0, len(sites), _SITES_AT_ONCE):
            if some := promising(contexts, sites[start : start + _SITES_AT_ONCE], self.ngrams):
                yield some, features_of(contexts, some, self.ngrams, self.confusions, terms)


def _typo(tokens: Tokens, site: Site, log_odds: Floats, score: float) -> Typo:
    """The best correction, with the likely ones that change nothing outside its span."""
    order = np.argsort(-log_odds, kind="stable")
    likely = [
        site.corrections[each] for each in order[log_odds[order] >= log_odds.max() + np.log(_RUNNER_UP)]
    ]
    first, last = likely[0].first, likely[0].last
    before, after = surface_of(tokens, site.first, first - 1), surface_of(tokens, last + 1, site.last)
    others = (
        result[len(before) : len(result) - len(after)]
        for result in (site.result(tokens, each) for each in likely)
        if result.startswith(before) and result.endswith(after) and len(result) > len(before + after)
    )
    suggestions = list(dict.fromkeys([likely[0].text, *others]))[:MOST_SUGGESTIONS]
    place = (int(tokens.text_of(np.array(first))), first, last, int(tokens.starts[first]), tokens.end(last))
    return Typo(*place, likely[0].kind(tokens), suggestions, score)


def _best_apart(typos: list[Typo]) -> list[Typo]:
    """An error makes its neighbours look odd too, so only the strongest of close typos stays."""
    taken: set[int] = set()
    kept = []
    for typo in sorted(typos, key=lambda typo: (-typo.score, typo.first)):
        if taken.isdisjoint(range(typo.first - 1, typo.last + 2)):
            taken.update(range(typo.first, typo.last + 1))
            kept.append(typo)
    return sorted(kept)
