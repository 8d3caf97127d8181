"""Learns how ordinary prose uses its words, from a sample of their uses and the sense of each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from spacy_newsense.arrays import Floats, Ints, expand_ranges
from spacy_newsense.counts import CountTable, Tally
from spacy_newsense.novelty import lof
from spacy_newsense.novelty.encoder import Views
from spacy_newsense.novelty.generative import (
    FEATURES,
    FIRST_SPELLING,
    PARTNER_FEATURES,
    RARE_SPELLING,
    GenerativeModel,
    features_of,
    is_present,
    pair_keys,
)
from spacy_newsense.novelty.known import KnownUses
from spacy_newsense.novelty.uses import AFTER, BEFORE, CASE, MARKS, SPELLING
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.neighbours import LEFT, RIGHT

from .samples import COMPOUND, Sample, places_within, starts_of

_USES_AT_ONCE = 50_000
_ANYWHERE = 64
_FEWEST_KEPT = 6
# A count is stored if chance explains it so many nats worse than the count itself does.
_LEAST_SURPRISE = 11.0
_LEAST_PARTNER_SURPRISE = 5.5


def learn_known_uses(lexicon: Lexicon, views: Views, sample: Sample, senses: Ints) -> KnownUses:
    """`senses` numbers the senses of each word's uses, from 0 and without gaps."""
    starts = starts_of(sample.words)
    sizes = np.diff(starts)
    # A frequent word has more ways to be used. A long compound has few, and seldom gains a sense.
    kept_sizes = np.clip(1.3 * np.sqrt(sizes), _FEWEST_KEPT, lof.MOST_KEPT).astype(int)
    kept_sizes[np.minimum.reduceat(sample.kinds, starts[:-1]) == COMPOUND] = _FEWEST_KEPT
    spread = np.linspace(0, len(sample.uses) - 1, _ANYWHERE).astype(int)
    background = _background(lexicon, sample.uses)
    anywhere = sample.uses[spread, : MARKS.stop]
    return _known_uses(lexicon, views, sample, senses, np.minimum(kept_sizes, sizes), background, anywhere)


def known_uses_beside(
    general: KnownUses, lexicon: Lexicon, views: Views, sample: Sample, senses: Ints
) -> KnownUses:
    """For a sample of too few words to show what is usual beside any word. That comes from `general`."""
    kept_sizes = np.minimum(np.diff(starts_of(sample.words)), lof.MOST_KEPT)
    return _known_uses(lexicon, views, sample, senses, kept_sizes, general.generative, general.anywhere)


def whole_words(starts: Ints) -> Iterator[slice]:
    """Cuts a sample's uses into parts of a handy size, between words."""
    cuts = starts[starts.searchsorted(np.arange(0, starts[-1], _USES_AT_ONCE))]
    return (slice(start, end) for start, end in pairwise(np.unique([*cuts, starts[-1]]).tolist()))


def _known_uses(
    lexicon: Lexicon,
    views: Views,
    sample: Sample,
    senses: Ints,
    kept_sizes: Ints,
    background: GenerativeModel,
    anywhere: Ints,
) -> KnownUses:
    starts = starts_of(sample.words)
    words, places = sample.words[starts[:-1]], np.arange(len(starts) - 1).repeat(np.diff(starts))
    sense_starts = np.append(0, (np.maximum.reduceat(senses, starts[:-1]) + 1).cumsum())
    senses = sense_starts[places] + senses
    sizes = np.bincount(senses)
    pairs, kept = [], []
    for part in whole_words(starts):
        pairs.append(_telling_pairs(lexicon, sample.uses[part], senses[part], background.rate_of))
        kept.append(_kept(sample.uses[part], places[part], senses[part], sizes, kept_sizes))
    columns, kept_starts = np.concatenate(kept), np.append(0, kept_sizes.cumsum())
    generative = replace(
        background,
        starts=sense_starts.astype(np.int32),
        sizes=sizes.astype(np.uint16),
        pairs=CountTable.pack(Tally.merge(pairs), load=2.4),
        spelling_logs=_spelling_logs(places, sample.uses[:, SPELLING]),
    )
    return KnownUses(
        words=words,
        frequencies=sample.frequencies.lookup(words).astype(np.int32),
        total=int(sample.frequencies.counts.sum()),
        generative=generative,
        starts=kept_starts.astype(np.int32),
        columns=np.ascontiguousarray(columns.T),
        densities=np.hstack([lof.densities(views.of(columns[a:b])) for a, b in pairwise(kept_starts)]),
        anywhere=anywhere,
    )


def _kept(uses: Ints, places: Ints, senses: Ints, sizes: Ints, kept_sizes: Ints) -> Ints:
    """Each sense by the root of its size, so that a minor one has neighbours too."""
    by_sense = senses.argsort(kind="stable")
    turns = np.empty(len(senses))
    turns[by_sense] = places_within(senses[by_sense]) / np.sqrt(sizes[senses[by_sense]])
    chosen = np.lexsort([turns, places])[places_within(places) < kept_sizes[places]]
    kept = uses[chosen, : MARKS.stop]
    # Sorted within each word, which compresses better.
    return kept[np.lexsort([*kept.T[[LEFT, RIGHT, CASE, BEFORE, AFTER + 1, AFTER]], places[chosen]])]


def _spelling_logs(places: Ints, spellings: Ints) -> Floats:
    pairs, counts = np.unique(places << 16 | spellings, return_counts=True)
    shares = counts / np.bincount(places)[pairs >> 16]
    return np.bincount(pairs >> 16, shares * np.log(np.maximum(shares, RARE_SPELLING))).astype(np.float16)


def _background(lexicon: Lexicon, uses: Ints) -> GenerativeModel:
    """The rates of the features, with no words yet."""
    counts = np.zeros(FEATURES, dtype=np.int64)
    for part in np.split(uses, np.arange(_USES_AT_ONCE, len(uses), _USES_AT_ONCE)):
        features = features_of(lexicon, part)
        counts += np.bincount(features[is_present(features)], minlength=FEATURES)
    features, nothing = np.flatnonzero(counts[:FIRST_SPELLING]), np.zeros(0, dtype=np.int32)
    rates = (counts[features] / len(uses)).astype(np.float16)
    pairs = CountTable.pack(Tally.merge([]))
    return GenerativeModel(nothing, nothing, pairs, features.astype(np.int32), rates, np.zeros(0))


def _telling_pairs(lexicon: Lexicon, uses: Ints, senses: Ints, rates: Floats) -> Tally:
    """The counts that are far above chance or far below it, each plus one."""
    first = senses.min()
    sizes, features = np.bincount(senses - first), features_of(lexicon, uses)
    seen = ((senses - first)[:, None] * FEATURES + features)[is_present(features)]
    # A feature that is so likely tells by its absence too.
    likely = np.flatnonzero(rates * sizes.max() > _LEAST_PARTNER_SURPRISE)
    likely = likely[np.argsort(-rates[likely], kind="stable")]
    ends = (-rates[likely]).searchsorted(-_LEAST_PARTNER_SURPRISE / sizes)
    owners, ranks = expand_ranges(np.zeros_like(ends), ends)
    # The lowest bit tells a pair that was seen from one that is only listed.
    pairs = np.sort(np.concatenate([2 * seen + 1, 2 * (owners * FEATURES + likely[ranks])]))
    firsts = starts_of(pairs >> 1)[:-1]
    counts = np.add.reduceat(pairs & 1, firsts)
    owners, features = np.divmod(pairs[firsts] >> 1, FEATURES)
    expected = sizes[owners] * rates[features] + 1e-6
    surprise = counts * np.log(np.maximum(counts, 1) / expected) - counts + expected
    is_partner = (features >= PARTNER_FEATURES.start) & (features < PARTNER_FEATURES.stop)
    telling = (surprise > np.where(is_partner, _LEAST_PARTNER_SURPRISE, _LEAST_SURPRISE)) & (
        (counts > 2 - is_partner) | (counts < expected)
    )
    telling = np.where(features >= FIRST_SPELLING, counts > RARE_SPELLING * sizes[owners], telling)
    return Tally.of(pair_keys(owners[telling] + first, features[telling]), counts[telling] + 1)
