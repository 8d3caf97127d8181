"""Learns how a corpus uses its words, from a sample of their uses."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints
from ..counts import CountTable, Tally
from ..text.context import Contexts
from ..text.lexicon import Lexicon
from . import lof
from .encoder import Views
from .generative import (
    FEATURES,
    FIRST_SPELLING,
    RARE_SPELLING,
    GenerativeModel,
    features_of,
    is_present,
    pair_keys,
)
from .known import KnownUses
from .samples import Sample, places_within
from .score import NoveltyModel, Reference
from .set_phrases import trust
from .uses import AFTER, BEFORE, CASE, LEFT, MARKS, RIGHT, SPELLING, describe_uses

_LEAST_DOMAIN_USES = 5
_HALF_OWN_BACKGROUND = 100_000  # With so many uses, a domain's background is half its own.
_USES_AT_ONCE = 100_000
_ANYWHERE = 100
_LEAST_SURPRISE = 16.0
_LIKELY = 5.0


def learn_known_uses(lexicon: Lexicon, views: Views, sample: Sample, *, least_uses: int) -> KnownUses:
    """Words with fewer than `least_uses` different uses stay unknown."""
    background, frequent = _background(lexicon, sample.uses), sample.frequent(least_uses)
    return _known_uses(lexicon, views, frequent, background, _any_uses(sample), fewest_kept=least_uses)


def known_uses_beside(novelty: NoveltyModel, lexicon: Lexicon, sample: Sample) -> KnownUses:
    """For a sample of too few words to show what is usual beside any word. That comes from `novelty`."""
    views = novelty.views(lexicon)
    return _known_uses(
        lexicon, views, sample, novelty.known.generative, novelty.known.anywhere, lof.MOST_KNOWN
    )


def log_odds_given(novelty: NoveltyModel, contexts: Contexts, known: Ints, test: Ints) -> Floats:
    """The log_odds of some uses of one word, if the uses at `known` were all that the model had seen of it."""
    lexicon, words = contexts.lexicon, np.full(len(known), contexts.word[known[0]])
    sample = Sample(words, np.arange(len(known)), describe_uses(contexts, known), Tally.of(words))
    alone = Reference(known_uses_beside(novelty, lexicon, sample), novelty.views(lexicon), lexicon)
    evidence = alone.of(np.zeros_like(test), describe_uses(contexts, test))
    return novelty.weigh(evidence, lambda odd: trust(contexts, test[odd], novelty.idioms)).log_odds


def _known_uses(
    lexicon: Lexicon,
    views: Views,
    sample: Sample,
    background: GenerativeModel,
    anywhere: Ints,
    fewest_kept: int,
) -> KnownUses:
    words, firsts, sizes = np.unique(sample.words, return_index=True, return_counts=True)
    # A frequent word has more senses and more ways to use each.
    kept_sizes = np.minimum(np.clip(2.7 * np.sqrt(sizes), fewest_kept, lof.MOST_KNOWN).astype(int), sizes)
    kept = sample.uses[places_within(sample.words) < np.repeat(kept_sizes, sizes), : MARKS.stop]
    # Sorted within each word, which compresses better.
    kept = kept[
        np.lexsort([*kept.T[[LEFT, RIGHT, CASE, BEFORE, AFTER + 1, AFTER]], np.repeat(words, kept_sizes)])
    ]
    starts = np.concatenate([[0], np.cumsum(kept_sizes)])
    # Whole words at a time, so that each pair's count is complete before it is judged.
    cuts = np.unique(firsts[firsts.searchsorted(np.arange(0, len(sample.words), _USES_AT_ONCE), "right") - 1])
    parts = np.split(np.arange(len(sample.words)), cuts[1:])
    pairs = Tally.merge(_telling_pairs(lexicon, sample.select(part), background) for part in parts)
    return KnownUses(
        words=words,
        frequencies=sample.frequencies.lookup(words).astype(np.int32),
        total=int(sample.frequencies.counts.sum()),
        sizes=sizes.astype(np.int32),
        generative=replace(background, pairs=CountTable.pack(pairs)),
        starts=starts.astype(np.int32),
        columns=np.ascontiguousarray(kept.T),
        spelling_logs=_spelling_logs(sample),
        anywhere=anywhere,
    )


def _spelling_logs(sample: Sample) -> Floats:
    _, places, sizes = np.unique(sample.words, return_inverse=True, return_counts=True)
    pairs, counts = np.unique(places << 16 | sample.uses[:, SPELLING], return_counts=True)
    shares = counts / sizes[pairs >> 16]
    return np.bincount(pairs >> 16, shares * np.log(np.maximum(shares, RARE_SPELLING))).astype(np.float16)


def _any_uses(sample: Sample) -> Ints:
    return sample.uses[np.linspace(0, len(sample.uses) - 1, _ANYWHERE).astype(int), : MARKS.stop]


def _background(lexicon: Lexicon, uses: Ints) -> GenerativeModel:
    """The rates of the features, with no pairs yet."""
    parts = np.split(uses, np.arange(_USES_AT_ONCE, len(uses), _USES_AT_ONCE))
    counts = np.sum(
        [np.bincount(features_of(lexicon, part).ravel(), minlength=FEATURES) for part in parts], axis=0
    )
    features = np.flatnonzero(counts[:FIRST_SPELLING])
    rates = (counts[features] / len(uses)).astype(np.float16)
    return GenerativeModel(CountTable.pack(Tally.merge([])), features.astype(np.int32), rates)


def _telling_pairs(lexicon: Lexicon, sample: Sample, background: GenerativeModel) -> Tally:
    """Counts that say something: far above chance, or so likely that their absence would be evidence."""
    words, places, sizes = np.unique(sample.words, return_inverse=True, return_counts=True)
    features = features_of(lexicon, sample.uses)
    pairs, counts = np.unique(
        (places[:, None] * FEATURES + features)[is_present(features)], return_counts=True
    )
    places, features = np.divmod(pairs, FEATURES)
    expected = sizes[places] * background.rate_of[features] + 1e-6
    telling = (counts * np.log(counts / expected) > _LEAST_SURPRISE) & (counts > 2) | (expected > _LIKELY)
    telling = np.where(features >= FIRST_SPELLING, counts > RARE_SPELLING * sizes[places], telling)
    return Tally.of(np.repeat(pair_keys(words[places[telling]], features[telling]), counts[telling]))
