"""Pairs the brackets of a document."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# Either width closes the other, since the mixture is no missing bracket.
_OPENER_OF = dict(zip("）)」』】〕］]》", "（（「『【〔［［《", strict=True))
_WIDE = {"(": "（", "[": "［"}
CLOSER_OF = dict(zip("（(「『【〔［[《", "）)」』】〕］]》", strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join([*_OPENER_OF, *CLOSER_OF]))}]")
_LETTER = "ぁ-ゖァ-ヺ一-鿿々"
_OPENS_PROSE = re.compile(f"[「『【]|.[{_LETTER}\\dA-Za-zＡ-Ｚａ-ｚ※（( ]{{0,12}}[{_LETTER}]{{2}}")
_ENDS_PROSE = re.compile(rf"(?:[{_LETTER}][{_LETTER}ー]|\d[{_LETTER}])[。！？…）)]*\Z")
# What a list or a note puts before a lone closer: 1), ア), 注), 回答者).
_LABEL = re.compile(r"(?:(?:\A|[\s。、，：:・／※])[^\s。、]{1,5}|[\d一二三四五六七八九十注例])\Z")
_LONGEST_QUOTATION = 40  # In paragraphs.
_MOST_UNPAIRED = 10
_REACH = 12


class Bracket(NamedTuple):
    paragraph: int
    offset: int
    mark: str


class Pairing(NamedTuple):
    strays: list[Bracket]
    shared: set[int]  # The paragraphs with a bracket whose partner is in another.


def pair(paragraphs: Sequence[str]) -> Pairing:
    strays: list[Bracket] = []
    shared: set[int] = set()
    waiting: list[Bracket] = []
    for number, text in enumerate(paragraphs):
        while waiting and number - waiting[0].paragraph > _LONGEST_QUOTATION:
            strays.append(waiting.pop(0))
        # Each paragraph of a long quotation may open it again.
        if waiting and _is_reopened(waiting[-1], number, text):
            shared.add(waiting.pop().paragraph)
        for bracket in _unpaired(number, text):
            opener = _OPENER_OF.get(bracket.mark)
            if opener is None:
                waiting.append(bracket)
            elif own := [each for each in waiting if _WIDE.get(each.mark, each.mark) == opener]:
                shared.update([number, own[-1].paragraph])
                waiting.remove(own[-1])
            else:
                strays.append(bracket)
    return Pairing(sorted(strays + waiting), shared)


def _is_reopened(bracket: Bracket, number: int, text: str) -> bool:
    return (
        bracket.mark in "「『" and bracket.paragraph == number - 1 and text.lstrip().startswith(bracket.mark)
    )


def _unpaired(number: int, text: str) -> list[Bracket]:
    """Those that one paragraph leaves, less what is no bracket: a list's 1), or the cheek of an emoticon."""
    opened: dict[str, list[int]] = {}
    left = []
    for match in _BRACKET.finditer(text):
        mark = match[0]
        if mark in CLOSER_OF:
            opened.setdefault(_WIDE.get(mark, mark), []).append(match.start())
        elif own := opened.get(_OPENER_OF[mark]):
            own.pop()
        elif not _is_label(text, match.start()):
            left.append(match.start())
    for offsets in opened.values():
        left += offsets
    # So many are a drawing or code, and pairing them across paragraphs would take quadratic time.
    return (
        [Bracket(number, offset, text[offset]) for offset in sorted(left)]
        if 0 < len(left) <= _MOST_UNPAIRED
        else []
    )


def _is_label(text: str, offset: int) -> bool:
    return text[offset] in ")）" and _LABEL.search(text, max(0, offset - _REACH), offset) is not None


def is_in_prose(text: str, offset: int) -> bool:
    """Whether a bracket has Japanese on its inner side, unlike one of an emoticon or a formula."""
    if text[offset] in CLOSER_OF:
        return _OPENS_PROSE.match(text, offset) is not None
    return text[offset] in "」』】" or _ENDS_PROSE.search(text, max(0, offset - _REACH), offset) is not None
