"""The one path from a text to its results: entries, their uses, their senses and their new-sense scores."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, expand_ranges
from ..entries.units import Kind, Units, holding, joined, selected, unlisted
from ..model import Model
from ..novelty.features import NoveltyFeatures, marked_options
from ..novelty.judge import SCORE_DIGITS, Scores
from ..senses.classifier import Choices
from ..senses.taught import Taught
from ..senses.uses import Uses, describe
from ..text.context import Contexts, Trait
from ..text.corpus_statistics import familiarity_as_terms
from .options import NEW_SENSE_THRESHOLD

ENOUGH_USES = 20  # For a user's corpus to speak for a word that nothing else is known of.
_FAMILIAR = 16.0  # The log odds that a use loses if its whole context is usual in the corpus.
_UNFAMILIAR_SCORE = 0.9  # Of a word that only the corpus has, in a context that it never has there.
_PLAUSIBLE, _AGREED = 0.1, 0.75  # The chance of a marked sense before a flag, and at least after it.


class Reading(NamedTuple):
    """Each array has a row for each unit."""

    units: Units  # In order, with the words inside a compound or an expression after it.
    is_entry: Bools  # It has an entry, and is not inside another unit.
    literalness: Floats  # Inside an expression, the chance that it is none after all. Else 1.
    in_idiom: Bools  # Inside an expression that is not slang, which explains an odd use.
    uses: Uses
    vectors: Floats
    choices: Choices
    taught: Taught | None
    features: NoveltyFeatures
    scores: Scores

    def is_function_word(self, contexts: Contexts) -> Bools:
        return (self.units.first == self.units.last) & contexts.has(Trait.PARTICLE | Trait.ENDING)[
            self.units.head
        ]


def read(model: Model, contexts: Contexts, wanted: Bools | None = None) -> Reading:
    """Of the units that hold a `wanted` position, or of all."""
    taught_words = model.taught.find(contexts) if model.taught else None
    units, is_entry, phrases = _units(model, contexts, wanted, taught_words)
    senses, words = model.senses, contexts.lexicon.vectors
    uses, spellings = describe(contexts, units.first, units.last, units.head), contexts.lemma[units.head]
    vectors = senses.encoder.encode(uses, words)
    choices = senses.choose(vectors, uses.features, units.candidates, spellings)

    features = model.novelty.features(contexts, units, phrases, senses, choices)
    scores = model.novelty.judge(features)
    is_word = _is_word(contexts, units)
    for values in scores:
        values[~is_word] = np.nan
    in_expression = (phrases >= 0) & (units.kind[phrases] == Kind.EXPRESSION)
    literalness = 1 - units.confidence[phrases] * in_expression
    in_idiom = in_expression & (features.marked.slang_phrase_chance < 0.5)
    is_flagged = (scores.score >= NEW_SENSE_THRESHOLD) & ~in_idiom

    taught = None
    if model.taught and taught_words:
        taught = model.taught.choose(taught_words, units, vectors, uses.features, choices)
    # A corpus favours its field's senses, and that must not count as evidence for a new one.
    if model.corpus_topics:
        in_field = model.corpus_topics.added_to(uses, contexts.word[units.head])
        choices = senses.choose(
            senses.encoder.encode(in_field, words), uses.features, units.candidates, spellings
        )
        _lower_by_corpus(model, contexts, units.head, is_word, scores)
    if taught:
        _lower_by_labels(model, taught, scores)
    choices = _agreeing(model, choices, is_flagged)
    return Reading(units, is_entry, literalness, in_idiom, uses, vectors, choices, taught, features, scores)


def _units(
    model: Model, contexts: Contexts, wanted: Bools | None, taught_words: tuple[Ints, Ints] | None
) -> tuple[Units, Bools, Ints]:
    """Also whether each is an entry, and the compound or expression that it is part of, or -1."""
    outer, inner = model.entries.find(contexts)
    units, size = joined(outer, inner), len(contexts.tokens)
    is_taught = taught_words[0] >= 0 if taught_words else np.zeros(size, dtype=bool)
    is_added = is_taught.copy()
    if model.corpus:
        is_added[contexts.targets] |= model.corpus.uses_of(contexts.word[contexts.targets]) >= ENOUGH_USES
    if is_added.any():
        units = joined(units, unlisted(contexts.tokens, (is_added & (holding(units, size) < 0)).nonzero()[0]))

    is_entry = np.arange(len(units.head)) < len(outer.head)
    order = np.lexsort([~is_entry, units.start, units.first])
    # A lone Latin letter or number is seldom JMdict's entry, and may be the stand-in for a piece of code.
    is_kept = _hold(units, contexts.has(Trait.JAPANESE) | is_taught)
    order = order[(is_kept if wanted is None else is_kept & _hold(units, wanted))[order]]
    units, is_entry = selected(units, order), is_entry[order]

    longer = ((units.kind == Kind.COMPOUND) | (units.kind == Kind.EXPRESSION)).nonzero()[0]
    owners, positions = expand_ranges(units.first[longer], units.last[longer] + 1)
    gaps = units.gap[longer[owners]]
    is_own = (positions < gaps[:, 0]) | (positions >= gaps[:, 1])
    phrases = np.full(size, -1)
    phrases[positions[is_own]] = longer[owners[is_own]]
    return units, is_entry, np.where(is_entry, -1, phrases[units.head])


def _hold(units: Units, chosen: Bools) -> Bools:
    """Whether each has one of the chosen positions, outside its gap."""
    before = np.append([0], chosen.cumsum())
    return before[units.last + 1] - before[units.first] > np.diff(before[units.gap], axis=1)[:, 0]


def _is_word(contexts: Contexts, units: Units) -> Bools:
    """Whether it can have a score: a Japanese content word other than a name."""
    is_target = np.zeros(len(contexts.tokens), dtype=bool)
    is_target[contexts.targets] = True
    return (units.kind == Kind.WORD) & ~units.is_part & is_target[units.head]


def _agreeing(model: Model, choices: Choices, is_flagged: Bools) -> Choices:
    """The judge has the last word: a use that it flags takes the marked sense that fits, if one does."""
    if not is_flagged.any():
        return choices
    is_marked, uses = marked_options(model.senses, choices), choices.options.use
    chance = choices.chance(is_marked)
    moved = is_flagged & (chance >= _PLAUSIBLE) & (chance < _AGREED)
    gains = np.ones((2, len(chance)))
    gains[:, moved] = (1 - _AGREED) / (1 - chance[moved]), _AGREED / chance[moved]
    return choices._replace(probabilities=choices.probabilities * gains[is_marked.astype(int), uses])


def _lower_by_corpus(
    model: Model, contexts: Contexts, positions: Ints, is_word: Bools, scores: Scores
) -> None:
    """A user's corpus and labels only ever make a use more ordinary."""
    corpus, novelty = model.corpus, model.novelty
    assert corpus is not None
    knows_alone = is_word & np.isnan(scores.score) & (corpus.uses_of(contexts.word[positions]) >= ENOUGH_USES)
    scores.lof[knows_alone] = scores.generative[knows_alone] = 0
    scores.log_odds[knows_alone] = novelty.log_odds_at(_UNFAMILIAR_SCORE)
    scored = (~np.isnan(scores.log_odds)).nonzero()[0]
    # Not squared: a term's neighbours are seldom more than half like the other terms.
    as_terms = familiarity_as_terms(model.terms, contexts, positions[scored])
    scores.log_odds[scored] -= _FAMILIAR * np.maximum(
        corpus.familiarity(contexts, positions[scored]) ** 2, as_terms
    )
    scores.score[:] = novelty.score_of(scores.log_odds)


def _lower_by_labels(model: Model, taught: Taught, scores: Scores) -> None:
    share = np.bincount(taught.use, taught.probability, len(scores.score))
    fits = share >= 0.5
    highest = np.maximum(1 - share[fits], 0).round(SCORE_DIGITS)
    scores.log_odds[fits] = np.minimum(scores.log_odds[fits], model.novelty.log_odds_at(highest))
    scores.score[fits] = np.minimum(scores.score[fits], highest)
