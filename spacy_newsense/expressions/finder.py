"""The model's expressions, and their uses in a text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import exp
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, find, mix
from ..text.context import Contexts, Trait
from ..text.lexicon import short_keys
from ..text.tokens import BOUNDARY, Form
from .judge import Modifier, SenseKind, context_odds, cosines, modifier_of, wording_odds
from .patterns import LONGEST_JOINT, Element, Match, Role, match

ODDS_SCALE = 10  # Log odds are stored as whole tenths.
LONGEST_PATTERN = 24
_DISTANCES = np.arange(1, LONGEST_JOINT + 2)
_NEIGHBOURS = 12  # Tokens on each side that tell what the sentence is about.
_JUST_BEFORE = 5
_MOST_LITERALNESS = 0.49
_FIT_WEIGHT = 4.0
_AFTER_VERB = 3.0
_NEUTRAL = 3.4  # The `context_odds` of neighbours that favour neither a literal sense nor a figure.
_LONGER = 0.1  # Log odds, for choosing between two that overlap.
_NEGATED = 3.0  # 手が出ない is not 手が出る.


class ExpressionUse(NamedTuple):
    first: int  # Positions, inclusive.
    last: int
    own: list[int]  # Without the words in between.
    entry: int  # JMdict's number.
    sense: int  # From 1.
    confidence: float
    literalness: float  # The most confidence that its words deserve in their own senses.


@dataclass(frozen=True)
class Patterns:
    """The wordings. Two words of each, its *anchors*, are indexed."""

    elements: list[str]  # The fields of each distinct `Element`, with tabs between them.
    starts: Ints  # (patterns + 1,) Into `element_ids`.
    element_ids: Ints
    leads: Ints  # (patterns,) The number of tokens before the first anchor.
    reaches: Ints  # (patterns,) How far the second can be from the first.
    expressions: Ints  # (patterns,)
    odds: Ints  # (patterns,) For a match to be meant as the expression, before its context is seen.
    first_anchors: Ints  # The sorted `short_keys` of the first anchors.
    pairs: Ints  # The sorted `pair_keys` of the anchors, in each of their spellings.
    pair_patterns: Ints  # Beside `pairs`.

    def pattern(self, number: int) -> list[Element]:
        if number not in self._decoded:
            ids = self.element_ids[self.starts[number] : self.starts[number + 1]]
            self._decoded[number] = [Element(*self.elements[each].split("\t")) for each in ids]
        return self._decoded[number]

    @cached_property
    def _decoded(self) -> dict[int, list[Element]]:
        return {}

    def candidates(self, contexts: Contexts) -> list[tuple[int, int]]:
        """The first position and the number of each pattern whose anchors stand near each other."""
        in_kana = np.where(contexts.has(Trait.CONTENT), contexts.lemma, contexts.surface)
        keys = np.where(contexts.has(Trait.HIRAGANA), in_kana, contexts.word)
        is_word = ~contexts.has(Trait.PARTICLE | Trait.SYMBOL | Trait.SENTENCE_END)
        firsts = is_word.nonzero()[0]
        firsts = firsts[find(self.first_anchors, short_keys(keys[firsts])) >= 0]
        rows, columns = is_word.take(firsts[:, None] + _DISTANCES, mode="clip").nonzero()
        firsts, distances = firsts[rows], columns + 1
        pairs = pair_keys(keys[firsts], keys[firsts + distances])
        starts = find(self.pairs, pairs)
        hits = (starts >= 0).nonzero()[0]
        if not len(hits):
            return []
        owners, places = expand_ranges(starts[hits], self.pairs.searchsorted(pairs[hits], "right"))
        numbers, hits = self.pair_patterns[places], hits[owners]
        firsts = firsts[hits] - self.leads[numbers]
        kept = (distances[hits] <= self.reaches[numbers]) & (firsts > 0)
        return sorted(set(zip(firsts[kept].tolist(), numbers[kept].tolist(), strict=True)))


def pair_keys(first: Keys, second: Keys) -> Ints:
    return short_keys(mix(first, second))


@dataclass(frozen=True)
class Expressions:
    patterns: Patterns
    entries: Ints  # (expressions,) JMdict's numbers.
    is_figurative: Bools  # (expressions,) Whether its noun has lost its own meaning.
    may_be_literal: Bools  # (expressions,) Whether its words also make literal sense.
    concrete: Ints  # Among the word vectors, the direction from ideas to things.
    modifier_odds: Ints  # (expressions, modifiers)
    sense_starts: Ints  # (expressions + 1,)
    sense_numbers: Ints  # (senses,)
    sense_priors: Ints  # (senses,) Log odds.
    sense_kinds: Ints  # (senses,) Each a `SenseKind`.
    follows_verb: Bools  # (senses,)
    sense_rows: Ints  # (senses,) Into `sense_vectors`, whose row 0 is zero.
    sense_vectors: Ints  # From the glosses, in the space of the word vectors.

    def find(self, contexts: Contexts) -> list[ExpressionUse]:
        """In order. Of two that share a token, the longer is kept, and else the likelier."""
        # The senses and the new-sense score both ask.
        finder, uses = _found.get(contexts, (None, []))
        if finder is not self:
            _found[contexts] = _, uses = self, self._best(contexts)
        return uses

    def _best(self, contexts: Contexts) -> list[ExpressionUse]:
        uses, taken = [], set[int]()
        for _, use in sorted(self._uses(contexts), key=lambda each: each[0]):
            if taken.isdisjoint(use.own):
                taken.update(use.own)
                uses.append(use)
        return sorted(uses)

    def _uses(self, contexts: Contexts) -> Iterator[tuple[tuple[int, float], ExpressionUse]]:
        tokens, patterns = contexts.tokens, self.patterns
        for first, number in patterns.candidates(contexts):
            pattern = patterns.pattern(number)
            # From the token before. Only joints and negatives take more than one token.
            ids = tokens.form_ids[first - 1 : first + len(pattern) + 2 * LONGEST_JOINT].tolist()
            forms = [*map(tokens.forms.__getitem__, ids), BOUNDARY]
            found = match(pattern, forms, 1)
            if found is None or len(found.own) < 2:
                continue
            own = [first - 1 + index for index in found.own]
            expression, before = patterns.expressions.item(number), modifier_of(forms[0])
            stored = patterns.odds.item(number) + self.modifier_odds.item(expression, before)
            odds = stored / ODDS_SCALE + wording_odds(found, forms)
            kinds = self.sense_kinds[self._senses(expression)]
            among_ideas = 0.0
            if self.may_be_literal[expression] or kinds[0] == SenseKind.LITERAL:
                among_ideas = self._context_odds(found, forms, contexts, own)
                odds += among_ideas * self.may_be_literal.item(expression)
            if odds <= 0:
                continue
            sense, share = self._sense(expression, before, among_ideas - _NEUTRAL, contexts, own)
            kind = self.sense_kinds[sense]
            if kind == SenseKind.LITERAL and among_ideas < _NEUTRAL:
                continue
            probability = 1 / (1 + exp(-odds))
            is_figure = self.is_figurative[expression] or kind == SenseKind.FIGURE
            use = ExpressionUse(
                first,
                own[-1],
                own,
                entry=self.entries.item(expression),
                sense=self.sense_numbers.item(sense),
                confidence=round(share * probability, 6),
                literalness=round(1 - probability, 6) if is_figure else _MOST_LITERALNESS,
            )
            words = sum(not forms[index].tag.startswith("助") for index in found.own)
            merit = odds + _LONGER * len(pattern) + _NEGATED * (pattern[-1].role == Role.NEGATIVE)
            yield (-words, -merit), use

    def _senses(self, expression: int) -> slice:
        return slice(self.sense_starts.item(expression), self.sense_starts.item(expression + 1))

    def _context_odds(self, found: Match, forms: list[Form], contexts: Contexts, own: list[int]) -> float:
        predicate = next((each for each in found.own[1:] if not forms[each].tag.startswith("助")), 1)
        near = _neighbours(contexts, own)
        is_just_before = contexts.has(Trait.NOUN)[near] & (near >= own[0] - _JUST_BEFORE) & (near < own[-1])
        words = _vectors(contexts, np.array([own[0], own[0] - 1 + predicate]))
        return context_odds(_vectors(contexts, near), is_just_before, words, self.concrete)

    def _sense(
        self, expression: int, before: Modifier, figure_odds: float, contexts: Contexts, own: list[int]
    ) -> tuple[int, float]:
        """The likeliest sense's index and its probability."""
        senses = self._senses(expression)
        if senses.stop - senses.start == 1:
            return senses.start, 1.0
        topic = _vectors(contexts, _neighbours(contexts, own)).sum(axis=0)
        fits = cosines(self.sense_vectors[self.sense_rows[senses]], topic)
        after_verb = _AFTER_VERB if before is Modifier.CLAUSE else -_AFTER_VERB
        weights = np.exp(
            self.sense_priors[senses] / ODDS_SCALE
            + _FIT_WEIGHT * fits
            + after_verb * self.follows_verb[senses]
            + figure_odds * (self.sense_kinds[senses] == SenseKind.FIGURE)
        )
        best = int(weights.argmax())
        return senses.start + best, float(weights[best] / weights.sum())


_found: WeakKeyDictionary[Contexts, tuple[Expressions, list[ExpressionUse]]] = WeakKeyDictionary()


def _neighbours(contexts: Contexts, own: list[int]) -> Ints:
    """The positions of the sentence's other topical words."""
    start = max(own[0] - _NEIGHBOURS, 0)
    near = slice(start, own[-1] + _NEIGHBOURS + 1)
    kept = contexts.has(Trait.TOPICAL)[near] & (contexts.sentence[near] == contexts.sentence[own[0]])
    kept &= contexts.word[near] != contexts.word[own[0]]
    kept[np.subtract(own, start)] = False
    return start + kept.nonzero()[0]


def _vectors(contexts: Contexts, positions: Ints) -> Floats:
    return contexts.lexicon.vectors.matrix[contexts.row[positions]]


def covered(uses: Iterable[ExpressionUse], size: int) -> Bools:
    """Whether each of `size` positions holds one of an expression's own tokens."""
    mask = np.zeros(size, dtype=bool)
    mask[[position for use in uses for position in use.own]] = True
    return mask
