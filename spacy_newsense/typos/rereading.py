"""Reads each site again, as written and as each correction would leave it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Keys, mix
from ..text.context import Contexts, Trait
from ..text.tokenizer import tokenize
from ..text.tokens import BOUNDARY_ID
from .ngrams import KeyFilter, ngram_keys
from .sites import Site

_LOG_SHARE_OF_BAND_0 = -17.0  # Of the corpora's tokens.
_KINSHIP_SCALE = 10.0  # Brings a cosine to the spread of the other values.
_GOOD_FIT, _TOP_BAND = 12.0, 20


class Readings(NamedTuple):
    """Every field has one value or row a text."""

    totals: Floats  # Over the whole text, so only their differences mean anything. Likelihood comes first.
    at_site: Floats
    band: Floats  # Of the rarest token at the site.
    words: Keys  # Equal for texts that differ only in spelling.
    sounds: Keys  # Equal for texts that are read with the same kana.


def reread(contexts: Contexts, sites: Sequence[Site], seen: KeyFilter) -> tuple[Readings, Readings]:
    """As written and as corrected, both with one row for each correction of each site."""
    parts = [
        (site.before, middle, site.after) for site in sites for middle in (site.written, *site.corrections)
    ]
    again = Contexts(tokenize("".join(each) for each in parts), contexts.lexicon, contexts.network)
    readings = _readings(again, np.array([list(map(len, each[:2])) for each in parts]).cumsum(axis=1), seen)
    sizes = np.array([len(site.corrections) for site in sites])
    firsts = (sizes + 1).cumsum() - sizes - 1
    chosen = firsts.repeat(sizes), np.delete(np.arange(len(parts)), firsts)
    written, corrected = (Readings._make(column[rows] for column in readings) for rows in chosen)
    return written, corrected


def _readings(contexts: Contexts, bounds: Ints, seen: KeyFilter) -> Readings:
    tokens, said = contexts.tokens, contexts.expectations
    firsts = np.append(0, tokens.text_ends[:-1]) + 1
    start, end = bounds[np.minimum(tokens.text_of(np.arange(len(tokens))), len(bounds) - 1)].T
    is_word = tokens.form_ids != BOUNDARY_ID
    ends = tokens.starts + np.array([len(form.surface) for form in tokens.forms])[tokens.form_ids]
    is_near = is_word & (ends >= start) & (tokens.starts <= end)
    follows_near = is_near | np.roll(is_near, 1)
    new_pairs, new_triples = (~seen.has(keys) for keys in ngram_keys(tokens))
    fit, error = said.fit.astype(np.float64), said.error.astype(np.float64)
    is_unknown = contexts.has(Trait.JAPANESE) & (said.band == 0)

    def totals(*columns: Floats | Bools) -> Floats:
        return np.add.reduceat(np.column_stack(columns).astype(np.float64), firsts)

    def highest(*columns: Floats | Ints) -> Floats:
        return np.maximum.reduceat(np.where(is_near[:, None], np.column_stack(columns), -_TOP_BAND), firsts)

    likelihood = (fit + said.band * np.log(2) + _LOG_SHARE_OF_BAND_0) * is_word
    over_all = totals(
        likelihood, fit, np.logaddexp(0, error) * is_word, is_word, is_unknown, new_pairs, new_triples
    )
    rarity = highest(-said.band.astype(np.int64))[:, 0]
    at_site = np.column_stack(
        [
            highest(error, -np.minimum(fit, _GOOD_FIT)),
            rarity,
            totals(is_near, is_unknown & is_near, contexts.has(Trait.NAME) & is_near),
            _kinship(contexts, is_near, firsts),
            totals(new_pairs & is_near, new_triples & follows_near, likelihood * is_near),
        ]
    )
    # An inflection is no mere spelling, so there the sound counts too.
    inflects = contexts.has(Trait.VERB | Trait.ADJECTIVE | Trait.HIRAGANA)
    order = (
        np.arange(len(tokens)) - firsts[np.minimum(tokens.text_of(np.arange(len(tokens))), len(firsts) - 1)]
    )
    is_noun = contexts.has(Trait.NOUN)
    words = mix(contexts.word, contexts.reading * (inflects & ~is_noun), order * is_word, 0)
    sounds = np.array([_sound_key(form.reading) for form in tokens.forms], dtype=np.uint64)[tokens.form_ids]
    return Readings(
        over_all, at_site, -rarity, np.add.reduceat(words, firsts), np.add.reduceat(sounds, firsts)
    )


@lru_cache(maxsize=100_000)
def _sound_key(reading: str) -> int:
    """Keys add up to the same, however the tokenizer cuts a reading."""
    return sum(ord(kana) ** 3 for kana in reading)


def _kinship(contexts: Contexts, is_near: Bools, firsts: Ints) -> Floats:
    """How close in meaning each site's words are to the rest of its text, however rare they are."""
    topical = np.flatnonzero(contexts.has(Trait.TOPICAL) & (contexts.row > 0))
    vectors = contexts.lexicon.vectors.table[contexts.row[topical]].astype(np.int32)
    # Two sums a text: of the words away from its site, and of those at it.
    sums = np.zeros((2 * len(firsts), vectors.shape[1]), dtype=np.int32)
    slots = 2 * (firsts.searchsorted(topical, "right") - 1) + is_near[topical]
    order = np.argsort(slots, kind="stable")
    filled, starts = np.unique(slots[order], return_index=True)
    sums[filled] = np.add.reduceat(vectors[order], starts) if len(topical) else 0
    away, near = sums[::2].astype(np.float64), sums[1::2].astype(np.float64)
    lengths = np.sqrt((away * away).sum(axis=1) * (near * near).sum(axis=1))
    return _KINSHIP_SCALE * ((away * near).sum(axis=1) / np.maximum(lengths, 1))[:, None]
