"""Turns tokens into targets and their contexts, in the same way for training and for use."""

import re
import unicodedata
from enum import IntFlag, auto
from functools import cache, cached_property, lru_cache

import numpy as np

from ..arrays import Bools, Ints, Keys, as_bytes, remembered_key_of
from .lexicon import Lexicon
from .network import Expectations, Network
from .network_inputs import vector_rows_of
from .tokens import BOUNDARY, Form, Tokens

NOWHERE = 0  # The position of a missing neighbour. It holds a boundary, whose keys are all 0.
_NOWHERE = np.array([NOWHERE])

_HIRAGANA = re.compile("[ぁ-ゟー]+")
_KANJI = re.compile("[々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_JAPANESE = re.compile(f"[ぁ-ゖァ-ヺ]|{_KANJI.pattern}")
# Light verbs and formal nouns: content words by their tags, but they say nothing about the topic.
_LIGHT_WORDS = frozenset(
    "為る 居る 有る 成る 出来る 言う 無い 御座る 下さる 致す よる 因る つく おく 仕舞う "
    "こと 事 物 為 所 時 訳 筈 方 侭 そう こう どう".split()
)


class Trait(IntFlag):
    CONTENT = auto()  # A noun, verb, adjective or adverb.
    TOPICAL = auto()  # A content word that is not light.
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()  # 形容詞 and 形状詞.
    NAME = auto()
    NUMBER = auto()
    AFFIX = auto()
    PARTICLE = auto()
    SYMBOL = auto()
    JAPANESE = auto()  # Holds kana or kanji.
    KANJI = auto()
    HIRAGANA = auto()  # All in hiragana.
    SENTENCE_END = auto()
    ENDING = auto()  # 助動詞.


_TRAITS_BY_TAG = {
    "名詞-普通名詞": Trait.CONTENT | Trait.NOUN,
    "名詞-固有名詞": Trait.CONTENT | Trait.NOUN | Trait.NAME,
    "名詞-数詞": Trait.NUMBER,
    "動詞": Trait.CONTENT | Trait.VERB,
    "形容詞": Trait.CONTENT | Trait.ADJECTIVE,
    "形状詞-一般": Trait.CONTENT | Trait.ADJECTIVE,
    "形状詞-タリ": Trait.CONTENT | Trait.ADJECTIVE,
    "副詞": Trait.CONTENT,
    "接頭辞": Trait.AFFIX,
    "接尾辞": Trait.AFFIX,
    "助詞": Trait.PARTICLE,
    "助動詞": Trait.ENDING,
    "補助記号": Trait.SYMBOL,
    "記号": Trait.SYMBOL,
}


@lru_cache(maxsize=1024)
def _traits_of_tag(tag: str) -> int:
    return next((int(traits) for prefix, traits in _TRAITS_BY_TAG.items() if tag.startswith(prefix)), 0)


@lru_cache(maxsize=100_000)
def traits_of(form: Form) -> int:
    """The form's `Trait` flags, as a plain integer because arithmetic on flags is slow."""
    if form == BOUNDARY:
        return Trait.SENTENCE_END.value
    surface = unicodedata.normalize("NFKC", form.surface)
    # Sudachi tags emoji and invisible characters as nouns.
    if not any(map(str.isalnum, surface)):
        ends = any(mark in surface for mark in "。!?") or form.surface == "．"
        return Trait.SYMBOL.value | ends * Trait.SENTENCE_END.value
    traits = _traits_of_tag(form.tag)
    if traits & Trait.CONTENT.value and form.norm not in _LIGHT_WORDS:
        traits |= Trait.TOPICAL.value
    if _JAPANESE.search(surface):
        traits |= Trait.JAPANESE.value
    if _KANJI.search(surface):
        traits |= Trait.KANJI.value
    if _HIRAGANA.fullmatch(surface):
        traits |= Trait.HIRAGANA.value
    return traits


@lru_cache(maxsize=100_000)
def _describe(form: Form) -> bytes:
    surface = unicodedata.normalize("NFKC", form.surface)
    texts = (surface, form.norm, form.lemma, form.tag, form.tag.partition("-")[0], form.reading)
    return as_bytes(*map(remembered_key_of, texts), traits_of(form))


class Contexts:
    """Facts about every position of some tokens, each as an array of shape (positions,)."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon, network: Network | None = None) -> None:
        self.tokens = tokens
        self.lexicon = lexicon
        self.network = network
        by_form = np.frombuffer(b"".join(map(_describe, tokens.forms)), dtype=np.uint64).reshape(-1, 7).T
        self._word_by_form = by_form[1]
        columns = by_form.take(tokens.form_ids, axis=1)
        self.surface: Keys = columns[0]
        self.word: Keys = columns[1]  # Sudachi's normalised form.
        self.lemma: Keys = columns[2]  # The dictionary form, spelt as in the text.
        self.tag: Keys = columns[3]
        self.pos: Keys = columns[4]  # The top level of the tag.
        self.reading: Keys = columns[5]
        self.traits: Ints = columns[6].astype(np.int32)
        self._having: dict[int, Bools] = {}
        ends = self.has(Trait.SENTENCE_END)
        self.sentence: Ints = ends.cumsum() - ends

    def only(self, positions: Ints) -> "Contexts":
        """As `Tokens.only`. What the network has already read is not read again."""
        if len(positions) == len(self.tokens):
            return self
        contexts = Contexts(self.tokens.only(positions), self.lexicon, self.network)
        if "expectations" in vars(self):
            contexts.expectations = Expectations._make(each[positions] for each in self.expectations)
        return contexts

    def has(self, traits: Trait) -> Bools:
        """Whether each position has any of the traits. The array is shared, so it is read-only."""
        bits = int(traits)
        having = self._having.get(bits)
        if having is None:
            having = self._having[bits] = (self.traits & bits).astype(bool)
            having.setflags(write=False)
        return having

    @cached_property
    def targets(self) -> Ints:
        """The positions that can have a sense and a score: Japanese content words other than names."""
        return (self.has(Trait.CONTENT) & self.has(Trait.JAPANESE) & ~self.has(Trait.NAME)).nonzero()[0]

    @cached_property
    def row(self) -> Ints:
        """The word's row in `lexicon.vectors`."""
        return self.lexicon.vectors.rows_of(self._word_by_form)[self.tokens.form_ids]

    @cached_property
    def topic_class(self) -> Ints:
        """The word's class in the fused thesaurus."""
        return self.lexicon.thesaurus.classes_of(self._word_by_form)[self.tokens.form_ids]

    @cached_property
    def expectations(self) -> Expectations:
        """What the context network makes of each position. All the models share this one reading."""
        assert self.network is not None, "Make these contexts through `Model.contexts`."
        forms, vectors = self.tokens.forms, self.lexicon.vectors
        rows = vector_rows_of(forms, self._word_by_form, vectors)
        return self.network.read(forms, self.tokens.form_ids, rows, self.has(Trait.TOPICAL), vectors)

    def beside(self, positions: Ints, offset: int | Ints) -> Ints:
        """The position `offset` tokens away in the same sentence, or NOWHERE. Arguments broadcast."""
        others = np.minimum(np.maximum(positions + offset, 0), len(self.tokens) - 1)
        return others * (self.sentence[others] == self.sentence[positions])

    def around(self, positions: Ints, among: Bools, width: int, last: Ints | None = None) -> Ints:
        """The nearest positions that are `among`, in the same sentence. Shape (n,) -> (n, 2 * width).

        The first `width` columns go leftwards from the target, and the rest rightwards, from `last` if given.
        """
        chosen = np.concatenate([_NOWHERE, among.nonzero()[0], _NOWHERE])
        on_right, steps = _steps(width)
        own = positions[:, None] if last is None else np.where(on_right, last[:, None], positions[:, None])
        # Past either end of `chosen`, clipping lands on NOWHERE.
        others = chosen.take(chosen[:-1].searchsorted(own + on_right) + steps, mode="clip")
        others *= self.sentence[others] == self.sentence[own]
        return others


@cache
def _steps(width: int) -> tuple[Ints, Ints]:
    """For each column of `around`: whether it is on the right, and its distance from the first word there."""
    return np.repeat([0, 1], width), np.concatenate([-1 - np.arange(width), np.arange(width)])
