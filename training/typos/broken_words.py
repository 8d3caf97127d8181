"""Artificial errors that the network has not learnt: stray letters, doubled phrases and long loanwords."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from random import Random

from spacy_newsense.text.kana import HIRAGANA, KANJI, KATAKANA
from spacy_newsense.typos.stray_letters import LOOK_ALIKES, ROWS, VOWELS

from ..evaluation.known_errors import KnownError

_ONE_SCRIPT = re.compile(f"{KATAKANA.pattern}|{KANJI.pattern}")
_PHRASE = re.compile(f"{KANJI.pattern}[をがにのは]?")
_LONG_LOANWORD = 5
_KEYS = {kana: key + vowel for key, row in ROWS.items() for kana, vowel in zip(row, VOWELS, strict=False)}

Options = Iterator[tuple[int, str, str]]  # A start in the text, what stands there, and what would be written.


def broken(text: str, words: Container[str], random: Random) -> KnownError | None:
    """With an error of a random sort, if the text has a place for one."""
    sorts = [_look_alikes(text, words), _romaji(text, random), _doublings(text), _loanwords(text, words)]
    if not (options := list(random.choice(sorts))):
        return None
    start, right, wrong = random.choice(options)
    return KnownError(
        text[:start] + wrong + text[start + len(right) :], text, start, start + len(wrong), "artificial"
    )


def _look_alikes(text: str, words: Container[str]) -> Options:
    for word in _ONE_SCRIPT.finditer(text):
        for place, letter in enumerate(word[0]):
            if letter in LOOK_ALIKES and len(word[0]) > 1 and word[0] in words:
                yield word.start(), word[0], word[0][:place] + LOOK_ALIKES[letter] + word[0][place + 1 :]


def _romaji(text: str, random: Random) -> Options:
    """A kana after another loses its vowel, or its key is parted from it."""
    for start, (before, kana) in enumerate(pairwise(text)):
        if HIRAGANA.match(before) and kana not in VOWELS and (keys := _KEYS.get(kana)):
            yield start, before + kana, before + random.choice([keys[0], keys[0], keys])


def _loanwords(text: str, words: Container[str]) -> Options:
    """A letter is dropped, doubled or swapped. The network has learnt to take such a word for a name."""
    for found in KATAKANA.finditer(text):
        word = found[0]
        for place in range(1, len(word) - 1) if len(word) >= _LONG_LOANWORD and word in words else ():
            head, letter, following, tail = word[:place], word[place], word[place + 1], word[place + 2 :]
            for middle in (following, following, 2 * letter + following, following + letter):
                if head + middle + tail not in words:
                    yield found.start(), word, head + middle + tail


def _doublings(text: str) -> Options:
    return ((each.start(), each[0], 2 * each[0]) for each in _PHRASE.finditer(text) if 1 < len(each[0]) < 5)
