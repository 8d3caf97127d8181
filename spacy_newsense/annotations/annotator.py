"""Applies a model and the user's settings to contexts. The component and the command line share this."""

from collections.abc import Sequence
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Ints, Keys, find, keys_of
from ..expressions import ExpressionUse
from ..model import Model
from ..novelty.score import Scores
from ..text.context import Contexts
from ..text.phrases import Phrases
from ..text.tokenizer import norm_of
from ..text.tokens import Tokens
from ..typos.repeats import Repeats
from ..typos.terms import Terms
from ..typos.typo import Typo
from .explain import explain
from .options import Options
from .scoring import measure, rank_senses, taught_senses


class WordUse(NamedTuple):
    text: int  # The index of the text.
    position: int
    start: int  # Character offsets in the text.
    end: int
    word: str
    sense: str | None
    gloss: str | None
    confidence: float | None
    new_sense_score: float | None
    is_new_sense: bool
    entry: int  # JMdict's number, or 0.


class Expression(NamedTuple):
    text: int
    start: int
    end: int
    sense: str
    gloss: str
    confidence: float
    entry: int


class Annotations(NamedTuple):
    uses: list[WordUse]
    typos: list[Typo]
    expressions: list[Expression]


class Annotator:
    def __init__(self, model: Model, options: Options | None = None) -> None:
        self.model = model
        self.options = options = options or Options()
        self._targets = None if options.targets is None else _in_any_spelling(list(options.targets))
        self._allowed = Phrases(options.allow)

    def contexts(self, tokens: Tokens) -> Contexts:
        return self.model.contexts(tokens)

    def annotate(self, contexts: Contexts, documents: Sequence[Repeats] | None = None) -> Annotations:
        """A word that is flagged as a typo, or is part of an expression, is no new sense."""
        typos = self.typos(contexts, documents)
        mistyped = {position for typo in typos for position in range(typo.first, typo.last + 1)}
        found = self.model.expressions.find(contexts)
        literalness = {position: each.literalness for each in found for position in each.own}
        uses = self._uses(contexts, literalness)
        if self._targets is not None:
            wanted = set(self.positions(contexts).tolist())
            found = [each for each in found if not wanted.isdisjoint(each.own)]
        return Annotations(
            [use._replace(is_new_sense=False) if use.position in mistyped else use for use in uses],
            typos,
            [self._expression(each, contexts.tokens) for each in found],
        )

    def _expression(self, use: ExpressionUse, tokens: Tokens) -> Expression:
        place = (
            int(tokens.text_of(np.array(use.first))),
            int(tokens.starts[use.first]),
            tokens.end(use.last),
        )
        return Expression(
            *place, *self.model.dictionary.described(use.entry, use.sense), use.confidence, use.entry
        )

    def _uses(self, contexts: Contexts, literalness: dict[int, float]) -> list[WordUse]:
        """Every target with a sense or a score."""
        model, tokens = self.model, contexts.tokens
        positions = self.positions(contexts)
        choices = model.field_senses.choices(contexts, positions)
        senses, confidences = choices.best(len(positions))
        taught = taught_senses(model, contexts, positions)
        scores = measure(model, contexts, positions, taught, choices if self._targets is None else None).score
        labels, glosses = model.senses.labels, model.senses.glosses
        columns = (positions, tokens.text_of(positions), tokens.starts[positions], tokens.form_ids[positions])
        rows = zip(*(column.tolist() for column in (*columns, senses, confidences, scores)), strict=True)
        allowed = self._allowed.cover(tokens)
        uses = []
        for position, text, start, form_id, sense, confidence, score in rows:
            named: tuple[str | None, str | None, float | None] = (None, None, None)
            entry = 0
            if position in taught:
                named = rank_senses(model, contexts, position, taught[position])[0]
                entry = model.dictionary.entry_number(named[0])
            elif sense >= 0:
                confidence = min(confidence, literalness.get(position, 1.0))
                named, entry = (labels[sense], glosses[sense], confidence), int(model.senses.entries[sense])
            elif isnan(score):
                continue
            form = tokens.forms[form_id]
            is_new = score >= self.options.new_sense_threshold and not (
                allowed[position] or position in literalness
            )
            place = (text, position, start, start + len(form.surface))
            uses.append(WordUse(*place, form.norm, *named, None if isnan(score) else score, is_new, entry))
        return uses

    def typos(self, contexts: Contexts, documents: Sequence[Repeats] | None = None) -> list[Typo]:
        """`documents` has the document of each text. Without it, no term counts as repeated."""
        if not self.options.typos:
            return []
        terms, kinds = Terms(contexts, documents, self.model.corpus), self.options.typo_kinds
        typos = self.model.typos.find(contexts, self.options.typo_threshold, terms)
        if not typos:
            return []
        allowed = self._allowed.cover(contexts.tokens)
        return [
            typo
            for typo in typos
            if (kinds is None or typo.kind in kinds)
            and not allowed[typo.first : typo.last + 1].any()
            and not self._allowed.surround(contexts.tokens, typo.first, typo.last)
        ]

    def scores(self, contexts: Contexts, positions: Ints) -> Scores:
        return measure(self.model, contexts, positions, taught_senses(self.model, contexts, positions))

    def explain(self, contexts: Contexts, position: int) -> dict[str, Any]:
        return explain(self.model, contexts, position)

    def positions(self, contexts: Contexts) -> Ints:
        """The words to annotate."""
        wanted = np.zeros(len(contexts.tokens), dtype=bool)
        wanted[contexts.targets] = wanted[self.model.senses.extra_targets(contexts)] = True
        if self.model.taught:
            wanted |= self.model.taught.places(contexts) >= 0
        if self._targets is not None:
            norms, phrases = self._targets
            wanted &= (find(norms, contexts.word) >= 0) | phrases.cover(contexts.tokens)
        return wanted.nonzero()[0]


def _in_any_spelling(words: list[str]) -> tuple[Keys, Phrases]:
    """The sorted keys of the normalised forms, and the words as written for where they are several tokens."""
    return np.unique(keys_of(list(map(norm_of, words)))), Phrases(words)
