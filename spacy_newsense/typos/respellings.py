"""Edits of one kana that turn a suspect token into a wording of the corpora: 期待とおり, 期待どおり.

The counts know a run by its text, so no edit needs to be tokenized.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..arrays import Ints
from ..text.context import Contexts, Trait
from ..text.kana import HIRAGANA, KATAKANA, to_katakana
from .corrections import Correction, Source
from .edit_head import Guess
from .ngrams import Counted, Ngrams
from .operations import Operation
from .slips import slip_at
from .strings import Strings, surfaces_of

_KANA = [chr(code) for code in range(ord("ぁ"), ord("ん") + 1) if chr(code) not in "ゎゐゑ"]
_LETTERS = ["", "ー", *_KANA, "", "ー", *map(to_katakana, _KANA)]
_LETTER_KEYS = Strings(*(each.reshape(2, -1) for each in Strings.of(_LETTERS)))
_LEAST_ERROR, _LEAST_ERROR_BESIDE = 0.5, 1.5  # Of the network's log odds.
_LONGEST_TOKEN = 14
# The tokens before and after the edited one, in each run that is looked up.
_BEFORE, _AFTER = np.array([(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (0, 0)]).T
_LEAST_RUNS = 2  # The table is approximate, so one run alone may be there by chance.
_LEAST_GAIN, _MOST_PROPOSED = 10.0, 2
_TOKENS_AT_ONCE = 128


def respelt(ngrams: Ngrams, contexts: Contexts) -> Iterator[Correction]:
    errors = contexts.expectations.error
    if errors.max() <= _LEAST_ERROR:
        return
    is_near = np.convolve(errors > _LEAST_ERROR_BESIDE, np.ones(3), "same") > 0
    is_open = contexts.has(Trait.JAPANESE) & ~contexts.has(Trait.NUMBER)
    positions = np.flatnonzero(is_open & (is_near | (errors > _LEAST_ERROR))).tolist()
    surfaces = surfaces_of(contexts.tokens)
    for start in range(0, len(positions), _TOKENS_AT_ONCE):
        yield from _best_edits(ngrams, contexts, surfaces, positions[start : start + _TOKENS_AT_ONCE])


def _best_edits(
    ngrams: Ngrams, contexts: Contexts, surfaces: Strings, positions: list[int]
) -> Iterator[Correction]:
    # Each gap is after a letter, or in place of a kana. What stands on its two sides is kept.
    gaps = [
        (position, offset, replaces, is_katakana, text[: offset + 1 - replaces], text[offset + 1 :])
        for position in positions
        if len(text := contexts.tokens.form(position).surface) <= _LONGEST_TOKEN
        for offset, letter in enumerate(text)
        for is_katakana in [bool(KATAKANA.match(letter))]
        for replaces in range(1 + (is_katakana or bool(HIRAGANA.match(letter))))
    ]
    if not gaps:
        return
    places, _, _, scripts, heads, tails = zip(*gaps, strict=True)
    before, after = _neighbours(surfaces, np.array(places))
    left, right = before.then(Strings.of(heads)), Strings.of(tails).then(after)
    letters = _LETTER_KEYS.at(np.array(scripts, dtype=int))
    # Few letters give either of the first two runs, and only those are looked up in the others.
    first_two = np.s_[:2, :, None]
    pairs = left.at(first_two).then(letters).then(right.at(first_two))
    rows, columns = np.nonzero(ngrams.has(Counted.RUN, pairs.key).any(axis=0))
    runs = left.at(np.s_[:, rows]).then(letters.at((rows, columns))).then(right.at(np.s_[:, rows]))
    logs = ngrams.logs_of(runs.key)
    written = ngrams.logs_of(before.then(surfaces.at(np.array(places))).then(after).key)
    gains = (logs - written[:, rows]).sum(axis=0).round(4) * ((logs > 0).sum(axis=0) >= _LEAST_RUNS)
    proposed: Counter[int] = Counter()
    for each in np.argsort(-gains, kind="stable")[: (gains > _LEAST_GAIN).sum()].tolist():
        position, offset, replaces, is_katakana, _, _ = gaps[rows[each]]
        proposed[position] += 1
        if proposed[position] <= _MOST_PROPOSED:
            letter = _LETTERS[is_katakana * len(_LETTERS) // 2 + columns[each]]
            change = Operation.REPLACE if letter else Operation.DELETE_ONE
            guess = Guess(offset, change if replaces else Operation.INSERT_AFTER, letter, float(gains[each]))
            if correction := slip_at(contexts.tokens, position, guess, Source.COUNTS):
                yield correction


def _neighbours(surfaces: Strings, positions: Ints) -> tuple[Strings, Strings]:
    """The text before each position, and that after it. Shape (runs, positions)."""
    near = surfaces.at((positions + np.array([-2, -1, 1, 2])[:, None]).clip(0, len(surfaces.key) - 1))
    # Nothing lies beyond a boundary.
    goes_on = near.key != ord("\n")
    before, after = _BEFORE[:, None], _AFTER[:, None]
    return (
        near.at(0).only((before > 1) & goes_on[1]).then(near.at(1).only(before > 0)),
        near.at(2).only(after > 0).then(near.at(3).only((after > 1) & goes_on[2])),
    )
