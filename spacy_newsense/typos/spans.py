"""The stretches of text that an input method converts at once: a token with kanji, or two tokens joined."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, key_of, mix
from ..text.context import Contexts, Trait, traits_of
from ..text.tokens import Form

CHARACTER_BITS = 16

_KEY_RANGE = 1 << 64
_BASE = 0xD1342543DE82EF95
_NOT_KANJI = re.compile("[^\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_LATIN_WORD = re.compile("[0-9]*[A-Za-z_][A-Za-z0-9_]*")
_DIGITS = re.compile("[0-9]+")
_OPENING_QUOTES, _CLOSING_QUOTES = frozenset("「『“‘〝\"'"), frozenset("」』”’〟〞\"'")


class Letters(NamedTuple):
    """How forms are spelt and read. Every field has one value a form."""

    surface: Keys  # These three are `joinable_key`s.
    norm: Keys
    reading: Keys
    surface_scale: Keys  # The key of a + b is a's key * b's scale + b's key.
    norm_scale: Keys
    reading_scale: Keys
    kanji: Keys  # `kanji_set`
    head: Keys  # The first four characters, the first in the lowest bits.
    tail: Keys  # The last four, the last in the lowest bits.
    length: Keys  # In `head` and `tail`, a Latin word or a number is one character.
    is_person: Keys
    opens_quote: Keys
    closes_quote: Keys
    can_join: Keys


class Spans(NamedTuple):
    """Every field has one value a span."""

    first: Ints  # Positions, inclusive.
    last: Ints
    surface: Keys
    norm: Keys
    reading: Keys
    kanji: Keys

    @property
    def word(self) -> Keys:
        return word_key(self.norm, self.kanji)

    def take(self, chosen: Ints | Bools | slice) -> "Spans":
        return Spans._make(column[chosen] for column in self)


def joinable_key(text: str) -> int:
    """A polynomial hash, so that the key of two tokens joined needs no string."""
    key = 0
    for character in text:
        key = (key * _BASE + ord(character)) % _KEY_RANGE
    return key


def kanji_set(text: str) -> int:
    """The text's kanji as a Bloom filter."""
    bits = 0
    for kanji in _NOT_KANJI.sub("", text):
        bits |= _kanji_bits(kanji)
    return bits


@lru_cache(maxsize=20_000)
def _kanji_bits(kanji: str) -> int:
    key = key_of(kanji)
    return 1 << (key % 21) | 1 << (21 + (key >> 16) % 21) | 1 << (42 + (key >> 32) % 22)


def word_key(norm: Keys, kanji: Keys) -> Keys:
    """The same for inflections and okurigana variants, but not for 挙げる and 揚げる, which share a norm."""
    return mix(norm, kanji)


def letters_of(forms: Iterable[Form]) -> Letters:
    table = np.frombuffer(b"".join(map(_letters, forms)), dtype=np.uint64)
    return Letters._make(table.reshape(-1, len(Letters._fields)).T)


@lru_cache(maxsize=100_000)
def _letters(form: Form) -> bytes:
    surface = unicodedata.normalize("NFKC", form.surface)
    texts = (surface, form.norm, unicodedata.normalize("NFKC", form.reading))
    plain = _DIGITS.sub("0", _LATIN_WORD.sub("a", surface))
    traits = traits_of(form)
    values = [
        *map(joinable_key, texts),
        *(pow(_BASE, len(text), _KEY_RANGE) for text in texts),
        kanji_set(surface),
        _packed(plain),
        _packed(plain[::-1]),
        min(len(plain), 4),
        "人名" in form.tag,
        surface in _OPENING_QUOTES,
        surface in _CLOSING_QUOTES,
        traits & (Trait.JAPANESE.value | Trait.NAME.value) == Trait.JAPANESE.value,
    ]
    return np.array(values, dtype=np.uint64).tobytes()


def _packed(text: str) -> int:
    return int.from_bytes(text[:4].encode("utf-16-le", "replace")[:8], "little")


def spans_of(contexts: Contexts, letters: Letters) -> Spans:
    """Single tokens first, then pairs. People's names and numerals stand alone in none."""
    ids = contexts.tokens.form_ids
    has_kanji = (letters.kanji != 0)[ids]
    alone = (has_kanji & (letters.is_person == 0)[ids] & ~contexts.has(Trait.NUMBER)).nonzero()[0]
    can_join = (letters.can_join != 0)[ids]
    starts_word = has_kanji[:-1] | (has_kanji[1:] & contexts.has(Trait.AFFIX)[:-1])
    paired = (starts_word & can_join[:-1] & can_join[1:]).nonzero()[0]
    one, left, right = ids[alone], ids[paired], ids[paired + 1]

    def joined(keys: Keys, scales: Keys) -> Keys:
        return np.concatenate([keys[one], keys[left] * scales[right] + keys[right]])

    return Spans(
        first=np.concatenate([alone, paired]),
        last=np.concatenate([alone, paired + 1]),
        surface=joined(letters.surface, letters.surface_scale),
        norm=joined(letters.norm, letters.norm_scale),
        reading=joined(letters.reading, letters.reading_scale),
        kanji=np.concatenate([letters.kanji[one], letters.kanji[left] | letters.kanji[right]]),
    )
