"""What a token's spelling and tag tell of it, beyond its traits."""

import re
import unicodedata
from enum import IntFlag, auto
from functools import lru_cache
from itertools import compress

import numpy as np

from ..arrays import Ints
from ..text.kana import KANJI
from ..text.tokens import Form, Tokens


class Shape(IntFlag):
    # Sorts of word.
    LOANWORD = auto()
    RESPELT = auto()  # A native word in katakana: ハマる, ネタ.
    ONE_KANJI = auto()
    TWO_KANJI = auto()
    ADVERBIAL = auto()
    MAY_BE_AUXILIARY = auto()
    # What stands beside a word.
    SCRAP = auto()  # What the tokenizer makes of kana that it cannot read.
    KATAKANA = auto()
    LATIN = auto()
    PREFIX = auto()
    SUFFIX = auto()
    CONJUGATED = auto()
    TE = auto()
    CASE = auto()
    OPENS = auto()
    CLOSES = auto()
    TITLE_MARK = auto()


_KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]*")
_HIRAGANA = re.compile("[ぁ-ゖー]+")


@lru_cache(maxsize=100_000)
def _shape_of(form: Form) -> int:
    surface, norm, tag = unicodedata.normalize("NFKC", form.surface), form.norm, form.tag
    kanji, is_loanword = sum(map(len, KANJI.findall(norm))), _KATAKANA.fullmatch(norm)
    in_hiragana, in_katakana = _HIRAGANA.fullmatch(surface), _KATAKANA.fullmatch(surface)
    is_conjugated = tag.startswith(("動詞", "形容詞", "助動詞"))
    facts = {
        Shape.LOANWORD: is_loanword,
        Shape.RESPELT: not is_loanword and _KATAKANA.match(surface) and not _KATAKANA.match(norm),
        Shape.ONE_KANJI: kanji == len(norm) == 1,
        Shape.TWO_KANJI: kanji == len(norm) == 2,
        Shape.ADVERBIAL: "副詞" in tag,
        Shape.MAY_BE_AUXILIARY: "非自立" in tag,
        Shape.SCRAP: not is_conjugated
        and (len(surface) < 3 if in_hiragana else in_katakana and len(surface) < 2),
        Shape.KATAKANA: in_katakana,
        Shape.LATIN: surface.isascii() and any(map(str.isalpha, surface)),
        Shape.PREFIX: tag.startswith("接頭辞"),
        Shape.SUFFIX: tag.startswith("接尾辞"),
        Shape.CONJUGATED: is_conjugated,
        Shape.TE: tag == "助詞-接続助詞" and surface in ("て", "で"),
        Shape.CASE: tag.startswith("助詞") and surface in ("が", "を"),
        Shape.OPENS: tag.endswith("括弧開") or surface == '"',
        Shape.CLOSES: tag.endswith("括弧閉") or surface == '"',
        Shape.TITLE_MARK: surface in set("『』【】《》〈〉[]"),
    }
    return sum(compress(facts, facts.values()))


def shapes_of(tokens: Tokens) -> Ints:
    """The `Shape` flags at each position."""
    return np.fromiter(map(_shape_of, tokens.forms), np.int32, len(tokens.forms))[tokens.form_ids]
