"""Lets each written span compete with its homophones, and describes the contests that it may lose."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, find
from ..counts import CountTable
from ..text.context import Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH
from .clues import CLUES, Surroundings, clues_of, count_keys, surroundings_of
from .homophones import Homophones, Matches
from .quotes import quoted
from .spans import Letters, Spans, letters_of, spans_of
from .word_fit import Scenes, WordFit

# A rival's lead is its weighted sum of log counts less the written word's. A frequent word has higher counts
# with every clue, so its own count weighs against it. Three in four rivals are too far behind to be judged.
_LEAD_WEIGHTS = np.array([{"word": -3.0, "surface": 0.0}.get(name, 1.0) for name in CLUES])
_LEAST_LEAD = -9.0
_SPANS_AT_ONCE = 4096
_WORD_TRAITS = np.array([Trait.NOUN, Trait.VERB, Trait.ADJECTIVE, Trait.AFFIX, Trait.NAME, Trait.PARTICLE])
_NEIGHBOUR_TRAITS = np.array(
    [*_WORD_TRAITS, Trait.NUMBER, Trait.SYMBOL, Trait.KANJI, Trait.HIRAGANA, Trait.SENTENCE_END]
)


class Contests(NamedTuple):
    """Every field has one value or row for each pair of a span and a rival."""

    first: Ints
    last: Ints
    rival: Ints
    features: Floats


class _Counted(NamedTuple):
    spans: Spans
    around: Surroundings
    matches: Matches
    written: Floats  # (spans, clues) Log counts.
    meant: Floats  # (matches, clues)
    lead: Floats  # (matches,)


@dataclass(frozen=True)
class Evidence:
    """All that is known of how words are used."""

    homophones: Homophones
    tables: tuple[CountTable, ...]  # The corpora's, then one for each adaptation. Their counts add up.
    fit: WordFit

    def contests(self, contexts: Contexts) -> Iterator[Contests]:
        letters = letters_of(contexts.tokens.forms)
        spans = spans_of(contexts, letters)
        exempt = (contexts.has(Trait.NAME) | quoted(contexts, letters))[spans.first]
        spans = spans.take(~exempt) if exempt.any() else spans
        matches = self.homophones.match(spans)
        contested, span_of = _renumber(matches.span)
        spans = spans.take(contested)
        around = surroundings_of(contexts, spans)
        for start in range(0, len(contested), _SPANS_AT_ONCE):
            chunk = slice(start, start + _SPANS_AT_ONCE)
            pairs = slice(*span_of.searchsorted([chunk.start, chunk.stop]))
            some = Matches(span_of[pairs] - start, matches.rival[pairs], matches.link[pairs])
            counted = self._count(contexts, letters, spans.take(chunk), around.take(chunk), some)
            if len(counted.lead):
                span, rival, _ = counted.matches
                features = self._features(contexts, letters, counted)
                yield Contests(counted.spans.first[span], counted.spans.last[span], rival, features)

    def _count(
        self, contexts: Contexts, letters: Letters, spans: Spans, around: Surroundings, matches: Matches
    ) -> _Counted:
        """Keeps only the rivals that stand a chance, and their spans."""
        rivals = self.homophones.rivals
        clues = clues_of(contexts, letters, around)
        logs = self._log_counts(
            np.concatenate([spans.word, self.homophones.words[rivals.word[matches.rival]]]),
            np.concatenate([spans.surface, rivals.surface[matches.rival]]),
            np.concatenate([clues, clues[matches.span]]),
        )
        size = len(clues)
        totals = logs @ _LEAD_WEIGHTS
        lead = np.round(totals[size:] - totals[matches.span], 3)
        kept = (lead > _LEAST_LEAD).nonzero()[0]
        losing, span_of = _renumber(matches.span[kept])
        matches = Matches(span_of, matches.rival[kept], matches.link[kept])
        return _Counted(
            spans.take(losing), around.take(losing), matches, logs[losing], logs[size + kept], lead[kept]
        )

    def _log_counts(self, word: Keys, surface: Keys, clues: Keys) -> Floats:
        keys = count_keys(word, surface, clues)
        return np.log1p(sum(table.lookup(keys) for table in self.tables) * (clues != 0))

    def _features(self, contexts: Contexts, letters: Letters, counted: _Counted) -> Floats:
        spans, around, (span, rival, link), written_counts, meant_counts, lead = counted
        homophones, rivals, vectors = self.homophones, self.homophones.rivals, contexts.lexicon.vectors
        ends = np.column_stack([spans.first, spans.last])
        beside = np.column_stack([around.left[:, 0], around.right[:, 0]])
        is_single = spans.first == spans.last
        written, meant = find(homophones.words, spans.word), rivals.word[rival]

        inputs = Scenes.of(contexts, around).inputs(vectors)
        scene, topic = self.fit.network(inputs), inputs[:, : vectors.table.shape[1]]
        written_fit, meant_fit = (
            _dot(scene, self.fit.words[written]),
            _dot(scene[span], self.fit.words[meant]),
        )
        written_vector = vectors.table[contexts.row[spans.first] * is_single] / VECTOR_LENGTH
        meant_vector = vectors.table[homophones.rows[meant]] / VECTOR_LENGTH
        meant_uses = np.log1p(homophones.uses[meant])

        ids = contexts.tokens.form_ids
        of_span = np.column_stack(
            [
                written_counts,
                written_fit,
                np.log1p(homophones.uses_of(written)),
                written < 0,
                _dot(written_vector, topic),
                is_single,
                letters.length[ids[ends]],
                letters.length[ids[beside]],
                letters.is_person[ids[beside]],
                contexts.row[np.hstack([ends, beside])] == 0,
                np.count_nonzero(contexts.row[around.topics], axis=1),
                _flags(contexts.traits[ends], _WORD_TRAITS),
                _flags(contexts.traits[beside], _NEIGHBOUR_TRAITS),
            ]
        )
        return np.column_stack(
            [
                of_span[span],
                meant_counts,
                lead,
                _behind_best(lead, span),
                meant_fit,
                meant_fit - written_fit[span],
                _behind_best(meant_fit + meant_uses, span),
                meant_uses,
                _dot(meant_vector, topic[span]),
                _dot(meant_vector, written_vector[span]),
                rivals.reading[rival] == spans.reading[span],
                np.log1p(homophones.link_share[link], dtype=np.float64),
                homophones.link_related[link],
                np.bitwise_count(rivals.kanji[rival]),
                np.bitwise_count(rivals.kanji[rival] & spans.kanji[span]),
                _flags(rivals.traits[rival], _WORD_TRAITS),
            ]
        )


def _renumber(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values, and the index of each value among them."""
    is_new = np.ones(len(ordered), dtype=bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_new], is_new.cumsum() - 1


def _behind_best(values: Floats, span: Ints) -> Floats:
    best = np.full(span[-1] + 1, -np.inf)
    np.maximum.at(best, span, values)
    return best[span] - values


def _dot(left: Floats, right: Floats | Ints) -> Floats:
    return np.einsum("ij,ij->i", left, right.astype(np.float64, copy=False))


def _flags(traits: Ints, which: Ints) -> Bools:
    return (traits[..., None] & which != 0).reshape(len(traits), -1)
