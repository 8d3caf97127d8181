"""One use of a word, reduced to a row of small integers that can be stored and compared."""

import numpy as np

from ..arrays import Floats, Ints, mix
from ..text.context import NOWHERE, Contexts, Trait
from ..text.lexicon import Lexicon
from ..text.neighbours import NEIGHBOURS, PARTNER, WIDTH, neighbours_of

# Whole numbers keep the sums of vectors exact.
NEIGHBOUR_WEIGHTS = np.array([3, 2, 2, 3, 2, 2, 2], dtype=np.float32)

# Columns of a use. Marks are the tokens at these offsets, and then the partner's particle.
_MARK_OFFSETS = np.array([-2, -1, 1, 2, 3])
MARK_VALUES = 1 << 12
ROWS = slice(0, NEIGHBOURS)
MARKS = slice(ROWS.stop, ROWS.stop + len(_MARK_OFFSETS) + 1)
TOPICS = slice(MARKS.stop, MARKS.stop + 2 * WIDTH)
SPELLING = TOPICS.stop
WORD_KINDS = 3
BEFORE, AFTER, CASE = MARKS.start + 1, MARKS.start + 2, MARKS.stop - 1


def describe_uses(contexts: Contexts, positions: Ints) -> Ints:
    """Each use's ROWS of word vectors, MARKS of grammar, TOPICS (thesaurus classes) and SPELLING, as uint16.

    Zero stands for a missing word or class.
    """
    neighbours = neighbours_of(contexts, positions)
    partner = neighbours[:, PARTNER]
    case = np.where(partner == NOWHERE, NOWHERE, np.minimum(partner, positions) + 1)
    marked = np.concatenate([contexts.beside(positions[:, None], _MARK_OFFSETS), case[:, None]], axis=1)
    # Function words count as themselves, and all else as its tag, so that "，" is "、".
    keys = np.where(contexts.has(Trait.TOPICAL | Trait.NUMBER | Trait.SYMBOL), contexts.tag, contexts.word)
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


def kinds_of(contexts: Contexts, positions: Ints) -> Ints:
    """1 for a verb, 2 for an adjective and 0 for any other word."""
    return contexts.has(Trait.VERB)[positions] + 2 * contexts.has(Trait.ADJECTIVE)[positions]
