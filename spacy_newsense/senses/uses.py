"""The one description of a use, which senses, new senses, discovery and teaching all read."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ints, Keys
from ..text.context import NOWHERE, Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH, Lexicon
from ..text.neighbours import NEIGHBOURS, PARTNER, WIDTH, neighbours_of
from ..text.network import in_steps
from ..text.tokens import BOUNDARY_ID

# The columns of `Uses.features`, with the papers' names for them.
WORDS = slice(0, NEIGHBOURS)  # e6: the content words around, as rows of the word vectors.
CLASSES = slice(WORDS.stop, WORDS.stop + 2 * WIDTH)  # e7 and e8: their classes in the fused thesaurus.
GRAMMAR = slice(CLASSES.stop, CLASSES.stop + 6)  # e2 to e5: five tokens nearby, and the partner's particle.
TAG = GRAMMAR.stop  # e1
SURFACE = TAG + 1  # e0
COLUMNS = SURFACE + 1

# Each kind of feature has its own range of 16-bit numbers, and 0 stands for none.
_VALUES = 4096
FIRST_CLASS = 6 * _VALUES
_FIRST_OF_COLUMNS = FIRST_CLASS + _VALUES * np.arange(1, 1 + COLUMNS - GRAMMAR.start)
FIRST_SURFACE = int(_FIRST_OF_COLUMNS[-1])
FEATURES = FIRST_SURFACE + _VALUES

TOPIC_DIMENSIONS = 96  # The word vectors' leading principal components do as well as all of them.
_TOPIC_REACH = 60  # Tokens.
_COMMONEST_BAND, _HEAVIEST = 17, 8


class Uses(NamedTuple):
    """One row a use."""

    features: Ints  # (uses, COLUMNS)
    expected: Ints  # What the context network expects in the word's place. It has not seen the word.
    topic: Ints  # What the paragraph is about there, as a word vector.

    def select(self, chosen: Ints | slice) -> "Uses":
        return Uses._make(each[chosen] for each in self)


def describe(contexts: Contexts, first: Ints, last: Ints, head: Ints) -> Uses:
    """Of the words that stand from each `first` position to its `last`."""
    neighbours = neighbours_of(contexts, head, first, last)
    own = _hashed(np.column_stack([contexts.tag[head], contexts.surface[head]]))
    features = _numbered(
        contexts.row[neighbours],
        contexts.topic_class[neighbours[:, :PARTNER]],
        np.hstack([grammar_of(contexts, first, last, neighbours[:, PARTNER]), own]),
    )
    return Uses(features, in_steps(contexts.expectations.expected[head]), _topics(contexts, head))


def describe_without_text(lexicon: Lexicon, neighbours: Keys, grammar: Ints, width: int) -> Uses:
    """For a stored example whose sentence was not kept. `width` is that of the network's `expected`."""
    rows, classes = lexicon.vectors.rows_of(neighbours), lexicon.thesaurus.classes_of(neighbours[:, :PARTNER])
    unread = (np.zeros((len(rows), each), dtype=np.int8) for each in (width, TOPIC_DIMENSIONS))
    return Uses(_numbered(rows, classes, np.pad(grammar, ((0, 0), (0, 2)))), *unread)


def grammar_of(contexts: Contexts, first: Ints, last: Ints, partners: Ints) -> Ints:
    """Function words count as themselves, and others as their tags. Stored models depend on these numbers."""
    case = np.where(partners == NOWHERE, NOWHERE, np.minimum(partners, last) + 1)
    before = contexts.beside(first[:, None], np.array([-2, -1]))
    near = np.column_stack([before, contexts.beside(last[:, None], np.array([1, 2, 3])), case])
    is_open_class = contexts.has(Trait.TOPICAL | Trait.NUMBER)[near]
    return _hashed(np.where(is_open_class, contexts.tag[near], contexts.word[near]))


def _hashed(keys: Keys) -> Ints:
    return (keys % np.uint64(_VALUES - 1) + np.uint64(1)).astype(np.uint16)


def _numbered(rows: Ints, classes: Ints, hashed: Ints) -> Ints:
    columns = [
        rows,
        (FIRST_CLASS + classes % _VALUES) * (classes > 0),
        (_FIRST_OF_COLUMNS + hashed) * (hashed > 0),
    ]
    return np.concatenate(columns, axis=1, dtype=np.uint16, casting="unsafe")


def _topics(contexts: Contexts, positions: Ints) -> Ints:
    """Rarer words weigh more. The word itself is left out, since it only tells its commonest sense."""
    places = (contexts.has(Trait.TOPICAL) & (contexts.row > 0)).nonzero()[0]
    rows = contexts.row[places]
    weights = np.clip(_COMMONEST_BAND - contexts.expectations.band[places].astype(np.int32), 1, _HEAVIEST)
    table = contexts.lexicon.vectors.table[:, :TOPIC_DIMENSIONS]
    sums = np.zeros((len(places) + 1, table.shape[1]), dtype=np.int32)
    np.cumsum(table[rows] * weights[:, None], axis=0, out=sums[1:])

    boundaries = (contexts.tokens.form_ids == BOUNDARY_ID).nonzero()[0]
    after = boundaries.searchsorted(positions)
    start = np.maximum(boundaries[after - 1], positions - _TOPIC_REACH)
    end = np.minimum(boundaries[after], positions + _TOPIC_REACH)
    topics = sums[places.searchsorted(end)] - sums[places.searchsorted(start)]

    size, own = len(contexts.tokens), contexts.row[positions].astype(np.int64)
    by_row = rows.astype(np.int64) * size + places
    order = by_row.argsort()
    totals = np.concatenate([[0], weights[order].cumsum()])
    repeated = np.diff(totals[by_row[order].searchsorted([own * size + start, own * size + end])], axis=0)
    exact = (topics - table[own] * repeated.T.astype(np.int32)).astype(np.float64)
    lengths = np.sqrt(np.maximum(np.vecdot(exact, exact), 1))
    return np.rint(exact * (VECTOR_LENGTH / lengths)[:, None]).astype(np.int8)
