"""What the sentence around a correction says of it. The counts and the rereading see only a few tokens."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..text.context import Contexts, Trait
from .ngrams import COLLOCATION_REACH, Ngrams, collocating
from .rereading import Edit, Rereading
from .strings import Strings, lemmas_of, surfaces_of

_TOPIC_REACH = 6  # Content words on each side.
_CLAUSE_REACH = np.arange(1, 17)  # Tokens.
_SAME_WORD = 0.99  # A cosine.
_CASES = Strings.of(["を", "が", "は"]).key
_PASSIVE = Strings.of(["れ", "られ", "れる", "られる"]).key
_STOP = ord("。")
_POLITE = ("ます", "です", "下さる")
_ENDS_CLAUSE = Trait.VERB | Trait.ADJECTIVE | Trait.ENDING | Trait.SENTENCE_END


class Sentences:
    """Every result has one value or row a correction, and is described in `CorrectionFeatures`."""

    def __init__(self, contexts: Contexts, ngrams: Ngrams, first: Ints, last: Ints) -> None:
        """The tokens that change. Where one is only put in, `last` is the one before `first`."""
        self._contexts, self._ngrams, self._first, self._last = contexts, ngrams, first, last
        self._surfaces = surfaces_of(contexts.tokens)

    def shape(self) -> Floats:
        contexts = self._contexts
        start, end = (
            contexts.sentence.searchsorted(contexts.sentence[self._first], side) for side in ("left", "right")
        )
        endings = np.maximum(end[:, None] - [2, 3], start[:, None]).tolist()
        is_polite = [any(contexts.tokens.form(each).norm in _POLITE for each in own) for own in endings]
        has_stop = self._surfaces.key[end - 1] == _STOP
        return np.column_stack([self._first - start, end - self._first, has_stop, is_polite])

    def meaning(self, again: Rereading) -> tuple[Floats, Floats]:
        """How the first changed word suits the content words around it: by their vectors, and by counts."""
        contexts, among = self._contexts, collocating(self._contexts)
        neighbours = np.hstack(
            [
                contexts.around(self._first, among, _TOPIC_REACH)[:, :_TOPIC_REACH],
                contexts.around(self._last, among, _TOPIC_REACH)[:, _TOPIC_REACH:],
            ]
        )
        words = np.stack([again.written.changed[:, 0], again.corrected.changed[:, 0]])
        table, rows = contexts.lexicon.vectors.table, contexts.row[neighbours]
        cosines = np.einsum("nkd,vnd->vnk", _unit(table[rows]), _unit(table[again.contexts.row[words]]))
        is_close = np.arange(2 * _TOPIC_REACH) % _TOPIC_REACH < COLLOCATION_REACH
        topics = np.dstack(
            [
                cosines.sum(axis=2) / ((rows > 0).sum(axis=1) + 1),
                (cosines * (cosines < _SAME_WORD)).max(axis=2),
                cosines[..., is_close].max(axis=2),
            ]
        )
        own = (lemmas_of(again.contexts.tokens).key * collocating(again.contexts))[words].ravel()
        others = np.tile((lemmas_of(contexts.tokens).key * among)[neighbours], (2, 1))
        counts = np.column_stack(
            [self._ngrams.association(own, each) for each in (others[:, is_close], others)]
        )
        return _with_gain(topics), _with_gain(counts.reshape(2, len(rows), -1))

    def clause(self, edits: Sequence[Edit]) -> tuple[Floats, Floats]:
        """The other particles up to the predicate, and the counts of the changed letters right before it."""
        contexts, surfaces, end = self._contexts, self._surfaces, len(self._contexts.tokens) - 1
        sides = np.stack([self._first[:, None] - _CLAUSE_REACH, self._last[:, None] + _CLAUSE_REACH]).clip(
            0, end
        )
        is_inside = contexts.has(_ENDS_CLAUSE)[sides].cumsum(axis=2) == 0
        others = np.hstack(list(surfaces.key[sides] * is_inside))
        old, new = (Strings.of([edit[part] for edit in edits]) for part in (1, 2))
        wanted = np.column_stack([old.key, new.key, np.broadcast_to(_CASES, (len(edits), len(_CASES)))])
        stands: Bools = (others[:, None] == wanted[..., None]).any(axis=2) & (wanted != 0)

        distance = is_inside[1].sum(axis=1)
        verb = np.minimum(self._last + 1 + distance, end)
        is_light = np.array([contexts.tokens.form(each).norm == "為る" for each in verb.tolist()])
        predicate = surfaces.at(verb - 1).only(is_light & (distance > 0)).then(surfaces.at(verb))
        ending = surfaces.at(np.minimum(verb + 1, end)).only(~contexts.has(Trait.SENTENCE_END)[verb])
        runs = [[each.then(predicate).key, each.then(predicate).then(ending).key] for each in (old, new)]
        frames = self._ngrams.logs_of(np.array(runs)).transpose(0, 2, 1)
        is_passive = (ending.key[:, None] == _PASSIVE).any(axis=1)
        return np.column_stack([stands, distance, is_passive]), _with_gain(frames)


def _unit(vectors: Ints) -> Floats:
    wide = vectors.astype(np.float64)
    return wide / np.maximum(np.sqrt(np.einsum("...d,...d", wide, wide)), 1)[..., None]


def _with_gain(pair: Floats) -> Floats:
    """(2, corrections, values) -> the values as written, as corrected, and their change."""
    return np.hstack([pair[0], pair[1], pair[1] - pair[0]]).round(4)
