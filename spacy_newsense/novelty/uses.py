"""One use of a word, reduced to a row of small integers that can be stored and compared."""

import numpy as np

from ..arrays import Floats, Ints, keys_of, mix
from ..text.context import NOWHERE, Contexts, Trait
from ..text.lexicon import Lexicon

WIDTH = 3
# Columns of the context words: three leftwards, three rightwards, and the partner.
LEFT, RIGHT, PARTNER = 0, WIDTH, 2 * WIDTH
NEIGHBOURS = PARTNER + 1
# Whole numbers keep the sums of vectors exact.
NEIGHBOUR_WEIGHTS = np.array([3, 2, 2, 3, 2, 2, 2], dtype=np.float32)

# Columns of a use. Marks are the tokens at these offsets, and then the partner's particle.
_MARK_OFFSETS = np.array([-2, -1, 1, 2, 3])
MARK_VALUES = 1 << 12
ROWS = slice(0, NEIGHBOURS)
MARKS = slice(ROWS.stop, ROWS.stop + len(_MARK_OFFSETS) + 1)
TOPICS = slice(MARKS.stop, MARKS.stop + 2 * WIDTH)
SPELLING = TOPICS.stop
BEFORE, AFTER, CASE = MARKS.start + 1, MARKS.start + 2, MARKS.stop - 1

_CASE_PARTICLES = keys_of(["を", "が", "に"])
_PARTNER_REACH = 8
_PREDICATE = Trait.VERB | Trait.ADJECTIVE


def neighbours_of(contexts: Contexts, positions: Ints) -> Ints:
    """The positions of each use's context words, or NOWHERE. Shape (n,) -> (n, NEIGHBOURS).

    The partner stands in for a parse: a noun's is the next predicate, and a predicate's is the nearest
    noun before it that is marked with を, が or に.
    """
    known = contexts.has(Trait.TOPICAL) & (contexts.row > 0)
    before_case, verbal_noun = np.zeros((2, len(known)), dtype=bool)
    before_case[:-1] = (contexts.surface[1:] == _CASE_PARTICLES[:, None]).any(axis=0)
    verbal_noun[:-1] = contexts.has(Trait.NOUN)[:-1] & contexts.has(Trait.VERB)[1:]
    predicates = known & (verbal_noun | contexts.has(_PREDICATE))
    partner = np.where(
        (contexts.has(Trait.NOUN) & ~verbal_noun)[positions],
        contexts.around(positions, predicates, 1)[:, 1],
        contexts.around(positions, known & before_case, 1)[:, 0],
    )
    partner[np.abs(partner - positions) > _PARTNER_REACH] = NOWHERE
    return np.concatenate([contexts.around(positions, known, WIDTH), partner[:, None]], axis=1)


def describe_uses(contexts: Contexts, positions: Ints) -> Ints:
    """Each use's ROWS of word vectors, MARKS of grammar, TOPICS (thesaurus classes) and SPELLING, as uint16.

    Zero stands for a missing word or class.
    """
    neighbours = neighbours_of(contexts, positions)
    partner = neighbours[:, PARTNER]
    case = np.where(partner == NOWHERE, NOWHERE, np.minimum(partner, positions) + 1)
    marked = np.concatenate([contexts.beside(positions[:, None], _MARK_OFFSETS), case[:, None]], axis=1)
    # Function words count as themselves, and other words as their tags.
    keys = np.where(contexts.has(Trait.TOPICAL | Trait.NUMBER), contexts.tag, contexts.word)
    columns = [
        contexts.row[neighbours],
        keys[marked] % np.uint64(MARK_VALUES - 1) + np.uint64(1),
        contexts.topic_class[neighbours[:, :PARTNER]],
        mix(contexts.lemma[positions], contexts.tag[positions])[:, None] >> np.uint64(48) | np.uint64(1),
    ]
    return np.concatenate(columns, axis=1, dtype=np.uint16, casting="unsafe")


def context_vectors(lexicon: Lexicon, rows: Ints) -> Floats:
    """The direction of each use's context, or zero. Shape (n, NEIGHBOURS) -> (n, dimensions)."""
    sums = NEIGHBOUR_WEIGHTS @ lexicon.vectors.matrix[rows]
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1)
