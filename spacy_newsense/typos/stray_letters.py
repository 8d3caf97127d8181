"""A letter of the wrong script: a look-alike (入カ, サーバ一), or romaji that was not converted (まsた)."""

from collections.abc import Iterator

import numpy as np

from ..text.context import Contexts
from ..text.kana import HIRAGANA, KANJI, KATAKANA
from ..text.tokens import Tokens
from .corrections import Correction, Source, adjoins, is_unbroken, surface_of
from .ngrams import Counted, Ngrams
from .strings import Strings

_PAIRS = ("カ力", "ロ口", "エ工", "ー一", "ニ二", "タ夕", "ト卜", "ハ八", "オ才")
LOOK_ALIKES = {pair[side]: pair[1 - side] for pair in _PAIRS for side in (0, 1)}
LOOK_ALIKES |= dict.fromkeys("―—–‐−－─-", "ー")
VOWELS = "あいうえお"
ROWS = {
    "k": "かきくけこ", "s": "さしすせそ", "t": "たちつてと", "n": "なにぬねのん", "h": "はひふへほ",
    "m": "まみむめも", "y": "やいゆえよ", "r": "らりるれろ", "w": "わいうえを", "g": "がぎぐげご",
    "z": "ざじずぜぞ", "d": "だぢづでど", "b": "ばびぶべぼ",
}  # fmt: skip
_SPANS = ((-1, 0), (0, 1), (-1, 1))


def in_their_script(ngrams: Ngrams, contexts: Contexts) -> Iterator[Correction]:
    tokens = contexts.tokens
    edges = [form.surface[:1] in LOOK_ALIKES or form.surface[-1:] in LOOK_ALIKES for form in tokens.forms]
    for position in np.flatnonzero(np.array(edges)[tokens.form_ids]).tolist():
        yield from _look_alikes(ngrams, tokens, position)
    keys = [form.surface in ROWS for form in tokens.forms]
    for position in np.flatnonzero(np.array(keys)[tokens.form_ids]).tolist():
        yield from _converted(tokens, position)


def _look_alikes(ngrams: Ngrams, tokens: Tokens, position: int) -> Iterator[Correction]:
    """Where the letter, in its neighbour's script, makes a known word with it."""
    surface = tokens.form(position).surface
    if "数詞" in tokens.form(position).tag and tokens.form(position + 1).tag.startswith(("名詞", "接尾辞")):
        return  # サーバ一台
    for start, end in _SPANS:
        letter = surface[0] if start else surface[-1]
        if letter not in LOOK_ALIKES or (start and end and len(surface) > 1):
            continue
        first, last = position + start, position + end
        neighbour = tokens.form(first).surface[-1:] if start else tokens.form(last).surface[:1]
        script = KANJI if KANJI.match(LOOK_ALIKES[letter]) else KATAKANA
        if script.match(neighbour) and is_unbroken(tokens, first, last):
            mended = LOOK_ALIKES[letter] + surface[1:] if start else surface[:-1] + LOOK_ALIKES[letter]
            text = surface_of(tokens, first, position - 1) + mended + surface_of(tokens, position + 1, last)
            if ngrams.has(Counted.ENTRY, Strings.of([text]).key)[0]:
                yield Correction(first, last, text, {Source.LOOK_ALIKE: 1.0})


def _converted(tokens: Tokens, position: int) -> Iterator[Correction]:
    """Each kana that the key may have begun. A vowel after it tells which."""
    before, after = tokens.form(position - 1).surface, tokens.form(position + 1).surface
    if not (adjoins(tokens, position - 1) and HIRAGANA.match(before[-1])) or after[:1].isdigit():
        return
    row, last = ROWS[tokens.form(position).surface], position
    texts = [*row, ""]
    if adjoins(tokens, position) and after[0] in VOWELS:
        texts, last = [row[VOWELS.index(after[0])] + after[1:], after], position + 1
    for text in texts:
        yield Correction(position - 1, last, before + text, {Source.ROMAJI: 1.0 + (last > position)})
