"""Counts words with their clues."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, find
from ..text.context import Contexts
from .clues import Surroundings, clues_of, count_keys, surroundings_of
from .homophones import Homophones
from .spans import Spans, letters_of, spans_of

# What one document of the corpora adds to a count. Dated and repetitive sources add half as much.
DOCUMENT_WEIGHT = 2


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
