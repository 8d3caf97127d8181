"""Katakana that is one slip from a known word, also inside a compound: フォールバックコンテツ."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..text.context import Contexts
from ..text.kana import KATAKANA
from .corrections import Correction, Source, adjoins, difference, surface_of
from .spellings import Spellings

_KNOWN_BAND = 4
_SHORTEST_PART, _SHORTEST_MENDED, _LONGEST_RUN = 2, 4, 30
_MOST_PROPOSED = 3


class _Run(NamedTuple):
    first: int  # Positions, inclusive.
    last: int
    text: str
    is_suspect: bool


def mended_loanwords(spellings: Spellings, contexts: Contexts, is_suspect: Bools) -> Iterator[Correction]:
    """For each run that holds a rare or a suspect token, ranked by the mended word's size and uses."""
    runs = list(_doubted_runs(contexts, is_suspect))
    parts = [(run, *part) for run in runs for part in _parts(run, spellings.loanwords)]
    if not parts:
        return
    ranks: dict[_Run, dict[str, float]] = {run: {} for run in runs}
    found = spellings.near([run.text[start:end] for run, start, end, _ in parts])
    for part, number in zip(*(each.tolist() for each in found), strict=True):
        (run, start, end, least), word = parts[part], spellings.texts[number]
        if word in spellings.loanwords and len(word) >= least and _is_slip(run, start, end, word):
            text, rank = (
                run.text[:start] + word + run.text[end:],
                (spellings.loanwords[word] + 2 * len(word)) / 6,
            )
            ranks[run][text] = max(rank, ranks[run].get(text, 0))
    for run, own in ranks.items():
        for _, text in sorted((-rank, text) for text, rank in own.items())[:_MOST_PROPOSED]:
            yield Correction(run.first, run.last, text, {Source.LOANWORD: own[text]})


def _doubted_runs(contexts: Contexts, is_suspect: Bools) -> Iterator[_Run]:
    tokens = contexts.tokens
    is_katakana = np.array([bool(KATAKANA.fullmatch(form.surface)) for form in tokens.forms])[tokens.form_ids]
    last = 0
    for position in np.flatnonzero(is_katakana & (is_suspect | (contexts.expectations.band < _KNOWN_BAND))):
        if position <= last:
            continue
        first = last = int(position)
        while is_katakana[first - 1] and adjoins(tokens, first - 1):
            first -= 1
        while is_katakana[last + 1] and adjoins(tokens, last):
            last += 1
        run = surface_of(tokens, first, last)
        if len(run) <= _LONGEST_RUN:
            yield _Run(first, last, run, bool(is_suspect[first : last + 1].any()))


def _parts(doubted: _Run, known: Container[str]) -> list[tuple[int, int, int]]:
    """The start and end of each part with known words on both sides, and the least size of its mending."""
    run, size, is_suspect = doubted.text, len(doubted.text), doubted.is_suspect
    starts, ends = [0], [size]
    for cut in range(1, size + 1):
        if any(cut - start >= _SHORTEST_PART and run[start:cut] in known for start in starts):
            starts.append(cut)
        if any(end - size + cut >= _SHORTEST_PART and run[size - cut : end] in known for end in ends):
            ends.append(size - cut)
    # A compound of known words can be split in many ways, so only a long word shows it wrong.
    least = _SHORTEST_MENDED + 2 * (size in starts and not is_suspect)
    return [
        (start, end, least)
        for start in starts
        for end in ends
        if end - start >= least - 1 and (is_suspect or run[start:end] not in known)
    ]


def _is_slip(run: _Run, start: int, end: int, word: str) -> bool:
    written = run.text[start:end]
    _, old, new = difference(written, word)
    is_one_slip = max(len(old), len(new)) == 1 or (len(old) == 2 and old == new[::-1])
    # Writers choose whether to end a word with a long vowel.
    return is_one_slip and (run.is_suspect or word.rstrip("ー") != written.rstrip("ー"))
