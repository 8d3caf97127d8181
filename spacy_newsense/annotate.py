"""Applies a model and the user's settings to contexts. The component and the command line share this."""

import unicodedata
from collections.abc import Iterable
from itertools import product
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from .arrays import Ints, Keys, find, keys_of
from .context import Contexts
from .explain import explain
from .model import Model
from .models.usages import Measures
from .scoring import measure, rank_senses, taught_senses
from .tokenizer import norm_of
from .tokens import BOUNDARY, Tokens

NEW_SENSE_THRESHOLD = 0.99
_ALLOWED_PHRASE_REACH = 6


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


class Typo(NamedTuple):
    text: int
    first: int  # Positions, inclusive.
    last: int
    start: int
    end: int
    suggestions: list[str]
    score: float


class Annotator:
    def __init__(
        self,
        model: Model,
        *,
        targets: Iterable[str] | None = None,
        new_sense_threshold: float = NEW_SENSE_THRESHOLD,
        typos: bool = True,
        typo_threshold: float | None = None,
        allow: Iterable[str] = (),
    ) -> None:
        self.model = model
        self._targets = None if targets is None else _keys_with_norms(list(targets))
        self._new_sense_threshold = new_sense_threshold
        self._finds_typos = typos
        self._typo_threshold = typo_threshold
        self._allowed = {_plain(word).strip() for word in allow}

    def words(self, contexts: Contexts) -> list[WordUse]:
        """Every target with a sense or a score."""
        model, tokens = self.model, contexts.tokens
        positions = self.positions(contexts)
        senses, confidences = model.senses.predict(contexts, positions)
        taught = taught_senses(model, contexts, positions)
        scores = measure(model, contexts, positions, taught).score
        labels, glosses = model.senses.labels, model.senses.glosses
        columns = (positions, tokens.text_of(positions), tokens.starts[positions], tokens.form_ids[positions])
        rows = zip(*(column.tolist() for column in (*columns, senses, confidences, scores)), strict=True)
        uses = []
        for position, text, start, form_id, sense, confidence, score in rows:
            named: tuple[str, str, float] | tuple[None, None, None] = (None, None, None)
            if position in taught:
                named = rank_senses(model, contexts, position, taught[position])[0]
            elif sense >= 0:
                named = (labels[sense], glosses[sense], confidence)
            elif isnan(score):
                continue
            form = tokens.forms[form_id]
            is_new = score >= self._new_sense_threshold and not self._allows(tokens, position, position)
            place = (text, position, start, start + len(form.surface))
            uses.append(WordUse(*place, form.norm, *named, None if isnan(score) else score, is_new))
        return uses

    def typos(self, contexts: Contexts) -> list[Typo]:
        if not self._finds_typos:
            return []
        tokens = contexts.tokens
        return [
            Typo(
                int(tokens.text_of(np.array(first))),
                first,
                last,
                int(tokens.starts[first]),
                tokens.end(last),
                *rest,
            )
            for first, last, *rest in self.model.typos.find(contexts, self._typo_threshold)
            if not self._allows(tokens, first, last)
        ]

    def scores(self, contexts: Contexts, positions: Ints) -> Measures:
        return measure(self.model, contexts, positions, taught_senses(self.model, contexts, positions))

    def explain(self, contexts: Contexts, position: int) -> dict[str, Any]:
        return explain(self.model, contexts, position)

    def positions(self, contexts: Contexts) -> Ints:
        """The words to annotate."""
        wanted = np.zeros(len(contexts.tokens), dtype=bool)
        wanted[contexts.targets] = wanted[self.model.senses.extra_targets(contexts)] = True
        if self.model.taught:
            wanted |= find(self.model.taught.words, contexts.word) >= 0
        if self._targets is not None:
            wanted &= (find(self._targets, contexts.word) >= 0) | (find(self._targets, contexts.lemma) >= 0)
        return np.flatnonzero(wanted)

    def _allows(self, tokens: Tokens, first: int, last: int) -> bool:
        """Whether an allowed word or phrase, inflected or not, overlaps these positions."""
        if not self._allowed:
            return False
        reach = _ALLOWED_PHRASE_REACH
        starts, ends = (
            range(max(first - reach, 0), last + 1),
            range(first, min(last + reach + 1, len(tokens))),
        )
        for start, end in product(starts, ends):
            forms = [tokens.form(position) for position in range(start, end + 1)]
            if forms and BOUNDARY not in forms:
                stem = "".join(form.surface for form in forms[:-1])
                if {_plain(stem + forms[-1].surface), _plain(stem + forms[-1].lemma)} & self._allowed:
                    return True
        return False


def _keys_with_norms(words: list[str]) -> Keys:
    """Sorted. A user writes かかる and means every spelling of it."""
    return np.unique(keys_of([*words, *map(norm_of, words)]))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
