"""Applies a model and the user's settings to contexts. The component and the command line share this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, find, groups_of, keys_of, logistic
from ..dictionary.entries import NamedSense
from ..entries import Kind
from ..model import Model
from ..text.context import Contexts
from ..text.phrases import Phrases
from ..text.tokenizer import norm_of
from ..text.tokens import Tokens
from ..text.windows import Window, window_around, windows_of
from ..typos.repeats import Repeats
from ..typos.rules.finder import with_rules
from ..typos.terms import Terms
from ..typos.typo import Typo
from .explain import explain
from .options import Options
from .reading import Reading, read
from .senses import chosen_senses

_KINDS = list(Kind)
_EXPLAINED_AT_ONCE = 1000  # Positions. Each word among them is compared with the network's whole vocabulary.
_ScoresAt = Callable[[Ints], Floats]  # Takes positions in the caller's contexts.


class WordUse(NamedTuple):
    """A word, a compound, a grammar pattern or an expression in a text."""

    text: int  # The index of the text.
    position: int  # Of its main token.
    start: int  # Character offsets in the text.
    end: int
    kind: Kind
    is_entry: bool  # It has an entry, and is not inside a compound or an expression.
    is_function_word: bool  # A particle or an ending, on its own.
    sense: NamedSense | None
    confidence: float | None
    new_sense_score: float | None
    is_new_sense: bool
    token_starts: tuple[int, ...]  # The offsets of the tokens that take its values.


class Annotations(NamedTuple):
    # In order. A compound or an expression comes before its words. They are worked out as they are taken,
    # since so many objects at once would make the garbage collector go through all of spaCy.
    uses: Iterator[WordUse]
    typos: list[Typo]


class Annotator:
    def __init__(self, model: Model, options: Options | None = None) -> None:
        self.model = model
        self.options = options = options or Options()
        self._targets = None if options.targets is None else _in_any_spelling(list(options.targets))
        self._allowed = Phrases(options.allow)

    def contexts(self, tokens: Tokens) -> Contexts:
        return self.model.contexts(tokens)

    def annotate(self, contexts: Contexts, documents: Sequence[Repeats] | None = None) -> Annotations:
        typos = self.typos(contexts, documents)
        return Annotations(self._all_uses(contexts, _typo_scores(typos, len(contexts.tokens)).take), typos)

    def uses(self, contexts: Contexts, documents: Sequence[Repeats] | None = None) -> Iterator[WordUse]:
        """Those of `annotate`. Typos are sought only in the texts where one could explain a new sense."""

        def typo_scores(positions: Ints) -> Floats:
            kept = contexts.tokens.in_texts_with(np.isin(np.arange(len(contexts.tokens)), positions))
            typos = self.typos(contexts.only(kept), documents)
            return _typo_scores(typos, len(kept))[kept.searchsorted(positions)]

        return self._all_uses(contexts, typo_scores)

    def _all_uses(self, contexts: Contexts, typo_scores: _ScoresAt) -> Iterator[WordUse]:
        wanted = self._wanted(contexts)
        kept = contexts.tokens.in_texts_with(wanted)
        contexts = contexts.only(kept)

        def uses_in(window: Window) -> Iterator[WordUse]:
            original = kept[window.positions]
            some = contexts.only(window.positions)
            return self._uses(some, original, wanted[original] & window.is_own, typo_scores)

        return chain.from_iterable(map(uses_in, windows_of(contexts)))

    def with_targets(self, contexts: Contexts) -> Contexts:
        """For a caller that wants no typos: the texts without a target are emptied, and go unchecked."""
        return contexts.only(contexts.tokens.in_texts_with(self._wanted(contexts)))

    def _uses(
        self, contexts: Contexts, original: Ints, wanted: Bools, typo_scores: _ScoresAt
    ) -> Iterator[WordUse]:
        """Each array has a value for each position. `original` is that position in the caller's contexts."""
        reading = read(self.model, contexts, wanted)
        tokens, units = contexts.tokens, reading.units
        is_function_word = reading.is_function_word(contexts)
        has_tokens = (
            ((units.kind == Kind.WORD) | (units.kind == Kind.GRAMMAR)) & ~is_function_word & ~units.is_part
        )
        owners, positions = expand_ranges(units.first, np.where(has_tokens, units.last + 1, units.first))
        kept = wanted[positions]
        starts = tuple(tokens.starts[positions[kept]].tolist())
        bounds = owners[kept].searchsorted(np.arange(len(units.first) + 1)).tolist()
        places = (tokens.text_of(units.head), original[units.head], units.start, units.end)
        rows = zip(
            *(column.tolist() for column in places),
            map(_KINDS.__getitem__, units.kind.tolist()),
            reading.is_entry.tolist(),
            is_function_word.tolist(),
            *chosen_senses(self.model, reading),
            [None if isnan(score) else score for score in reading.scores.score.tolist()],
            self._are_new(contexts, reading, original, typo_scores).tolist(),
            [starts[first:stop] for first, stop in pairwise(bounds)],
            strict=True,
        )
        return (use for use in map(WordUse._make, rows) if use.sense or use.new_sense_score is not None)

    def _are_new(self, contexts: Contexts, reading: Reading, original: Ints, typo_scores: _ScoresAt) -> Bools:
        """Not a word that is allowed or in an idiom, or that is likelier to be a typo."""
        heads, scores = reading.units.head, reading.scores
        is_new = (scores.score >= self.options.new_sense_threshold) & ~reading.in_idiom
        if len(flagged := is_new.nonzero()[0]):
            is_typo = logistic(scores.log_odds[flagged]) < typo_scores(original[heads[flagged]])
            is_new[flagged] = ~is_typo & ~self._allowed.cover(contexts.tokens)[heads[flagged]]
        return is_new

    def typos(self, contexts: Contexts, documents: Sequence[Repeats] | None = None) -> list[Typo]:
        """`documents` has the document of each text. Without it, no term counts as repeated."""
        if not self.options.typos:
            return []
        terms, kinds = Terms(contexts, documents, self.model.corpus), self.options.typo_kinds
        typos = self.model.typos.find(contexts, terms, self.options.typo_threshold)
        typos = with_rules(typos, contexts.tokens, documents, kinds, self.options.typo_threshold)
        if not typos:
            return []
        allowed = self._allowed.cover(contexts.tokens)
        return [
            typo
            for typo in typos
            if not allowed[typo.first : typo.last + 1].any()
            and not self._allowed.surround(contexts.tokens, typo.first, typo.last)
        ]

    def explain(self, contexts: Contexts, positions: Iterable[int]) -> dict[int, dict[str, Any]]:
        """By position. A token that gets no values is left out."""
        asked = np.unique(np.fromiter(positions, int))
        asked, found = asked[self._wanted(contexts)[asked]], dict[int, dict[str, Any]]()
        for group in groups_of(asked // _EXPLAINED_AT_ONCE):
            kept = window_around(contexts, asked[group[0]], asked[group[-1]] + 1).positions
            explained = explain(self.model, contexts.only(kept), kept.searchsorted(asked[group]))
            found |= {int(kept[position]): values for position, values in explained.items()}
        return found

    def _wanted(self, contexts: Contexts) -> Bools:
        """The positions to annotate."""
        if self._targets is None:
            return np.ones(len(contexts.tokens), dtype=bool)
        norms, phrases = self._targets
        return (find(norms, contexts.word) >= 0) | phrases.cover(contexts.tokens)


def _typo_scores(typos: list[Typo], positions: int) -> Floats:
    scores = np.zeros(positions)
    for typo in typos:
        scores[typo.first : typo.last + 1] = typo.score
    return scores


def _in_any_spelling(words: list[str]) -> tuple[Keys, Phrases]:
    """The sorted keys of the normalised forms, and the words as written for where they are several tokens."""
    return np.unique(keys_of(list(map(norm_of, words)))), Phrases(words)
