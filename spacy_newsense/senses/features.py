"""What the sense classifier sees of a use: hashed patterns of its neighbours, and their word vectors."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Keys, key_of, keys_of, mix
from ..text.context import NOWHERE, Contexts, Trait
from ..text.network import Expectations
from .topics import TopicReader

FEATURE_BITS = 24
_NUMBER = np.uint64(key_of("0"))
_NEGATIONS = keys_of(["ない", "無い", "ず"])
_WIDTH = 4
_NEAR = np.array([0, -1, 1, -2, 2, -3, 3])

# Columns of `neighbours`. A number is a distance in tokens; L and R count content words leftwards and
# rightwards. With no parser, the tokens after L1, L2 and R1 stand in for their case. Then come the
# sentence's last token, and its next negation, on which adverbs such as まだ and なかなか turn.
PLACES = "0 -1 +1 -2 +2 -3 +3 L1 L2 L3 L4 R1 R2 R3 R4 L1+ L2+ R1+ end not".split()
CONTENT = slice(PLACES.index("L1"), PLACES.index("L1+"))
_FACTS = ("word", "surface", "lemma", "tag", "reading", "fine", "coarse", "class", "present")
_CONTENT_PLACES = PLACES[CONTENT]

# Each pattern joins two facts. Patterns with the same name share their weights, as a bag of words does.
_PATTERNS = [
    *[(pattern, pattern) for pattern in (
        "tag:0 tag:0", "surface:0 surface:0", "surface:0 surface:+1", "surface:0 surface:-1",
        "surface:-1 surface:-1", "surface:+1 surface:+1", "word:+1 word:+1", "word:-2 word:-2",
        "word:+2 word:+2", "tag:-1 tag:-1", "tag:+1 tag:+1", "tag:-1 tag:+1", "surface:-1 surface:+1",
        "word:-2 surface:-1", "tag:-2 surface:-1", "fine:-2 surface:-1", "coarse:-2 surface:-1",
        "word:+1 word:+2", "word:+1 tag:+2", "word:-3 word:-2", "word:+2 word:+3", "word:+3 word:+3",
        "word:L1 word:L1", "fine:L1 fine:L1", "tag:L1 word:L1+",
        "word:R1 word:R1", "fine:R1 fine:R1", "word:+1 word:R1", "tag:R1 word:R1+",
        "word:end word:end", "present:not present:not", "lemma:0 lemma:0", "lemma:0 tag:0",
        "reading:0 lemma:0",
    )],
    *[("argument", f"word:{place} word:{place}+") for place in ("L1", "L2")],
    *[("argument class", f"coarse:{place} word:{place}+") for place in ("L1", "L2")],
    *[("case", f"word:{place}+ word:{place}+") for place in ("L1", "L2")],
    *[("bag", f"word:{place} word:{place}") for place in _CONTENT_PLACES],
    *[("thesaurus", f"class:{place} class:{place}") for place in ("L1", "L2", "R1", "R2")],
]  # fmt: skip
_NAMES = np.array([key_of(name) for name, _ in _PATTERNS], dtype=np.uint64)
# The patterns that can speak for a trait of any word's sense, as を does for a transitive one.
_GRAMMAR = (
    "tag:0 tag:0", "tag:-1 tag:-1", "tag:+1 tag:+1", "surface:-1 surface:-1", "word:+1 word:+1",
    "word:+1 tag:+2", "tag:-2 surface:-1", "present:not present:not", "case",
)  # fmt: skip
GRAMMAR_PATTERNS = np.array([column for column, (name, _) in enumerate(_PATTERNS) if name in _GRAMMAR])
_FIRST, _SECOND = np.array(
    [
        [
            _FACTS.index(fact) * len(PLACES) + PLACES.index(place)
            for fact, place in (half.split(":") for half in pattern.split())
        ]
        for _, pattern in _PATTERNS
    ]
).T
# Three vectors of the neighbours, as whole-number sums of L1 to L4 and R1 to R4.
_BLENDS = np.array(
    [[3, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 3, 0, 0, 0], [3, 3, 2, 1, 3, 3, 2, 1]], dtype=np.float32
)
_BLEND_DIMENSIONS = 64  # The word vectors' leading principal components do as well as all of them.
_TOPIC_WEIGHT, _STATE_WEIGHT, _EXPECTED_WEIGHT = 4, 30, 40
VECTOR_SCALE = 360  # About the length of one of them.


class Surroundings(NamedTuple):
    """Of some uses. The vectors hold whole numbers."""

    patterns: Keys  # (n, patterns)
    views: Floats  # (n, 3, dimensions) As `TopicReader.read` gives them.
    blends: Floats  # (n, width) The vectors of the neighbours and the topic, side by side.

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, reader: TopicReader) -> "Surroundings":
        places = neighbours(contexts, positions)
        views = reader.read(contexts, positions)
        words = contexts.lexicon.vectors.matrix[contexts.row[places[:, CONTENT]], :_BLEND_DIMENSIONS]
        blends = np.concatenate([_BLENDS @ words, _TOPIC_WEIGHT * views[:, 2:, :_BLEND_DIMENSIONS]], axis=1)
        return cls(pattern_keys(contexts, places), views, np.hstack(list(blends.swapaxes(0, 1))))

    def vectors(self, read: Expectations, positions: Ints) -> Floats:
        """What a word's own weights see: the blends, and what the network makes of each use."""
        state, expected = read.state[positions] * _STATE_WEIGHT, read.expected[positions] * _EXPECTED_WEIGHT
        return np.rint(np.hstack([self.blends, state, expected]), dtype=np.float32)


def neighbours(contexts: Contexts, positions: Ints) -> Ints:
    """The position of each of PLACES, or NOWHERE outside the sentence. Shape (n,) -> (n, places)."""
    sentences = contexts.sentence[positions]
    content = contexts.around(positions, contexts.has(Trait.CONTENT | Trait.NUMBER), _WIDTH)
    cased = content[:, [0, 1, _WIDTH]]
    last = contexts.sentence.searchsorted(sentences, side="right") - 2
    negations = np.append((contexts.word[:, None] == _NEGATIONS).any(axis=1).nonzero()[0], NOWHERE)
    negation = negations[negations[:-1].searchsorted(positions, side="right")]
    places = np.column_stack(
        [positions[:, None] + _NEAR, content, cased + (cased != NOWHERE), last, negation]
    )
    places = np.minimum(np.maximum(places, 0), len(contexts.tokens) - 1)
    return np.where(contexts.sentence[places] == sentences[:, None], places, NOWHERE)


def pattern_keys(contexts: Contexts, places: Ints) -> Keys:
    """Shape (n, places) -> (n, patterns), each below 2 ** FEATURE_BITS."""
    numbers = (contexts.traits[places] & Trait.NUMBER.value) != 0
    rows = contexts.row[places]
    vectors = contexts.lexicon.vectors
    facts = np.concatenate(
        [
            np.where(numbers, _NUMBER, contexts.word[places]),
            np.where(numbers, _NUMBER, contexts.surface[places]),
            contexts.lemma[places],
            contexts.tag[places],
            contexts.reading[places],
            vectors.fine_classes[rows],
            vectors.coarse_classes[rows],
            contexts.topic_class[places],
            places != NOWHERE,
        ],
        axis=1,
        dtype=np.uint64,
        casting="unsafe",
    )
    return mix(facts[:, _FIRST], _NAMES, facts[:, _SECOND]) >> np.uint64(64 - FEATURE_BITS)
