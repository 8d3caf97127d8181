"""The network's training text: the corpora in rounds, each with errors of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Bools, Ints, expand_ranges
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import Lexicon, short_keys
from spacy_newsense.text.network_inputs import BANDS, Vocabulary, fact_keys, paragraphs_of, vector_rows_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY, BOUNDARY_ID, Form, Tokens
from spacy_newsense.typos.operations import WINDOW, Operation, character_inputs

from ..data.corpus import Shard
from .errors import ErrorMaker, Mistake
from .rare_words import RareWords

# How often a source is read, beside the others. Users check modern prose by ordinary people, of which there
# is little. The large sources of one style are read less, and so are those that nobody edited.
_WEIGHTS = {
    "essays": 3, "manuals": 2, "tourist_comments": 2, "wikipedia_articles": 2, "wikipedia_early": 1.5,
    "wikipedia_jaquad": 1.5, "wikinews": 1.5, "tatoeba": 1.3, "scp_tales": 1.2, "real_persona_chat": 0.9,
    "government_programmes": 0.8, "scp_more": 0.7, "scp_articles": 0.6, "scp_translated": 0.5, "diet": 0.5,
    "travel": 0.5, "economy_watchers": 0.35, "wikipedia_kyoto": 0.3, "statutes": 0.25, "aozora": 0.2,
}  # fmt: skip
_MOST_OF_EACH_FACT = (24_000, 14_000, 200, 2000, 1200, 1800, 1000, 400)
_LEAST_USES = 4  # For a band. A rarer surface must look unknown, as new names will.
_ALPHABET = 2000
_PARAGRAPHS_A_ROUND = 10_000
_LONGEST_INSERTIONS = ("する", "こと", "ある", "いう", "ない", "よう")
_TOKENS_AN_ERROR = 18
_LONGEST_PARAGRAPH = 400
_MODE_A_SHARE = 0.2


class Round(NamedTuple):
    rows: Ints  # (forms, facts) Of the embedding.
    vector_rows: Ints  # (forms,)
    form_ids: Ints  # (positions,)
    topical: Bools  # (positions,)
    paragraphs: Ints  # (positions,)
    is_error: Bools  # (positions,) The token at which an edit applies.
    is_touched: Bools  # (positions,) Any part of an error, which is no word to expect.
    # For each character of each token with an error, in order:
    owners: Ints  # Its token's position.
    characters: Ints  # Its `character_inputs`.
    operations: Ints  # The edit at it, or -1.
    insertions: Ints  # The number in the alphabet of what the edit writes, or 0.


@dataclass(frozen=True)
class TrainingText:
    forms: list[Form]
    counts: Counter[Form]
    form_ids: Ints
    bounds: Ints  # (paragraphs, 2)
    odds: np.ndarray  # Of each paragraph, cumulative.

    @classmethod
    def of(cls, shards: list[Shard]) -> "TrainingText":
        ids = {BOUNDARY: BOUNDARY_ID}
        rows, weights = [], []
        for shard in shards:
            tokens = shard.tokens()
            numbers = np.array([ids.setdefault(form, len(ids)) for form in tokens.forms], dtype=np.int32)
            rows.append(numbers[tokens.form_ids[1:]])
            weights.append(_WEIGHTS.get(shard.source, 1.0))
        counts = np.zeros(len(ids))
        for row, weight in zip(rows, weights, strict=True):
            counts += np.bincount(row, minlength=len(ids)) * min(weight, 1)
        form_ids = np.concatenate(rows)
        ends = np.flatnonzero(form_ids == BOUNDARY_ID)
        starts = np.append(0, ends[:-1] + 1)
        shard_of = np.cumsum(list(map(len, rows))).searchsorted(ends, "right")
        bounds = np.column_stack([starts, np.minimum(ends, starts + _LONGEST_PARAGRAPH)])
        odds = np.cumsum(np.array(weights)[shard_of] * (ends > starts))
        counted = Counter(
            {form: int(count) for form, count in zip(ids, counts.tolist(), strict=True) if count >= 1}
        )
        del counted[BOUNDARY]
        return cls(list(ids), counted, form_ids, bounds, odds)

    def vocabulary(self) -> Vocabulary:
        keys, counts = fact_keys(list(self.counts)), np.array(list(self.counts.values()))
        facts, totals = [], []
        for column, most in zip(keys.T, _MOST_OF_EACH_FACT, strict=True):
            distinct, which = np.unique(column, return_inverse=True)
            totals.append((distinct, np.bincount(which, counts)))
            facts.append(distinct[np.argsort(-totals[-1][1], kind="stable")[:most]])
        surfaces, uses = totals[0]
        known = uses >= min(_LEAST_USES, uses.max())
        bands = np.clip(np.log2(uses[known]) - 1, 1, BANDS - 1).astype(np.uint8)
        return Vocabulary(np.sort(np.concatenate(facts)), short_keys(surfaces[known]), bands)

    def alphabet(self) -> list[str]:
        """What an edit can write. Number 0 stands for any other character."""
        characters: Counter[str] = Counter()
        for form, count in self.counts.items():
            for character in form.surface:
                characters[character] += count
        return ["", *_LONGEST_INSERTIONS, *(each for each, _ in characters.most_common(_ALPHABET))]

    def paragraphs(self, first: int, count: int, random: np.random.Generator) -> Iterator[list[Form]]:
        """Stepping by the golden ratio visits every paragraph as often as its weight asks, and no more."""
        steps = (np.arange(first, first + count) * (5**0.5 - 1) / 2) % 1
        for start, end in self.bounds[
            random.permutation(self.odds.searchsorted(steps * self.odds[-1], "right"))
        ]:
            yield list(map(self.forms.__getitem__, self.form_ids[start:end].tolist()))


class RoundMaker:
    def __init__(
        self,
        text: TrainingText,
        rare_words: RareWords,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        alphabet: list[str],
        seed: int,
    ) -> None:
        self.text, self.lexicon, self.vocabulary, self.alphabet = text, lexicon, vocabulary, alphabet
        self._numbers = {each: number for number, each in enumerate(self.alphabet)}
        self._errors = ErrorMaker(text.counts)
        self._rare_words, self._seed = rare_words, seed
        self.paragraphs = min(_PARAGRAPHS_A_ROUND, len(text.bounds))

    def __call__(self, number: int) -> Round:
        random = np.random.default_rng([self._seed, number])
        self._errors.random.seed(int(random.integers(1 << 62)))
        corrupted = [
            self._errors.corrupt(
                self._rare_words.planted(forms, self._errors.random),
                random.poisson(len(forms) / _TOKENS_AN_ERROR),
            )
            for forms in self.text.paragraphs(number * self.paragraphs, self.paragraphs, random)
        ]
        texts, mistakes = zip(*corrupted, strict=True)
        # The text is tokenized after it is corrupted, since errors change the split.
        mode_a = number % round(1 / _MODE_A_SHARE) == 2
        return self.labelled(tokenize(texts, "A" if mode_a else "C"), texts, mistakes)

    def labelled(self, tokens: Tokens, texts: Sequence[str], mistakes: Sequence[list[Mistake]]) -> Round:
        contexts = Contexts(tokens, self.lexicon)
        words = np.zeros(len(tokens.forms), dtype=np.uint64)
        words[tokens.form_ids] = contexts.word
        vector_rows = vector_rows_of(tokens.forms, words, self.lexicon.vectors)
        is_boundary = tokens.form_ids == BOUNDARY_ID

        # Offsets are into all the tokens in a row, with a margin at each boundary.
        margin = " " * WINDOW[-1]
        sizes = np.array([len(form.surface or margin) for form in tokens.forms])[tokens.form_ids]
        starts = sizes.cumsum() - sizes
        numbers = [
            [self._numbers.get(each, 0) for each in form.surface] or [0] * len(margin)
            for form in tokens.forms
        ]
        form_ends = np.cumsum(list(map(len, numbers)))[tokens.form_ids]
        characters = np.concatenate(numbers)[expand_ranges(form_ends - sizes, form_ends)[1]]

        text_starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        written = text_starts[tokens.text_of(np.arange(len(tokens)))] + tokens.starts
        written[tokens.text_ends], written[0] = text_starts[1:] - 1, -1
        edits = [
            (
                start + each.start - (each.operation == Operation.INSERT_AFTER),
                start + each.end - 1,
                each.operation,
                self._numbers.get(each.replacement, 0) * (each.operation <= Operation.REPLACE),
            )
            for start, own in zip(text_starts.tolist(), mistakes, strict=False)
            for each in own
        ]
        anchors, lasts, operations, insertions = np.array(edits, dtype=np.int64).reshape(-1, 4).T
        written = np.maximum.accumulate(written)
        at, until = written.searchsorted([anchors, lasts], "right") - 1
        offsets = np.minimum(anchors - written[at], sizes[at] - 1)
        is_error, is_touched = np.zeros((2, len(tokens)), dtype=bool)
        is_error[at] = True
        is_touched[expand_ranges(at, until + 1 + (operations == Operation.INSERT_AFTER))[1]] = True
        edit, places = expand_ranges(starts[at], starts[at] + sizes[at])
        own_offsets = places - starts[at][edit]
        is_anchor = own_offsets == offsets[edit]
        return Round(
            self.vocabulary.rows_of(fact_keys(tokens.forms), vector_rows),
            vector_rows,
            tokens.form_ids,
            contexts.has(Trait.TOPICAL),
            paragraphs_of(is_boundary),
            is_error,
            is_touched,
            at[edit],
            character_inputs(characters, len(self.alphabet), places, own_offsets, sizes[at][edit]),
            np.where(is_anchor, operations[edit], -1),
            insertions[edit] * is_anchor,
        )
