"""Counts words with their clues, for the bundled typo model and for a user's domain."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, find
from ..counts import Tally
from ..text.context import Contexts
from .clues import Surroundings, clues_of, count_keys, surroundings_of
from .homophones import Homophones
from .judge import TypoModel
from .spans import Spans, letters_of, spans_of

# What one document of the corpora adds to a count. Dated and repetitive sources add half as much.
DOCUMENT_WEIGHT = 2
# A spelling must stand with a clue in this many of a user's paragraphs, or their slips would be learnt.
LEAST_PARAGRAPHS = 2
# A user's paragraph says more about their text than a document of the corpora does.
_PARAGRAPH_WEIGHT = 8 * DOCUMENT_WEIGHT

_GROUP_BITS = np.uint64(20)  # A Tally ignores as many low bits of a key.


class Sightings(NamedTuple):
    """The spans that have a rival or can be one."""

    spans: Spans
    around: Surroundings
    word: Ints  # (spans,) The index in `Homophones.words`, or -1.
    has_rival: Bools  # (spans,)
    keys: Keys  # (spans, clues) 0 where a clue is missing.


def sightings_of(homophones: Homophones, contexts: Contexts) -> Sightings:
    letters = letters_of(contexts.tokens.forms)
    spans = spans_of(contexts, letters)
    word = find(homophones.words, spans.word)
    has_rival = np.bincount(homophones.match(spans).span, minlength=len(word)) > 0
    matters = has_rival | (word >= 0)
    spans = spans.take(matters)
    around = surroundings_of(contexts, spans)
    clues = clues_of(contexts, letters, around)
    return Sightings(
        spans,
        around,
        word[matters],
        has_rival[matters],
        count_keys(spans.word, spans.surface, clues) * (clues != 0),
    )


def tally_once(keys: Keys, groups: Ints, weight: int = 1) -> Tally:
    """Counts a key once in each group of rows, since a writer repeats both phrases and mistakes."""
    high = keys >> _GROUP_BITS << _GROUP_BITS
    marked = np.sort((high | groups.astype(np.uint64)[:, None] % (1 << _GROUP_BITS))[keys != 0])
    is_new = np.ones(len(marked), dtype=bool)
    is_new[1:] = marked[1:] != marked[:-1]
    return Tally.of(marked[is_new], weight)


def count_typo_evidence(typos: TypoModel, contexts: Contexts) -> Tally:
    """What some paragraphs add to the model. Merge a corpus's tallies, and keep the `telling_spellings`."""
    seen = sightings_of(typos.evidence.homophones, contexts)
    return tally_once(seen.keys, contexts.tokens.text_of(seen.spans.first), _PARAGRAPH_WEIGHT)


def telling_spellings(tally: Tally) -> Tally:
    return tally.at_least(LEAST_PARAGRAPHS * _PARAGRAPH_WEIGHT)
