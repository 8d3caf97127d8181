"""A dash or the kanji 一 in place of the long-vowel mark ー, and that mark in place of 一."""

import re
from collections.abc import Iterator

from ...text.tokenizer import is_listed
from .writing import Hit, Writing

_DASHES = "一―‐‑–—−－─━-"
_LOOK_ALIKE = re.compile(f"[{_DASHES}](?<=[ァ-ヲ].)(?![{_DASHES}])")
_FOR_ONE = re.compile(
    "ー(?:(?<=[統唯同均第択]ー)|(?<=[がでをはもにの、。\n]ー)(?=[番緒般致応層覧瞬旦貫環]|生懸命|つ[のでを目]))"
)
_BEFORE, _AFTER = re.compile(r"[ァ-ヺー]+\Z"), re.compile("[ァ-ヺー]*")
_LONGEST_PART = 12
_SHORTEST_WORD = 3
_AFTER_A_NOUN = tuple("がをにはのでともへや")


def find(writing: Writing) -> Iterator[Hit]:
    text = writing.text
    yield from (Hit(*match.span(), ["一"]) for match in _FOR_ONE.finditer(text))
    for match in _LOOK_ALIKE.finditer(text):
        start, end = match.span()
        (before,) = _BEFORE.findall(text, max(0, start - _LONGEST_PART), start)
        after = _AFTER.findall(text, end, end + _LONGEST_PART)[0]
        if after:  # A dash between two words is meant, as in パリ―ローマ.
            is_meant = _is_word(before) and _is_word(after)
        elif match[0] == "一":  # データ一覧, クラス一の
            is_meant = (
                _is_word(before)
                or len(before) < _SHORTEST_WORD
                or not text.startswith((*_AFTER_A_NOUN, "。", "、"), end)
            )
        else:
            is_meant = not text.startswith(_AFTER_A_NOUN, end) and (_is_word(before) or text[end].isalnum())
        if not is_meant and _is_word(word := f"{before}ー{after}"):
            yield Hit(start - len(before), end + len(after), [word])


def _is_word(text: str) -> bool:
    return len(text) >= _SHORTEST_WORD and is_listed(text)
