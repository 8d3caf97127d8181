"""The kana that come out when one key of the romaji goes wrong."""

import unicodedata
from random import Random

from spacy_newsense.text.kana import to_hiragana, to_katakana

_ROWS = (
    "あいうえお かきくけこ さしすせそ たちつてと なにぬねの はひふへほ まみむめも "
    "やいゆえよ らりるれろ わいうえを がぎぐげご ざじずぜぞ だぢづでど ばびぶべぼ ぱぴぷぺぽ"
).split()
_SMALL = dict(zip("ぁぃぅぇぉゃゅょっ", "あいうえおやゆよつ", strict=True))
_ALIKE = (
    "ずづ",
    "じぢ",
    "はわ",
    "おを",
    "おう",
    "えへ",
    "んっー",
    "ゃゅょ",
    "ぁぃぇぉ",
    "しつ",
    "そん",
    "のん",
    "いー",
    "うー",
)
_PLACES = {kana: (row, vowel) for row in reversed(_ROWS) for vowel, kana in enumerate(row)}
_ALL = "".join(_ROWS[:10]) + "んんっっ"


def voiced_otherwise(kana: str) -> list[str]:
    bare = unicodedata.normalize("NFD", kana)[0]
    voiced = (unicodedata.normalize("NFC", bare + mark) for mark in ("", "\u3099", "\u309a"))
    return [each for each in voiced if len(each) == 1 and each != kana]


def _marked_otherwise(kana: str) -> list[str]:
    """With or without a voicing mark, in another size, or confused by sound or shape."""
    sized = (each for pair in _SMALL.items() if kana in pair for each in pair)
    alike = (each for group in _ALIKE if kana in group for each in group)
    return sorted({*voiced_otherwise(kana), *sized, *alike} - {kana})


def mistyped(character: str, random: Random) -> str:
    """Another kana of the same script. It may be the same one."""
    kana, chance = to_hiragana(character), random.random()
    if kana not in _PLACES or chance < 0.25:
        other = random.choice(_marked_otherwise(kana) or _ALL)
    else:
        row, vowel = _PLACES[kana]
        if chance < 0.5:
            other = random.choice(row)
        elif chance < 0.65:
            other = _ROWS[0][vowel]
        else:
            other = random.choice(_ROWS)[vowel] if chance < 0.82 else random.choice(_ALL)
    return other if kana == character != "ー" else to_katakana(other)


def stray(before: str, random: Random) -> str:
    """A hiragana that a key too many adds after another."""
    chance = random.random()
    if chance < 0.3 and (place := _PLACES.get(to_hiragana(before))):
        return _ROWS[0][place[1]]
    return random.choice("いいうるるしたんっおあれまなてす") if chance < 0.8 else random.choice(_ALL)
