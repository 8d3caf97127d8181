"""Katakana that is one slip from a known word, also inside a compound: フォールバックコンテツ."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools
from ..text.context import Contexts
from ..text.kana import KATAKANA
from .corrections import Correction, Source, adjoins, difference, surface_of
from .spellings import Spellings

_KNOWN_BAND = 4
_SHORTEST_PART, _SHORTEST_MENDED, _LONGEST_RUN = 2, 4, 30
_MOST_PROPOSED = 3


def mended_loanwords(spellings: Spellings, contexts: Contexts, is_suspect: Bools) -> Iterator[Correction]:
    """For each run of katakana that holds a rare token, or one that the network suspects."""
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
            ranks = _mendings(spellings, run, bool(is_suspect[first : last + 1].any()))
            for text in sorted(ranks, key=lambda text: (-ranks[text], text))[:_MOST_PROPOSED]:
                yield Correction(first, last, text, {Source.LOANWORD: ranks[text]})


def _mendings(spellings: Spellings, run: str, is_suspect: bool) -> dict[str, float]:
    """Each way to make the run all known words, ranked by the mended word's size and uses."""
    known, size = spellings.loanwords, len(run)
    starts, ends = [0], [size]
    for cut in range(1, size + 1):
        if any(cut - start >= _SHORTEST_PART and run[start:cut] in known for start in starts):
            starts.append(cut)
        if any(end - size + cut >= _SHORTEST_PART and run[size - cut : end] in known for end in ends):
            ends.append(size - cut)
    ranks: dict[str, float] = {}
    parts = [
        (start, end)
        for start in starts
        for end in ends
        if end - start >= _SHORTEST_MENDED - 1 and (is_suspect or run[start:end] not in known)
    ]
    # A compound of known words can be split in many ways, so only a long word shows it wrong.
    least = _SHORTEST_MENDED + 2 * (size in starts and not is_suspect)
    found = spellings.near([run[start:end] for start, end in parts]) if parts else ()
    for part, number in zip(*(each.tolist() for each in found), strict=True):
        (start, end), word = parts[part], spellings.texts[number]
        if word in known and len(word) >= least:
            _, old, new = difference(run[start:end], word)
            is_one_slip = max(len(old), len(new)) == 1 or (len(old) == 2 and old == new[::-1])
            # Writers choose whether to end a word with a long vowel.
            if is_one_slip and (is_suspect or word.rstrip("ー") != run[start:end].rstrip("ー")):
                text, rank = run[:start] + word + run[end:], (known[word] + 2 * len(word)) / 6
                ranks[text] = max(rank, ranks.get(text, 0))
    return ranks
