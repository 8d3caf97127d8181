"""Which of JMdict's entries are expressions, and the patterns of their spellings."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from spacy_newsense.dictionary.entries import Entry, fold
from spacy_newsense.expressions.finder import LONGEST_PATTERN
from spacy_newsense.expressions.patterns import (
    LONGEST_JOINT,
    Departure,
    Element,
    Role,
    doubled,
    inflects,
    is_potential,
    match,
)
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.kana import HIRAGANA, KANJI, to_hiragana, to_katakana
from spacy_newsense.text.tokenizer import SplitMode, tokenize
from spacy_newsense.text.tokens import BOUNDARY, Form

FIGURATIVE = {"id", "proverb", "yoji"}
_PHRASE = re.compile(f"({KANJI.pattern}[ぁ-ん]?)([がをにの])(.{{2,}})")
_SHORTEST_IN_KANA = 7  # Shorter kana are too often other words: ことにする is not 異にする.
_SHORTEST_WITHOUT_TOPIC = 6
_FORMAL_NOUNS = frozenset("こと もの ところ とき ため わけ ほう よう うち はず まま".split())
_AUXILIARY_VERBS = frozenset("見る 来る 行く 居る 有る おく 置く 仕舞う 呉れる 貰う 遣る 下さる 頂く".split())


class Wording(NamedTuple):
    pattern: tuple[Element, ...]
    forms: list[Form]  # One for each element.
    is_reading: bool  # The kana of an entry that is usually written with kanji.
    is_misread: bool  # Sudachi reads the spelling otherwise, so it is more often another phrase.


class Anchors(NamedTuple):
    """A wording's first two words."""

    lead: int  # The number of tokens before the first.
    reach: int  # How far from it the second can be.
    firsts: set[str]  # The keys that each can have in a text.
    seconds: set[str]


def is_tagged(entry: Entry) -> bool:
    return any("exp" in sense.pos or not FIGURATIVE.isdisjoint(sense.misc) for sense in entry.senses)


def wordings_of(entry: Entry) -> list[Wording]:
    """None for an entry that is a word, a compound or mere grammar."""
    spellings = [fold(each.text) for each in entry.spellings]
    if not is_tagged(entry) and not (spellings and _PHRASE.search(spellings[0])):
        return []
    readings = [to_hiragana(fold(each.text)) for each in entry.readings]
    in_kana = not spellings or "uk" in entry.senses[0].misc
    kana = [fold(each.text) for each in entry.readings if in_kana or len(each.text) >= _SHORTEST_IN_KANA]
    usual = _forms(spellings[0] if spellings else kana[0], "C")
    if len(usual) == 1:
        usual = list(_splits(usual[0].surface))[-1]
    if not _is_expression(entry, usual):
        return []
    wordings: list[Wording] = []
    for text in spellings + kana:
        for forms in _splits(text):
            if not 2 <= len(forms) <= LONGEST_PATTERN or any(_covers(each, forms) for each in wordings):
                continue
            pattern = _pattern(forms, entry, readings)
            if sum(element.role in (Role.WORD, Role.PREDICATE) for element in pattern) >= 2:
                is_misread = text in spellings and not _sounds(forms) & set(map(_unvoiced, readings))
                wordings.append(Wording(pattern, forms, text not in spellings and not in_kana, is_misread))
    return wordings


def _covers(wording: Wording, forms: list[Form]) -> bool:
    found = match(wording.pattern, [*forms, BOUNDARY], 0)
    return found is not None and len(found.own) == len(forms) and not found.departures & ~Departure.KANA


def anchors_of(wording: Wording) -> Anchors:
    pattern, forms = wording.pattern, wording.forms
    first, second, *_ = (
        place for place, each in enumerate(pattern) if each.role in (Role.WORD, Role.PREDICATE)
    )
    reach = LONGEST_JOINT + 1 if pattern[first + 1].role == Role.JOINT else second - first
    return Anchors(first, reach, _keys(pattern[first], forms[first]), _keys(pattern[second], forms[second]))


def _keys(element: Element, form: Form) -> set[str]:
    keys = {element.word, element.kana, form.lemma if HIRAGANA.fullmatch(form.surface) else form.norm}
    if not traits_of(form) & Trait.CONTENT and HIRAGANA.fullmatch(form.surface):
        keys.add(form.surface)
    if form.tag.startswith("名詞") and len(element.kana) > 1:
        keys.add(to_katakana(element.kana))
    for verb in filter(doubled, (element.word, element.kana) if form.tag.startswith("動詞") else ()):
        keys |= {verb[:-1] + ending for ending in ("うくつる" if verb == element.kana else "うくる")}
    if element.word == "無い":
        keys |= {"ある", "有る", "ござる"}
    return keys - {""}


def _forms(text: str, mode: SplitMode) -> list[Form]:
    tokens = tokenize([text], mode)
    return [tokens.form(position) for position in range(1, len(tokens) - 1)]


def _splits(text: str) -> Iterator[list[Form]]:
    """As either of spaCy's usual modes splits it, and around a particle that Sudachi takes into a word."""
    yield _forms(text, "C")
    yield (short := _forms(text, "A"))
    if len(short) == 1 and inflects(short[0]) and (parts := _PHRASE.fullmatch(text)):
        particle = Form(parts[2], parts[2], parts[2], "助詞-格助詞", to_katakana(parts[2]))
        yield [*_forms(parts[1], "C"), particle, *_forms(parts[3], "C")]


def _is_expression(entry: Entry, forms: list[Form]) -> bool:
    """Not grammar, such as について, ことができる and やってみる, which is in every line."""
    words = [form for form in forms if not form.tag.startswith(("助", "補助記号"))]
    if len(words) < 2 or forms[0] != words[0]:
        return False
    if not FIGURATIVE.isdisjoint(entry.senses[0].misc):
        return True
    has_case = any(form.tag.startswith("助詞-格助詞") for form in forms[1:-1])
    if not (has_case or is_tagged(entry)):  # 目の当たり is a phrase, though JMdict calls it a noun.
        return False
    first, second, *more = words
    is_topical = [bool(traits_of(form) & Trait.TOPICAL) for form in words]
    if not any(is_topical):
        is_long = sum(len(form.reading) for form in forms) >= _SHORTEST_WITHOUT_TOPIC
        has_kanji_noun = has_case and first.tag.startswith("名詞") and first.surface in ("物", "為")
        return has_kanji_noun or (is_long and first.tag.startswith(("代名詞", "副詞")))
    if not is_topical[0] and (
        first.norm in ("為る", "無い") or to_hiragana(first.reading) in ("ほう", "よう")
    ):
        return False
    if more:
        return True
    return not (
        first.tag.startswith("連体詞")  # その後
        or (inflects(first) and not has_case and not is_topical[1])  # 強いところ, 良くなる
        or (forms[1].surface in ("て", "で") and inflects(first) and second.norm in _AUXILIARY_VERBS)
        or all(form.tag.startswith(("名詞", "接頭辞", "接尾辞-名詞的")) for form in forms)  # 導入済み
    )


def _pattern(forms: list[Form], entry: Entry, readings: list[str]) -> tuple[Element, ...]:
    elements = []
    is_negated = forms[-1].surface == "ない" and forms[-1].tag.startswith("助動詞")
    last = len(forms) - 1 - is_negated
    for place, form in enumerate(forms):
        is_free = place == last and inflects(form) and (is_negated or form.surface == form.lemma)
        if place > last:
            elements.append(Element(Role.NEGATIVE, form.surface))
        elif form.tag.startswith("助") and not (
            is_free and form.norm in ("れる", "られる", "せる", "させる")
        ):
            elements.append(Element(Role.JOINT if _is_joint(forms, place) else Role.FUNCTION, form.surface))
        else:
            # From kana, Sudachi only guesses the word: はな as 花, where the entry has 鼻.
            is_guess = entry.spellings and HIRAGANA.fullmatch(form.surface)
            word = form.lemma if is_guess or is_potential(form) else form.norm
            sound = to_hiragana(form.reading)
            kana = _lemma_in_kana(form) if any(sound in reading for reading in readings) else ""
            kana = (
                ""
                if kana in _FORMAL_NOUNS and form.norm not in ("物", "事", "所", "時", "為", "訳")
                else kana
            )
            inflection = sound[-1:] if inflects(form) and not is_free else ""
            elements.append(Element(Role.PREDICATE if is_free else Role.WORD, word, kana, inflection))
    return tuple(elements)


def _is_joint(forms: list[Form], place: int) -> bool:
    return (
        0 < place < len(forms) - 1
        and forms[place].surface in ("が", "を", "に", "で")
        and forms[place - 1].tag.startswith(("名詞", "接尾辞-名詞的"))
        and forms[place + 1].tag.startswith(("動詞", "形容詞", "形状詞-一般"))
    )


def _lemma_in_kana(form: Form) -> str:
    stem = len(list(takewhile(bool, map(eq, form.surface, form.lemma))))
    sound = to_hiragana(form.reading)
    return sound[: len(sound) - len(form.surface) + stem] + to_hiragana(form.lemma[stem:])


def _sounds(forms: list[Form]) -> set[str]:
    sound = "".join(to_hiragana(form.reading) for form in forms if not form.tag.startswith("補助記号"))
    # Sudachi gives these one reading, wherever they stand.
    return {_unvoiced(each) for each in (sound, sound.replace("ゆう", "いう"), sound.replace("なん", "なに"))}


def _unvoiced(kana: str) -> str:
    return re.sub("[\u3099\u309a、・]", "", unicodedata.normalize("NFD", kana))
