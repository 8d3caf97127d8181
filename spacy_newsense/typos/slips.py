"""Dropped, extra, substituted and swapped characters: the network's edits, as corrections of whole tokens."""

import re

from ..text.kana import HIRAGANA, KANJI, KATAKANA
from ..text.tokens import BOUNDARY_ID, Tokens
from .corrections import Correction, Source, adjoins, surface_of
from .edit_head import Guess
from .operations import Operation

_JAPANESE = re.compile(f"(?:{HIRAGANA.pattern}+|{KATAKANA.pattern}+|{KANJI.pattern}+)+")
_STRAY_KEY = re.compile("[a-zａ-ｚ]")
_PARTICLES = frozenset("をのにがはでともな")
_LENGTHS = {
    Operation.REPLACE: 1,
    Operation.DELETE_ONE: 1,
    Operation.DELETE_TWO: 2,
    Operation.DELETE_THREE: 3,
    Operation.SWAP_WITH_NEXT: 2,
}


def slip_at(tokens: Tokens, position: int, guess: Guess, source: Source) -> Correction | None:
    """None for an edit of anything but Japanese letters, and for one across a space."""
    if guess.operation is Operation.INSERT_AFTER:
        correction = _inserted(tokens, position, guess) if _JAPANESE.fullmatch(guess.letter) else None
    else:
        correction = _changed(tokens, position, guess)
    if correction:
        correction.sources[source] = guess.strength
    return correction


def _inserted(tokens: Tokens, position: int, guess: Guess) -> Correction | None:
    surface, cut = tokens.form(position).surface, guess.offset + 1
    if _is_japanese(tokens, position):
        # A space between Japanese words may be a line break, after a heading or an item of a list.
        if cut == len(surface) and not adjoins(tokens, position) and _is_japanese(tokens, position + 1):
            return None
        text = surface[:cut] + guess.letter + surface[cut:]
        # A word that lacks a letter is often split there: おり + す.
        if cut == len(surface) and guess.letter not in _PARTICLES and _is_kana_after(tokens, position):
            return Correction(position, position + 1, text + tokens.form(position + 1).surface)
        return Correction(position, position, text)
    # What is not Japanese may stand for code, so it stays outside the span.
    if cut == len(surface) and _is_japanese(tokens, position + 1):
        return Correction(position + 1, position + 1, guess.letter + tokens.form(position + 1).surface)
    return None


def _changed(tokens: Tokens, position: int, guess: Guess) -> Correction | None:
    first = last = position
    start, end = guess.offset, guess.offset + _LENGTHS[guess.operation]
    while len(written := surface_of(tokens, first, last)) < end:
        if not adjoins(tokens, last):
            return None
        last += 1
    old = written[start:end]
    new = old[::-1] if guess.operation is Operation.SWAP_WITH_NEXT else guess.letter
    is_stray_key = not new and _STRAY_KEY.fullmatch(written) and _is_joined(tokens, first - 1, last)
    if old == new or not (is_stray_key or (_JAPANESE.fullmatch(old + new) and _JAPANESE.match(written))):
        return None
    if text := written[:start] + new + written[end:]:
        # Without the twin before it, です would seem to become す.
        if start == 0 and not new and adjoins(tokens, first - 1) and _is_japanese(tokens, first - 1):
            return Correction(first - 1, last, tokens.form(first - 1).surface + text)
        return Correction(first, last, text)
    # A suggestion of nothing is hard to read, so a neighbour joins the span: the twin, if there is one.
    sides = [side for side, joint in ((first - 1, first - 1), (last + 1, last)) if adjoins(tokens, joint)]
    sides = [side for side in sides if _is_japanese(tokens, side)]
    if not sides:
        is_inside = BOUNDARY_ID not in tokens.form_ids[[first - 1, last + 1]]
        return Correction(first, last, "") if is_inside and HIRAGANA.fullmatch(old) else None
    side = max(sides, key=lambda each: tokens.form(each).surface == old)
    return Correction(min(first, side), max(last, side), tokens.form(side).surface)


def _is_japanese(tokens: Tokens, position: int) -> bool:
    return tokens.form_ids[position] != BOUNDARY_ID and bool(
        _JAPANESE.fullmatch(tokens.form(position).surface)
    )


def _is_kana_after(tokens: Tokens, position: int) -> bool:
    return adjoins(tokens, position) and bool(HIRAGANA.fullmatch(tokens.form(position + 1).surface))


def _is_joined(tokens: Tokens, before: int, position: int) -> bool:
    return adjoins(tokens, before) and adjoins(tokens, position) and _is_japanese(tokens, before)
