"""Step `expressions`: the patterns of JMdict's expressions, and what tells their uses from literal ones."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.dictionary.entries import Entry, Sense
from spacy_newsense.expressions.finder import ODDS_SCALE, Expressions, Patterns, pair_keys
from spacy_newsense.expressions.judge import Modifier, SenseKind
from spacy_newsense.expressions.patterns import Role
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.kana import KANJI
from spacy_newsense.text.lexicon import Lexicon, WordVectors, short_keys

from ..data.corpus import shards_in
from ..data.jmdict import read_jmdict
from ..senses.dictionary import Dictionary, SenseId
from ..senses.glosses import GlossSpace
from .counts import PhraseCounts
from .literal import LiteralUses, Phrase, keeps_meaning, smoothed
from .wordings import FIGURATIVE, Wording, anchors_of, wordings_of

# Their narrow vocabulary would outweigh ordinary use.
_NARROW = {"law", "software", "economy_watchers", "white_papers", "wikipedia_kyoto"}
_RARE = {"arch", "obs", "obsc", "rare"}
_MORE_ABSTRACT = 0.13
_AFTER_VERB = re.compile(r"\b(after|following) .*\b(verb|form)")

# Log odds, set on the tuning half of the running text.
_USUAL = 3.2
_SHORT_KANA = -2.6
_READING = -1.0
_MISREAD = -1.5
_RARE_SENSE = -2.5
_COMMON = 0.8
_LATER_SENSE = -1.0
_IN_COMPOUND = -4.5
# The rest of the regression in `judge.context_odds`.
_LITERAL_BIAS = -1.7
_MORE_THAN_EXPECTED = 0.4
_GLOSS_LIKE_NOUN = 2.7
_LITERAL_SENSE = -1.2
_TAGGED_IDIOM = -0.8  # JMdict marks an idiom chiefly where it could be mistaken.
# A commoner phrase is the idiom even among things, above all one that has a thing as its subject or object.
_EVERYDAY = 1e-4
_EVERYDAY_WITH_NI = 2e-5  # 本が目に入る
# How figurative expressions are modified, until one's own uses say otherwise.
_USUAL_MODIFIERS = np.array([0.74, 0.13, 0.02, 0.09, 0.02])


class Expression(NamedTuple):
    entry: Entry
    wordings: list[Wording]
    phrase: Phrase | None  # If it is no more than a noun, a particle and a predicate.
    senses: list[int]  # Without any that only spells out its literal meaning.
    is_figurative: bool
    kinds: list[SenseKind]  # One for each of the entry's senses.


def main(data: Path, build: Path) -> None:
    dictionary = Dictionary(read_jmdict(data))
    vectors = load_part(Lexicon, build / "lexicon", "lexicon").vectors
    shards = (each for each in shards_in(build) if _NARROW.isdisjoint((each.domain, each.source)))
    counts = PhraseCounts.of(shard.tokens() for shard in shards)
    expressions = learn(expressions_in(dictionary), counts, vectors, GlossSpace(dictionary, vectors).vectors)
    save_part(expressions, build / "expressions", "expressions")
    print(f"{len(expressions.entries):,} expressions in {len(expressions.patterns.odds):,} wordings.")


def expressions_in(dictionary: Dictionary) -> list[Expression]:
    found = ((entry, wordings_of(entry)) for entry in dictionary.entries.values())
    return [_described(dictionary, entry, wordings) for entry, wordings in found if wordings]


def _described(dictionary: Dictionary, entry: Entry, wordings: list[Wording]) -> Expression:
    pattern, forms = wordings[0].pattern, wordings[0].forms
    roles = [element.role for element in pattern]
    is_phrase = roles[:2] == [Role.WORD, Role.JOINT] and roles[3:] in ([], [Role.NEGATIVE])
    phrase = (forms[0].norm, forms[1].surface, forms[2].norm) if is_phrase else None
    nouns = [form for form in forms if form.tag.startswith("名詞")][:1]
    figurative = [
        not FIGURATIVE.isdisjoint(sense.misc)
        or not all(keeps_meaning(dictionary, entry, sense, noun) for noun in nouns)
        for sense in entry.senses
    ]
    # 足を洗う also has "to wash one's feet".
    senses = [
        number
        for number, sense in enumerate(entry.senses, 1)
        if not (phrase and figurative[0])
        or figurative[number - 1]
        or not keeps_meaning(dictionary, entry, sense, forms[2])
    ]
    kinds = [SenseKind.OTHER] * len(entry.senses)
    if phrase and not figurative[0] and any(figurative):
        is_marked = any("id" in sense.misc for sense in entry.senses)
        if is_marked or keeps_meaning(dictionary, entry, entry.senses[0], forms[2]):
            kinds = [SenseKind.FIGURE if each else SenseKind.OTHER for each in figurative]
            kinds[0] = SenseKind.LITERAL
    return Expression(entry, wordings, phrase, senses, figurative[0], kinds)


def learn(
    expressions: list[Expression],
    counts: PhraseCounts,
    vectors: WordVectors,
    gloss_vectors: Callable[[Sequence[SenseId]], Ints],
) -> Expressions:
    literal = LiteralUses(
        counts, vectors, {each.phrase for each in expressions if each.phrase and each.is_figurative}
    )
    # A noun for an idea is among ideas in any of its senses.
    expressions = [
        each
        if each.phrase and literal.concreteness(each.phrase[0]) > 0
        else each._replace(kinds=[SenseKind.OTHER] * len(each.kinds))
        for each in expressions
    ]
    anywhere = smoothed(counts.counts.sum(axis=0), _USUAL_MODIFIERS, 1)
    firsts = gloss_vectors([SenseId(each.entry.number, 1) for each in expressions])
    odds = [_literal_odds(each, gloss, literal) for each, gloss in zip(expressions, firsts, strict=True)]
    expressions = [
        each if own is None else each._replace(is_figurative=True)
        for each, own in zip(expressions, odds, strict=True)
    ]
    senses = [(each, number) for each in expressions for number in each.senses]
    rivalled = np.array([len(each.senses) > 1 for each, _ in senses], dtype=bool)
    ids = [SenseId(each.entry.number, number) for each, number in senses if len(each.senses) > 1]
    listed = [each.entry.senses[number - 1] for each, number in senses]
    return Expressions(
        patterns=_patterns(expressions, odds),
        entries=np.array([each.entry.number for each in expressions], dtype=np.uint32),
        is_figurative=np.array([each.is_figurative for each in expressions], dtype=bool),
        may_be_literal=np.array([each is not None for each in odds], dtype=bool),
        concrete=literal.concrete,
        modifier_odds=_stored([_modifier_odds(each, literal, anywhere) for each in expressions]),
        sense_starts=np.cumsum([0, *(len(each.senses) for each in expressions)], dtype=np.uint32),
        sense_numbers=np.array([number for _, number in senses], dtype=np.uint8),
        sense_priors=_stored(
            [
                _LATER_SENSE * (number - 1) + _RARE_SENSE * _is_rare(sense)
                for (_, number), sense in zip(senses, listed, strict=True)
            ]
        ),
        sense_kinds=np.array([each.kinds[number - 1] for each, number in senses], dtype=np.uint8),
        follows_verb=np.array([bool(_AFTER_VERB.search(sense.note)) for sense in listed], dtype=bool),
        sense_rows=(rivalled.cumsum() * rivalled).astype(np.uint16),
        sense_vectors=np.vstack(
            [np.zeros_like(vectors.table[:1]), *([gloss_vectors(ids)] if ids else [])]
        ).astype(np.int8),
    )


def _literal_odds(expression: Expression, gloss: Ints, literal: LiteralUses) -> float | None:
    """The log odds of a figurative use against a literal one, or None if it has no literal ones."""
    if not expression.phrase or SenseKind.LITERAL in expression.kinds:
        return None
    # A figure of speech that can be taken literally names a thing, and means something else.
    noun, entry = expression.phrase[0], expression.entry
    thing = literal.concreteness(noun)
    if thing <= 0 or not (expression.is_figurative or literal.concreteness(gloss) < thing - _MORE_ABSTRACT):
        return None
    observed, expected = literal.observed(expression.phrase).sum(), literal.expected(expression.phrase)
    everyday = _EVERYDAY_WITH_NI if expression.phrase[1] == "に" else _EVERYDAY
    return float(
        _LITERAL_BIAS
        + _MORE_THAN_EXPECTED * np.log((observed + 2) / (expected + 0.3)).clip(-2, 6)
        + np.log(max(literal.counts.rate(observed) / everyday, 1))
        + _GLOSS_LIKE_NOUN * literal.likeness(noun, gloss)
        + _LITERAL_SENSE * (len(expression.senses) < len(entry.senses))
        + _TAGGED_IDIOM * any("id" in sense.misc for sense in entry.senses)
    )


def _modifier_odds(expression: Expression, literal: LiteralUses, anywhere: Floats) -> Floats:
    odds = np.zeros(len(Modifier))
    if not expression.wordings[0].forms[0].tag.startswith("名詞"):
        return odds
    if not traits_of(expression.wordings[0].forms[0]) & Trait.TOPICAL:
        return np.where(np.arange(len(Modifier)) == Modifier.NONE, 0, _IN_COMPOUND)  # 見やすいものにする
    observed = literal.observed(expression.phrase) if expression.phrase else odds.astype(np.int64)
    rates = smoothed(observed, _USUAL_MODIFIERS, 6)
    if expression.is_figurative:
        odds = np.clip(np.log(rates / anywhere), -3, 0.4)
    odds[Modifier.NONE] = max(odds[Modifier.NONE], 0)
    odds[Modifier.COMPOUND] = _IN_COMPOUND
    return odds


def _patterns(expressions: list[Expression], literal_odds: list[float | None]) -> Patterns:
    owned = [(number, wording) for number, each in enumerate(expressions) for wording in each.wordings]
    ids: dict[str, int] = {}
    element_ids = [
        ids.setdefault("\t".join(element).rstrip("\t"), len(ids))
        for _, wording in owned
        for element in wording.pattern
    ]
    anchors = [anchors_of(wording) for _, wording in owned]
    rows = [
        (*pair, number)
        for number, each in enumerate(anchors)
        for pair in product(sorted(each.firsts), sorted(each.seconds))
    ]
    firsts, seconds = keys_of([row[0] for row in rows]), keys_of([row[1] for row in rows])
    pairs = pair_keys(firsts, seconds)
    order = np.argsort(pairs, kind="stable")
    odds = [
        _wording_odds(expressions[number].entry, wording, literal_odds[number]) for number, wording in owned
    ]
    return Patterns(
        elements=list(ids),
        starts=_smallest(np.cumsum([0, *(len(wording.pattern) for _, wording in owned)])),
        element_ids=_smallest(element_ids),
        leads=_smallest([each.lead for each in anchors]),
        reaches=_smallest([each.reach for each in anchors]),
        expressions=_smallest([number for number, _ in owned]),
        odds=_stored(odds),
        first_anchors=np.unique(short_keys(firsts)),
        pairs=pairs[order],
        pair_patterns=_smallest([row[2] for row in rows])[order],
    )


def _wording_odds(entry: Entry, wording: Wording, literal_odds: float | None) -> float:
    text = "".join(form.surface for form in wording.forms)
    return (
        (_USUAL if literal_odds is None else literal_odds)
        + _SHORT_KANA * (len(text) < 5 and not KANJI.search(text))
        + _READING * wording.is_reading
        + _MISREAD * wording.is_misread
        + _RARE_SENSE * all(map(_is_rare, entry.senses))
        + _COMMON * (literal_odds is None and any(each.priorities for each in entry.readings))
    )


def _is_rare(sense: Sense) -> bool:
    return not _RARE.isdisjoint(sense.misc)


def _stored(odds: Sequence[float] | Sequence[Floats]) -> Ints:
    return np.rint(np.array(odds) * ODDS_SCALE).clip(-128, 127).astype(np.int8)


def _smallest(numbers: Sequence[int] | Ints) -> Ints:
    return np.array(numbers, dtype=np.min_scalar_type(max(numbers, default=0)))


if __name__ == "__main__":
    typer.run(main)
