"""The text in split mode A, whatever mode it came in, so that every mode gives the same entries."""

from enum import IntEnum, IntFlag, auto
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys, as_bytes, expand_ranges, remembered_key_of
from ..dictionary.entries import fold
from ..text.context import Trait, traits_of
from ..text.kana import HIRAGANA, KANJI, KATAKANA
from ..text.tokenizer import parts_of
from ..text.tokens import Form, Tokens
from .hashing import hash_of, letter_bits, shift_of
from .inflection import Ending, endings_of, inflects, is_potential


class WordClass(IntEnum):
    """What a part of speech allows among JMdict's senses."""

    ANY = 0
    INFLECTING = 1
    VERB = 2
    ADJECTIVE = 3
    FUNCTION = 4
    UNINFLECTED = 5
    PLACE = 6
    PERSON = 7


class Script(IntFlag):
    HIRAGANA = auto()
    KATAKANA = auto()
    KANJI = auto()
    OTHER = auto()


class Role(IntFlag):
    WORD = auto()  # Not a symbol or a boundary.
    CONTENT = auto()
    TOPICAL = auto()
    NOUN = auto()
    PREDICATE = auto()
    PARTICLE = auto()
    ADVERBIAL = auto()
    INFLECTED = auto()  # Not in its dictionary form.
    POTENTIAL = auto()
    BARRIER = auto()  # No particle reaches over it.
    SENTENCE_END = auto()


class Modifier(IntEnum):
    """What a word is to a noun that follows it. 油を売る allows none, and 足を引っ張る only a possessor."""

    NONE = 0
    POSSESSOR = 1
    ADJECTIVE = 2
    CLAUSE = 3
    COMPOUND = 4


class _Facts(NamedTuple):
    surface: int  # `hash_of` the text.
    surface_shift: int
    sound: int  # `hash_of` the reading.
    sound_shift: int
    letters: int  # `letter_bits`
    word: int  # The key of the normalised form.
    tag: int
    length: int
    word_class: int
    script: int
    roles: int
    modifier: int


_CLASSES = {
    "名詞-固有名詞-人名": WordClass.PERSON,
    "名詞-固有名詞-地名": WordClass.PLACE,  # Other proper nouns are as often plain words: ツールバー.
    "動詞": WordClass.VERB,
    "形容詞": WordClass.ADJECTIVE,
    "接尾辞-形容詞的": WordClass.INFLECTING,
    "接尾辞-動詞的": WordClass.INFLECTING,
    "助": WordClass.FUNCTION,
    "形状詞-助動詞語幹": WordClass.ANY,
    "": WordClass.UNINFLECTED,
}
_STANDS_ALONE = ("副詞可能", "形状詞可能", "助数詞", "助数詞可能")  # 毎日, 大変, 三回
# Boundaries after the last text, so that looking ahead needs no check.
_PADDING = 10


class Morphemes:
    """Facts about each morpheme, as arrays of shape (morphemes,). Boundaries count as morphemes."""

    def __init__(self, tokens: Tokens) -> None:
        described = list(map(_describe, tokens.forms))
        by_form = np.frombuffer(b"".join(described), dtype=np.uint64).reshape(-1, _WIDTH)
        bounds = np.fromiter(chain([0], map(len, described)), np.intp).cumsum() // (8 * _WIDTH)
        form_ids = np.concatenate([tokens.form_ids, np.zeros(_PADDING, tokens.form_ids.dtype)])
        position, self._rows = expand_ranges(bounds[form_ids], bounds[form_ids + 1])
        self._endings = by_form[:, len(_Facts._fields) :]
        columns = by_form[:, : len(_Facts._fields)].T.take(self._rows, axis=1)
        facts = dict(zip(_Facts._fields, columns, strict=True))
        self.position: Ints = position  # Of the token that holds it.
        self.surface: Keys = facts["surface"]
        self.surface_shift: Keys = facts["surface_shift"]
        self.sound: Keys = facts["sound"]
        self.sound_shift: Keys = facts["sound_shift"]
        self.letters: Keys = facts["letters"]
        self.word: Keys = facts["word"]
        self.tag: Keys = facts["tag"]
        self.word_class: Ints = facts["word_class"].view(np.int64)
        self.script: Ints = facts["script"].view(np.int64)
        self.modifier: Ints = facts["modifier"].view(np.int64)
        self._roles = facts["roles"].view(np.int64)
        self._having: dict[Role, Bools] = {}
        length = facts["length"].view(np.int64)
        before = length.cumsum() - length
        within = before - before[np.arange(len(position)) - self._rows + bounds[form_ids[position]]]
        self.start: Ints = tokens.starts.take(position, mode="clip") + within
        self.end: Ints = self.start + length

    def __len__(self) -> int:
        return len(self.position)

    def has(self, roles: Role) -> Bools:
        if roles not in self._having:
            self._having[roles] = (self._roles & roles.value).astype(bool)
        return self._having[roles]

    def endings(self, morphemes: Ints) -> Keys:
        """Shape (n, 2, endings): the hash of each `Ending` as written and as read, or 0."""
        return self._endings[self._rows[morphemes]].reshape(-1, 2, len(Ending))


_WIDTH = len(_Facts._fields) + 2 * len(Ending)


@lru_cache(maxsize=100_000)
def _describe(form: Form) -> bytes:
    """A row of `_WIDTH` numbers for each part."""
    return b"".join(map(_describe_part, parts_of(form)))


@lru_cache(maxsize=50_000)
def _describe_part(form: Form) -> bytes:
    written, sounds = endings_of(form)
    is_barrier = form.surface in ("が", "を", "は")
    potential = is_potential(form, written[Ending.POTENTIAL])
    word_class, roles = _grammar(
        form.tag, traits_of(form), bool(written[Ending.LEMMA]), potential, is_barrier
    )
    surface, sound = written[Ending.SURFACE], sounds[Ending.SURFACE]
    hashes = [hash_of(text) if text else 0 for text in written + sounds]
    facts = _Facts(
        hashes[0],
        shift_of(surface),
        hashes[len(written)],
        shift_of(sound),
        letter_bits(surface),
        remembered_key_of(form.norm),
        remembered_key_of(form.tag),
        len(form.surface),
        word_class,
        script_of(fold(form.surface)),
        roles,
        _modifier_of(form),
    )
    return as_bytes(*facts, *hashes)


@cache
def _grammar(tag: str, traits: int, is_inflected: bool, potential: bool, is_barrier: bool) -> tuple[int, int]:
    """The `WordClass` and the `Role` flags."""
    is_word = not traits & (Trait.SYMBOL | Trait.SENTENCE_END)
    roles = {
        Role.WORD: is_word,
        Role.CONTENT: traits & (Trait.CONTENT | Trait.NUMBER),
        Role.TOPICAL: traits & Trait.TOPICAL,
        Role.NOUN: tag.startswith(("名詞", "接尾辞-名詞的")),
        Role.PREDICATE: tag.startswith(("動詞", "形容詞", "形状詞-一般")),
        Role.PARTICLE: tag.startswith("助詞"),
        Role.ADVERBIAL: tag.startswith(("副詞", "名詞-普通名詞-副詞可能")),
        Role.INFLECTED: is_inflected,
        Role.POTENTIAL: potential,
        Role.BARRIER: is_barrier or not is_word or tag.startswith("動詞"),
        Role.SENTENCE_END: traits & Trait.SENTENCE_END,
    }
    word_class = next(each for prefix, each in _CLASSES.items() if tag.startswith(prefix))
    return word_class.value, sum(role.value for role, is_so in roles.items() if is_so)


def script_of(text: str) -> int:
    """The `Script` flags of a folded text."""
    return sum(set(map(_script_of_character, text)))


@lru_cache(maxsize=10_000)
def _script_of_character(character: str) -> int:
    if character == "ー":
        return 0
    scripts = ((HIRAGANA, Script.HIRAGANA), (KATAKANA, Script.KATAKANA), (KANJI, Script.KANJI))
    return next((script for pattern, script in scripts if pattern.match(character)), Script.OTHER).value


def _modifier_of(form: Form) -> Modifier:
    if form.surface == "の":
        return Modifier.POSSESSOR
    if form.tag.startswith("連体詞") or (form.surface == "な" and form.tag.startswith("助動詞")):
        return Modifier.ADJECTIVE
    if inflects(form) and form.surface == form.lemma and form.surface not in ("ず", "だ", "です", "ます"):
        return Modifier.ADJECTIVE if form.tag.startswith("形容詞") else Modifier.CLAUSE
    is_nominal = form.tag.startswith(("名詞", "接頭辞", "接尾辞-名詞的")) and form.surface[-1].isalnum()
    is_bound = is_nominal and not form.tag.endswith(_STANDS_ALONE) and form.norm != "御"
    return Modifier.COMPOUND if is_bound else Modifier.NONE
