"""What stands around a span, as keys of counts and as the input of the fit network."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, mix
from ..text.context import NOWHERE, Contexts, Trait
from .spans import CHARACTER_BITS, Letters, Spans

# What follows a word depends on its inflection, so those clues are counted with the surface.
WORD_CLUES = (
    "word", "left 1", "left 2", "left 3", "previous word", "next word", "left phrase", "right phrase",
    "nearby", "nearby", "nearby", "nearby",
)  # fmt: skip
SURFACE_CLUES = ("surface", "right 1", "right 2", "right 3", "both 1", "both 2", "tags")
CLUES = WORD_CLUES + SURFACE_CLUES
TOPIC_WIDTH = 4

_SALTS = np.array([CLUES.index(name) + 1 for name in CLUES], dtype=np.uint64)
_UNIT = np.array([0] * len(WORD_CLUES) + [1] * len(SURFACE_CLUES))
_NEARBY = np.flatnonzero(np.array(CLUES) == "nearby")
_NEAREST_TOPICS = [0, 1, TOPIC_WIDTH, TOPIC_WIDTH + 1]
_STEPS = np.arange(1, 4)
_MASKS = np.array([(1 << CHARACTER_BITS * size) - 1 for size in _STEPS.tolist()], dtype=np.uint64)


class Surroundings(NamedTuple):
    """Positions in the span's sentence, nearest first, or NOWHERE."""

    left: Ints  # (spans, 3)
    right: Ints  # (spans, 3)
    topics: Ints  # (spans, 2 * TOPIC_WIDTH) Japanese content words: those to the left, then to the right.

    def take(self, chosen: Ints | Bools | slice) -> "Surroundings":
        return Surroundings._make(column[chosen] for column in self)


def surroundings_of(contexts: Contexts, spans: Spans) -> Surroundings:
    size = len(spans.first)
    ends = np.concatenate([spans.first, spans.last])
    topics = contexts.around(ends, contexts.has(Trait.TOPICAL) & contexts.has(Trait.JAPANESE), TOPIC_WIDTH)
    near = np.concatenate([spans.first[:, None] - _STEPS, spans.last[:, None] + _STEPS])
    near = np.minimum(np.maximum(near, 0), len(contexts.tokens) - 1)
    near = np.where(contexts.sentence[near] == contexts.sentence[ends][:, None], near, NOWHERE)
    return Surroundings(
        near[:size], near[size:], np.hstack([topics[:size, :TOPIC_WIDTH], topics[size:, TOPIC_WIDTH:]])
    )


def clues_of(contexts: Contexts, letters: Letters, around: Surroundings) -> Keys:
    """One key for each of CLUES, or 0 where the sentence lacks it. Shape (spans, clues)."""
    ids = contexts.tokens.form_ids
    left = _characters(letters.tail, letters.length, ids[around.left])
    right = _characters(letters.head, letters.length, ids[around.right])
    beside = np.concatenate([around.left[:, :1], around.right[:, :1]], axis=1)
    tags = contexts.tag[beside]
    words = np.where(contexts.traits[beside] & Trait.JAPANESE.value, contexts.word[beside], tags)
    nearby = contexts.word[around.topics[:, _NEAREST_TOPICS]]
    # A phrase is the nearest content word, and the token that ties the span to it: 天ぷら + を.
    phrases = mix(nearby[:, ::2], contexts.surface[beside])
    nothing = np.zeros((len(tags), 1), dtype=np.uint64)
    both = mix(left[:, :2], right[:, :2])
    columns = [nothing, left, words, phrases, nearby, nothing, right, both, mix(tags[:, :1], tags[:, 1:])]
    clues = mix(np.concatenate(columns, axis=1), _SALTS, 0)
    clues[:, _NEARBY] *= nearby != 0
    return clues


def _characters(packed: Keys, lengths: Keys, ids: Ints) -> Keys:
    """The nearest one, two and three characters, wherever the tokens happen to split them."""
    sizes = lengths[ids]
    shifts = (sizes.cumsum(axis=1) - sizes) * np.uint64(CHARACTER_BITS)
    return np.bitwise_or.reduce(packed[ids] << shifts, axis=1)[:, None] & _MASKS


def count_keys(word: Keys, surface: Keys, clues: Keys) -> Keys:
    """The keys under which spellings are counted with their clues. Shape (n, clues)."""
    return mix(np.array([word, surface]).T, 0).take(_UNIT, axis=1) ^ clues
