"""What the judge knows of each correction."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, mix
from ..text.context import Contexts, Trait
from ..text.kana import HIRAGANA, KANJI, KATAKANA
from ..text.tokens import BOUNDARY_ID, Tokens
from .confusions import Confusions
from .corrections import Correction, Source, adjoins
from .ngrams import Counted, Ngrams
from .rereading import LARGEST_GAIN, Edit, Rereading, Version
from .sentences import Sentences
from .sites import Site
from .strings import Strings, lemmas_of
from .style import LIVELY_MARKS, style_of
from .terms import Terms

_MARGIN = 5  # Tokens. What lies further hardly changes with a correction.
_LOG_SHARE_OF_BAND_0 = -17.0  # Of the corpora's tokens.
_LARGEST_ERROR, _GOOD_FIT = 8.0, 12.0
_LONGEST_ENTRY = 5  # Tokens.
_LONG_COMPOUND, _LONG_WORD = 3, 5  # Characters.
_COMMON_LETTERS = "をがのにはでとなもてたいかしるっー"
_TAGS = (
    *("格助詞", "係助詞", "接続助詞", "副助詞", "終助詞", "助動詞", "動詞-", "非自立", "形容詞", "形状詞"),
    *("サ変", "副詞", "代名詞", "接頭辞", "接尾辞", "固有名詞", "人名", "数詞", "感動詞", "記号"),
)
HONORIFICS = ("さん", "さま", "様", "ちゃん", "くん", "君", "氏", "先生", "殿", "たち", "達")


class CorrectionFeatures(NamedTuple):
    """Every field has one value or row a correction. A *pair* is for the text as written and as corrected."""

    # What proposed it.
    is_from: Bools  # For each `Source`.
    strength: Floats  # For each `Source`, or 0.

    # What the network makes of the whole text as it is.
    error: Floats  # Its log odds of an error: before the span, the highest in it, and after it.
    fit: Floats  # Of the tokens there: the first and the last, and one on each side.
    fit_in_place: Floats  # By how much the new word fits better what it expects there.
    # What it makes of the site, read again.
    likelihood_gain: Floats  # The log likelihood after the correction, less that before.
    fit_gain: Floats  # The same, without the words' frequencies.
    error_gain: Floats  # The change in the number of errors that it expects.
    changed_error: Floats  # A pair: the highest log odds of an error at the changed tokens and beside them.
    changed_fit: Floats  # A pair: the worst fit of the changed tokens.

    # What the corpora's counts say.
    ngram_gain: Floats  # The trigram model's log likelihood after the correction, less that before.
    cohesion_gain: Floats  # The same, without the words' frequencies.
    cohesion: Floats  # A pair: how the tokens before them foretell the changed ones, and those the next.
    lowest_chance: Floats  # A pair: of a changed token, after the two before it.
    rarest_token: Floats  # A pair: the lowest log count of a changed token.
    edge_pairs: Floats  # A pair: the log counts of the two tokens at each edge of the change.
    commonest_triple: Floats  # A pair: the highest log count of three.
    behind_rivals: Floats  # The two gains in likelihood, less the best at the site.

    # What the rest of the sentence says. A pair is followed by its difference.
    topic: Floats  # A pair: the mean and the highest likeness to its words, and that to the nearest ones.
    association: Floats  # A pair: how much the corpora have the word beside the nearest ones; beside any.
    clause: Floats  # Whether it has the old letters, the new, を, が and は; its length; a passive verb.
    frame: Floats  # A pair: the log counts of the letters right before that verb; and before its ending too.
    sentence: Floats  # Its tokens before and after; whether it ends with a stop, as notes do not; politely.

    # What the dictionaries say.
    entry_length: Ints  # A pair: in characters, of JMdict's longest word or expression over the change.
    name_length: Ints  # A pair: the same, of JMnedict's names.
    is_same_word: Bools  # Sudachi takes the correction for another spelling of what is written.
    is_same_sound: Bools  # Both are read with the same kana.
    keeps: Bools  # The first changed token stays the same word; part of speech; tag.

    # The edit.
    old_letters: Floats  # How many go, their scripts, and which common letter it is.
    new_letters: Floats  # Likewise, of those that come.
    scripts_beside: Bools  # Of the characters before and after.
    is_doubled: Bools  # What goes stands twice, as in a slip or in するする.
    is_swap: Bools  # The same letters come in another order.
    shared_letters: Ints  # Between those that go and those that come.
    confusions: Ints  # How many authors have made this slip; the reverse one.

    # Its place.
    tags: Bools  # The word classes of the changed tokens, as a pair, and of one on each side.
    is_apart: Bools  # A space or a line break stands before the span; after it.
    is_beside_latin: Bools  # Before; after. It may stand for code that was taken out.
    has_honorific: Bools  # Such as さん, after the span.
    is_broken_off: Bools  # A mark such as … follows, or the span stammers: そ、そんな.

    # The rest of the paragraph. Where the network is lost anyway, its doubts count for less.
    usual_error: Floats  # The mean chance of an error that it gives a token.
    style: Floats  # The shares of rare words, names, particles, casual words, lively marks and Latin words.
    is_bracketed: Bools  # As a title or speech is.

    # Training knows that this comes last.
    term_uses: Floats  # The log of the uses, in the document or the user's corpus, of the name or the term.

    def matrix(self) -> Floats:
        return np.column_stack(self).astype(np.float32)


def features_of(
    contexts: Contexts, sites: Sequence[Site], ngrams: Ngrams, confusions: Confusions, terms: Terms
) -> CorrectionFeatures:
    tokens, said = contexts.tokens, contexts.expectations
    corrections = [each for site in sites for each in site.corrections]
    sizes = np.array([len(site.corrections) for site in sites])
    site_of = np.arange(len(sites)).repeat(sizes)
    first, last = np.array([each.changed(tokens) for each in corrections]).T
    near = np.column_stack([first - 1, first, last, last + 1])

    again = Rereading(contexts, sites, ngrams, _MARGIN)
    read, chances, edits = again.contexts.expectations, again.chances, again.edits
    is_word = again.contexts.tokens.form_ids != BOUNDARY_ID
    versions = (again.written, again.corrected)
    changed = np.stack([each.changed for each in versions], axis=1)
    # A run of tokens is counted at its last, so those that hold a changed token reach further.
    ends = again.contexts.tokens.text_ends[np.stack([each.text for each in versions], axis=1), None]
    pairs, triples = (
        np.dstack([changed, np.minimum(changed[..., -1:] + np.arange(1, size), ends)]) for size in (2, 3)
    )
    beside = np.dstack([pairs, changed[..., :1] - 1])
    changed_error = (
        np.where(is_word, read.error, -np.inf)[beside].max(axis=2).clip(-_LARGEST_ERROR, _LARGEST_ERROR)
    )
    likelihood = (read.fit + read.band * np.log(2) + _LOG_SHARE_OF_BAND_0) * is_word
    gains = np.column_stack([again.gain(likelihood), again.gain(chances.log)])
    cohesion = chances.log - np.log((chances.alone + 1) / ngrams.tokens)
    edges = np.dstack([changed[..., 0], changed[..., 2] + 1]).reshape(len(changed), -1)
    old, new = changed[..., 0].T
    fit_in_place = np.einsum("ij,ij->i", said.expected[first], read.written[new], dtype=np.float64)
    sentences = Sentences(contexts, ngrams, first, last)
    (topic, association), (clause, frame) = sentences.meaning(again), sentences.clause(edits)
    entry_length, name_length = _longest_entries(again, ngrams, versions)
    words, sounds = map(again.totals, _identities(again.contexts))

    least = list(map(_shortest_misspelt, edits))
    is_misspelt = (entry_length[:, 1] >= least) & (entry_length[:, 0] < least)
    before, after = ([tokens.form(each).surface for each in side.tolist()] for side in (first - 1, last + 1))
    style = style_of(contexts, sites)
    return CorrectionFeatures(
        is_from=np.array([[source in each.sources for source in Source] for each in corrections]),
        strength=np.array([[each.sources.get(source, 0) for source in Source] for each in corrections]).clip(
            max=LARGEST_GAIN
        ),
        error=errors_around(contexts, corrections),
        fit=said.fit[near],
        fit_in_place=(fit_in_place - said.fit[first]).round(4) * (first <= last),
        likelihood_gain=gains[:, 0],
        fit_gain=again.gain(read.fit),
        error_gain=again.gain(np.logaddexp(0, read.error) * is_word),
        changed_error=changed_error,
        changed_fit=read.fit[changed].min(axis=2).clip(max=_GOOD_FIT),
        ngram_gain=gains[:, 1],
        cohesion_gain=again.gain(cohesion),
        cohesion=cohesion[edges],
        lowest_chance=chances.log[changed].min(axis=2),
        rarest_token=np.log1p(chances.alone[changed].min(axis=2)),
        edge_pairs=np.log1p(chances.pair[edges]),
        commonest_triple=np.log1p(chances.triple[triples].max(axis=2)),
        behind_rivals=gains - np.maximum.reduceat(gains, sizes.cumsum() - sizes)[site_of],
        topic=topic,
        association=association,
        clause=clause,
        frame=frame,
        sentence=sentences.shape(),
        entry_length=entry_length,
        name_length=name_length,
        is_same_word=words[again.written.text] == words[again.corrected.text],
        is_same_sound=sounds[again.written.text] == sounds[again.corrected.text],
        keeps=np.column_stack(
            [each[old] == each[new] for each in (again.contexts.word, again.contexts.pos, again.contexts.tag)]
        ),
        old_letters=np.array([_letters(edit.old) for edit in edits]),
        new_letters=np.array([_letters(edit.new) for edit in edits]),
        scripts_beside=np.array([_scripts(edit.before[-1:]) + _scripts(edit.after[:1]) for edit in edits]),
        is_doubled=np.array(list(map(_is_doubled, edits))),
        is_swap=np.array([sorted(edit.old) == sorted(edit.new) for edit in edits]),
        shared_letters=np.array([len({*edit.old} & {*edit.new}) for edit in edits]),
        confusions=np.array(
            [[confusions.count(edit.old, edit.new), confusions.count(edit.new, edit.old)] for edit in edits]
        ),
        tags=np.hstack(
            [_tags_at(again.contexts.tokens, changed[..., ::2]), _tags_at(tokens, near[:, ::3, None])]
        ),
        is_apart=np.array(
            [[not adjoins(tokens, each.first - 1), not adjoins(tokens, each.last)] for each in corrections]
        ),
        is_beside_latin=np.array([[text.isascii() for text in side] for side in (before, after)]).T,
        has_honorific=np.array(
            [
                edit.after[:5].startswith(HONORIFICS) or text in HONORIFICS
                for edit, text in zip(edits, after, strict=True)
            ]
        ),
        is_broken_off=np.array(list(map(_is_broken_off, edits))),
        usual_error=style.error[site_of],
        style=style.shares[site_of],
        is_bracketed=style.is_bracketed[site_of],
        term_uses=np.log(list(map(terms.uses, corrections))) * ~is_misspelt,
    )


def errors_around(contexts: Contexts, corrections: Sequence[Correction]) -> Floats:
    """The network's log odds of an error before each span, the highest in it, and after it."""
    first, last = np.array([(each.first, each.last) for each in corrections]).T
    near = np.column_stack([first - 1, first, (first + last) // 2, last, last + 1])
    errors = np.where(
        contexts.tokens.form_ids[near] == BOUNDARY_ID, -np.inf, contexts.expectations.error[near]
    )
    return np.column_stack([errors[:, 0], errors[:, 1:4].max(axis=1), errors[:, 4]]).clip(
        -_LARGEST_ERROR, _LARGEST_ERROR
    )


def _longest_entries(again: Rereading, ngrams: Ngrams, versions: Sequence[Version]) -> tuple[Ints, Ints]:
    """Of JMdict and of JMnedict, among the runs that hold the changed tokens. The last may be inflected."""
    tokens, surfaces = again.contexts.tokens, again.surfaces
    first, _, last = np.concatenate([each.changed for each in versions]).T[..., None]
    lengths, lemmas = (
        np.array([len(form.surface) for form in tokens.forms])[tokens.form_ids],
        lemmas_of(tokens),
    )
    starts = first - np.arange(_LONGEST_ENTRY)
    run, size = Strings(np.zeros(starts.shape, np.uint64), np.ones(starts.shape, np.uint64)), 0
    entries, names = np.zeros((2, *starts.shape), dtype=np.int64)
    is_inside = np.ones(starts.shape, dtype=bool)
    for step in range(_LONGEST_ENTRY):
        end = (starts + step).clip(0, len(tokens) - 1)
        plain, run, size = run.then(lemmas.at(end)), run.then(surfaces.at(end)), size + lengths[end]
        is_entry = ngrams.has(Counted.ENTRY, np.array([plain.key, run.key])).any(axis=0)
        is_inside &= lengths[end] > 0
        holds = is_inside & (end >= last)
        entries = np.maximum(entries, size * (holds & is_entry))
        names = np.maximum(names, size * (holds & ngrams.has(Counted.NAME, run.key)))
    return tuple(each.max(axis=1).clip(max=8).reshape(len(versions), -1).T for each in (entries, names))


def _identities(contexts: Contexts) -> tuple[Keys, Keys]:
    """Keys whose sums are equal for texts that differ only in spelling, and for those that sound the same."""
    tokens = contexts.tokens
    # An inflection is no mere spelling, so there the sound counts too.
    inflects = contexts.has(Trait.VERB | Trait.ADJECTIVE | Trait.HIRAGANA) & ~contexts.has(Trait.NOUN)
    words = mix(contexts.word, contexts.reading * inflects, np.roll(contexts.word, 1), 0)
    sounds = np.array([_sound_key(form.reading) for form in tokens.forms], dtype=np.uint64)
    return words, sounds[tokens.form_ids]


@lru_cache(maxsize=100_000)
def _sound_key(reading: str) -> int:
    """Keys add up to the same, however the tokenizer cuts a reading."""
    return sum(ord(kana) ** 3 for kana in reading)


@lru_cache(maxsize=4096)
def _scripts(text: str) -> tuple[bool, ...]:
    return tuple(bool(script.search(text)) for script in (HIRAGANA, KATAKANA, KANJI))


@lru_cache(maxsize=4096)
def _letters(text: str) -> list[float]:
    return [not text, min(len(text), 3), *_scripts(text), *(text == each for each in _COMMON_LETTERS)]


def _tags_at(tokens: Tokens, positions: Ints) -> Bools:
    """(corrections, spans, tokens) -> for each span, which of the tags some token has."""
    bits = [_tag_bits(tokens.forms[each].tag) for each in tokens.form_ids[positions].ravel().tolist()]
    joined = np.bitwise_or.reduce(np.reshape(bits, positions.shape), axis=2)
    return (joined[..., None] >> np.arange(len(_TAGS)) & 1).reshape(len(positions), -1) > 0


@lru_cache(maxsize=1024)
def _tag_bits(tag: str) -> int:
    return sum((each in tag) << number for number, each in enumerate(_TAGS))


def _shortest_misspelt(edit: Edit) -> int:
    """To be one edit from an entry of JMdict so long is to misspell it, and not to coin a name."""
    return _LONG_COMPOUND if KANJI.search(edit.old) else _LONG_WORD


def _is_doubled(edit: Edit) -> bool:
    return not edit.new and (edit.before.endswith(edit.old) or edit.after.startswith(edit.old))


def _is_broken_off(edit: Edit) -> bool:
    text = edit.before[-1:] + edit.old + edit.after[:3]
    stammers = any(
        one == other and mark == "、" for one, mark, other in zip(text, text[1:], text[2:], strict=False)
    )
    return stammers or not LIVELY_MARKS.isdisjoint(edit.after[:1])
