"""表記ゆれ: the rarer of two spellings of one word, and mixed commas or stops."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...text.kana import HIRAGANA, KANJI, KATAKANA
from ...text.tokenizer import tokenize
from ...text.tokens import Form, Tokens
from ..typo import Variants
from .writing import Hit, Writing

Tally = Counter[tuple[str, str]]  # By word and spelling, in the order of their first uses.
RarerSpellings = dict[tuple[str, str], Variants]

_MARKS = {"、": "comma", "，": "comma", "。": "stop", "．": "stop"}
_WORDS = ("名詞-普通名詞", "代名詞", "動詞", "形容詞", "形状詞-一般", "副詞", "接続詞", "連体詞")
_INFLECTED = ("動詞", "形容詞")
_LATIN = re.compile("[A-Za-z]{2,}")
_BEFORE_A_MARK = re.compile("[ぁ-ゖァ-ヺー一-鿿々）」』]")
_SAME_SOUND = str.maketrans("ァィゥェォヂヅ", "アイウエオジズ", "ー・ッ")
_SAME_SOUNDS = {
    "ヴア": "バ",
    "ヴイ": "ビ",
    "ヴエ": "ベ",
    "ヴオ": "ボ",
    "ヴ": "ブ",
    "フオ": "ホ",
    "イヤ": "イア",
}
_LONG_VOWEL = re.compile("(?<=[エケセテネヘメレゲゼデベペ])イ|(?<=[オコソトノホモヨロゴゾドボポョ])ウ")
# A verb in kana is often another verb, or an auxiliary that style guides want so. These have one meaning.
_PLAIN_VERBS = frozenset("出来る 分かる 下さる 頂く 致す 繋がる 繋ぐ 頑張る 気付く 行う".split())
_SHORTEST_IN_KANA = 3


class Use(NamedTuple):
    word: str  # The same for all spellings that could replace each other.
    spelling: str  # The dictionary form.
    ending: int  # How many letters of the dictionary form change in inflection.


def tally(texts: Iterable[str]) -> Tally:
    tokens = tokenize(texts)
    return Counter((use.word, use.spelling) for _, use in _uses(tokens, 1, len(tokens)))


def mixed(tallies: Iterable[Tally]) -> RarerSpellings:
    """For each word and spelling that is the rarer. Of two that are as common, the first one met stays."""
    total: Tally = Counter()
    for each in tallies:
        total.update(each)
    commoner: dict[str, list[tuple[str, int]]] = {}
    found = {}
    for (word, spelling), count in total.most_common():
        others = commoner.setdefault(word, [])
        if usual := next((other for other in others if _are_variants(spelling, other[0])), None):
            found[word, spelling] = Variants(spelling, count, *usual)
        else:
            others.append((spelling, count))
    return found


def find(writing: Writing) -> Iterator[Hit]:
    for start, end in writing.spans():
        uses = list(_uses(writing.tokens, writing.position(start), writing.position(end)))
        document = writing.document(start)
        is_alone = document.run_variants is None
        variants_of = mixed([Counter(use[:2] for _, use in uses)]).get if is_alone else document.variants
        for position, use in uses:
            if variants := variants_of((use.word, use.spelling)):
                offset = writing.start(position)
                usual = variants.usual[: len(variants.usual) - use.ending]
                yield Hit(offset, offset + len(use.spelling) - use.ending, [usual], variants)


def _uses(tokens: Tokens, first: int, stop: int) -> Iterator[tuple[int, Use]]:
    forms = [tokens.forms[each] for each in tokens.form_ids[first - 1 : stop + 1].tolist()]
    for position, (before, form, after) in enumerate(zip(forms, forms[1:], forms[2:], strict=False), first):
        if (use := _use_of(form)) is None:
            continue
        if form.surface in _MARKS:  # Not those of 1，000 or of a heading's 1．
            if not _BEFORE_A_MARK.fullmatch(before.surface[-1:]) or before.tag == "名詞-数詞":
                continue
        elif HIRAGANA.fullmatch(form.surface) and _is_reading_or_name(before, form, after):
            continue
        elif use.ending and before.tag == "助詞-接続助詞" and before.norm in ("て", "で"):
            use = use._replace(word=f"て {use.word}")  # Style guides write 見てください, but 本を下さい.
        yield position, use


def _is_reading_or_name(before: Form, form: Form, after: Form) -> bool:
    """Of a word in kana: 防災（ぼうさい）, みらい館."""
    is_in_compound = form.tag.startswith(("名詞-普通名詞-一般", "名詞-普通名詞-サ変"))
    return before.tag == "補助記号-括弧開" or (
        is_in_compound and any(each.tag.startswith(("名詞", "接尾辞")) for each in (before, after))
    )


@lru_cache(maxsize=100_000)
def _use_of(form: Form) -> Use | None:
    surface = form.surface
    if surface in _MARKS:
        return Use(_MARKS[surface], surface, 0)
    if _LATIN.fullmatch(narrow := unicodedata.normalize("NFKC", surface)):
        return Use(f"latin {narrow}", surface, 0)
    if not form.tag.startswith(_WORDS) or not surface.isalpha():
        return None
    if KATAKANA.fullmatch(surface):
        return (
            Use(f"{form.norm} {_sound(surface)}", surface, 0) if len(surface) >= _SHORTEST_IN_KANA else None
        )
    ending = int(form.tag.startswith(_INFLECTED))
    spelling = form.lemma if ending else surface
    stem = spelling[: len(spelling) - ending]
    if HIRAGANA.fullmatch(spelling):
        if form.tag.startswith("動詞"):
            if form.norm not in _PLAIN_VERBS:
                return None
        elif len(spelling) < _SHORTEST_IN_KANA:
            return None
    elif not KANJI.search(spelling) or len(spelling) == 1:  # 話 and 話し are a noun and a verb.
        return None
    if not stem or not surface.startswith(stem):
        return None
    reading = form.reading[: len(form.reading) - len(surface) + len(stem)]
    return Use(
        f"{form.norm} {form.tag.partition('-')[0]} {reading} {spelling[len(stem) :]}", spelling, ending
    )


def _sound(loanword: str) -> str:
    sound = _LONG_VOWEL.sub("", loanword).translate(_SAME_SOUND)
    for written, plain in _SAME_SOUNDS.items():
        sound = sound.replace(written, plain)
    return sound


def _are_variants(one: str, other: str) -> bool:
    """Not if they have different kanji, which may be different words to their writer: 上げる, 挙げる."""
    fewer, more = sorted((set("".join(KANJI.findall(each))) for each in (one, other)), key=len)
    return fewer <= more
