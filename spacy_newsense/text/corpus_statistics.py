"""What a model keeps of a user's corpus: counts by hashed word, which any bundled model can read."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, find, groups_of, key_of, mix
from ..counts import Tally
from .context import Contexts
from .lexicon import VECTOR_LENGTH, Thesaurus, WordVectors
from .neighbours import LEFT, NEIGHBOURS, PARTNER, RIGHT, neighbours_of
from .tokens import Form

# A lower count is not kept, so no single use can be read back.
SEVERAL = 3
LONGEST_PHRASE = 3
MASK = "_"

# A letter or digit outside Japanese script, or a number that is spelt out digit by digit.
_CODE = re.compile(
    "[^\\W_ぁ-ヿ々〆〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]|[〇一二三四五六七八九]{3}"
)
_SLOT_WEIGHTS = np.array([3, 2, 1, 3, 2, 1, 5])
_UNLIKE, _ALIKE = 0.3, 0.8  # Cosines of word vectors.
_MOST_COMPARED = 100
_TERM_FACTOR = 10
_TERM_WEIGHT = 0.8  # The field's words say less than the word's own neighbours do.


class Relation(IntEnum):
    NEAR = 0  # One of the three nearest content words on either side.
    LEFT = 1  # The nearest.
    RIGHT = 2
    PARTNER = 3  # A noun's predicate, or a predicate's argument.


# Of `neighbours_of`.
RELATION_COLUMNS = {
    Relation.NEAR: slice(0, PARTNER),
    Relation.LEFT: slice(LEFT, LEFT + 1),
    Relation.RIGHT: slice(RIGHT, RIGHT + 1),
    Relation.PARTNER: slice(PARTNER, PARTNER + 1),
}


@dataclass(frozen=True)
class Pairs:
    """How many different sentences have a word with a neighbour. Sorted by word, and then commonest first.

    Compare neighbours by their rows of the word vectors: a model of format 1 knows no more of them.
    """

    words: Keys
    neighbours: Keys
    relations: Ints
    counts: Ints

    @classmethod
    def of(cls, words: Keys, neighbours: Keys, relations: Ints, counts: Ints) -> "Pairs":
        """A pair that is given twice keeps its higher count."""
        counts = counts.astype(np.int32)
        order = np.lexsort([relations, neighbours, -counts, words])
        firsts = np.unique(mix(words, neighbours, relations)[order], return_index=True)[1]
        kept = order[np.sort(firsts)]
        return cls(words[kept], neighbours[kept], relations[kept].astype(np.uint8), counts[kept])

    def places_of(self, words: Keys) -> tuple[Ints, Ints]:
        """Every pair of each word, as (the index in `words`, the index of the pair)."""
        return expand_ranges(self.words.searchsorted(words), self.words.searchsorted(words, "right"))


@dataclass(frozen=True)
class CorpusStatistics:
    """A sentence counts once, however often it is copied. No word with a Latin letter or a digit counts."""

    words: Keys  # (words,) Sorted normalised forms.
    uses: Ints  # (words,) In sentences.
    pairs: Pairs
    phrases: Tally  # By `phrase_keys`, in paragraphs.
    thesaurus: Thesaurus  # Fused. Its `words` are blank where general text has the word.
    alpha: float

    @cached_property
    def total(self) -> int:
        return int(self.uses.sum())

    def uses_of(self, words: Keys) -> Ints:
        return self._uses_then_none[find(self.words, words)]

    def phrase_counts(self, contexts: Contexts) -> Floats:
        """Of the one, two and three tokens that start at each position. Shape (positions, LONGEST_PHRASE)."""
        return self.phrases.lookup(phrase_keys(contexts))

    def familiarity(self, contexts: Contexts, positions: Ints) -> Floats:
        """From 0 to 1: how much of each use's context is like the word's usual neighbours in the corpus."""
        vectors, words = contexts.lexicon.vectors, contexts.word[positions]
        firsts, ends = self.pairs.words.searchsorted(words), self.pairs.words.searchsorted(words, "right")
        known, familiarity = (ends > firsts).nonzero()[0], np.zeros(len(positions))
        if len(known) == 0:
            return familiarity
        rows = contexts.row[neighbours_of(contexts, positions[known])]
        products = np.empty((len(known), NEIGHBOURS))
        for group in groups_of(firsts[known]):
            first, end = firsts[known[group[0]]], ends[known[group[0]]]
            usual = self._neighbour_rows(vectors)[first:end]
            # A common word has so many neighbours that some one is like anything. The rarer must be met.
            alike = vectors.matrix[rows[group]] @ vectors.matrix[usual[:_MOST_COMPARED]].T
            is_met = (rows[group][..., None] == usual[_MOST_COMPARED:]).any(axis=2)
            products[group] = np.maximum(alike.max(axis=2, initial=0), is_met * VECTOR_LENGTH**2)
        familiarity[known] = _familiarity(products, rows)
        return familiarity.round(4)

    def terms(self, general: Keys, rates: Floats) -> Keys:
        """The words that are far commoner here than at these general rates, commonest first."""
        order = general.argsort()
        expected = np.pad(rates[order], (0, 1))[find(general[order], self.words)] * self.total
        order = np.argsort(-self.uses, kind="stable")
        return self.words[order[self.uses[order] >= _TERM_FACTOR * expected[order]]]

    @cached_property
    def _uses_then_none(self) -> Ints:
        return np.pad(self.uses, (0, 1))

    def _neighbour_rows(self, vectors: WordVectors) -> Ints:
        remembered = vars(self).get("_rows")
        if remembered is None or remembered[0] is not vectors:
            remembered = vars(self)["_rows"] = vectors, vectors.rows_of(self.pairs.neighbours)
        return remembered[1]


def familiarity_as_terms(terms: Keys, contexts: Contexts, positions: Ints) -> Floats:
    """As `familiarity`, of a term among the field's other terms.

    A word with few uses, or with another neighbour in each, has no pair that is common enough to be kept.
    """
    vectors, words, familiarity = contexts.lexicon.vectors, contexts.word[positions], np.zeros(len(positions))
    known, usual = np.isin(words, terms).nonzero()[0], terms[:_MOST_COMPARED]
    if len(known):
        rows = contexts.row[neighbours_of(contexts, positions[known])]
        distinct, places = np.unique(rows, return_inverse=True)
        alike = (vectors.matrix[distinct] @ vectors.matrix[vectors.rows_of(usual)].T)[
            places.reshape(rows.shape)
        ]
        products = (alike * (words[known, None, None] != usual)).max(axis=2)
        familiarity[known] = _TERM_WEIGHT * _familiarity(products, rows)
    return familiarity.round(4)


def _familiarity(products: Floats, rows: Ints) -> Floats:
    """From the product of each neighbour's vector with the nearest usual one. Shape (uses, NEIGHBOURS)."""
    likeness = np.clip((products / VECTOR_LENGTH**2 - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
    weights = _SLOT_WEIGHTS * (rows > 0)
    mean = (likeness * weights).sum(axis=1) / np.maximum(weights.sum(axis=1), 1)
    # The partner alone tells most senses apart: 例外を投げる, whatever else the sentence holds.
    return (mean + np.maximum(mean, likeness[:, PARTNER] * (rows[:, PARTNER] > 0))) / 2


def merged(corpora: Sequence[CorpusStatistics]) -> CorpusStatistics:
    """Each count at its highest, so that text which is learnt again counts once. The last thesaurus."""
    words = np.concatenate([corpus.words for corpus in corpora])
    distinct, places = np.unique(words, return_inverse=True)
    uses = np.zeros(len(distinct), dtype=np.int32)
    np.maximum.at(uses, places, np.concatenate([corpus.uses for corpus in corpora]))
    columns = zip(*(vars(corpus.pairs).values() for corpus in corpora), strict=True)
    return replace(
        corpora[-1],
        words=distinct,
        uses=uses,
        pairs=Pairs.of(*map(np.concatenate, columns)),
        phrases=Tally.highest([corpus.phrases for corpus in corpora]),
    )


def kept_thesaurus(thesaurus: Thesaurus, general: Sequence[str], frequent: Keys) -> Thesaurus:
    """Without codes or the corpus's rare words. Only the words that general text lacks are spelt out."""
    in_general = set(general)
    is_general = np.array([word in in_general for word in thesaurus.words], dtype=bool)
    is_word = np.array([not is_code(word) for word in thesaurus.words], dtype=bool)
    kept = (is_word & (is_general | (find(frequent, thesaurus.keys) >= 0))).nonzero()[0]
    words = ["" if is_general[place] else thesaurus.words[place] for place in kept]
    return Thesaurus(words, thesaurus.keys[kept], thesaurus.classes[kept])


@lru_cache(maxsize=100_000)
def is_code(text: str) -> bool:
    """Whether it may be a password, an address or a number, which a model must not keep."""
    return bool(_CODE.search(unicodedata.normalize("NFKC", text)))


def are_codes(forms: list[Form]) -> Bools:
    return np.array([is_code(form.surface) or is_code(form.norm) for form in forms])


def phrase_keys(contexts: Contexts) -> Keys:
    """Shape (positions, LONGEST_PHRASE), with 0 where the paragraph ends too soon. All codes are alike."""
    tokens = contexts.tokens
    surfaces = np.where(are_codes(tokens.forms)[tokens.form_ids], np.uint64(key_of(MASK)), contexts.surface)
    keys = np.zeros((len(surfaces), LONGEST_PHRASE), dtype=np.uint64)
    keys[:, 0] = surfaces
    for size in range(1, LONGEST_PHRASE):
        shorter, last = keys[:-size, size - 1], surfaces[size:]
        keys[:-size, size] = mix(shorter, last) * ((shorter != 0) & (last != 0))
    return keys
