"""Doubled marks, and brackets that are left open or were never opened."""

import re
from collections.abc import Iterator

from ..repeats import Repeats
from .brackets import CLOSER_OF, Bracket, is_in_prose, pair
from .writing import Hit, Writing

_MARKS = "。、，．,.！？!?・…‥"
# Exactly two. Three are an ellipsis, and ！！ is emphasis.
_DOUBLED = re.compile(
    f"[。、，．,.！？](?<=[ぁ-ゖァ-ヺー一-鿿々）」』].)(?:(?<=[。、，．,])[。、，．,]|(?<=[。、])\\.(?![A-Za-z])|。)(?![{_MARKS}])"
)
_ELLIPSES = ("。。。", "、、、", "。。", "、、")
_HABIT = 3  # So many doubled marks in a document are its writer's ellipsis.
_CASUAL = re.compile(r"[！!♪☆★♡〜～^＾\U0001f300-\U0001faff]|笑[)）\s]|笑$|[wｗ]{2}|・・|。。。|、、、")
_TRAILING_OFF = re.compile(r"(?:[がしてでとにはもなねよかぁぇー]|けど|から|たら|のに|かも)\Z")
# Notes and web writers leave a last aside open, as in （笑, but then its sentence has no end either.
_REST_OF_SENTENCE = re.compile(".{4,300}[。．]")
# What an open bracket likely holds: up to the と that reports it, or else the rest of a short sentence.
_PLAIN = r"(?:\w|[、，・](?=\w)){2,40}?"
_REPORTED = "(?:と|って)、?(?:[言思聞書答話呼尋述語叫考]|い[うっいわ])"
_QUOTED, _ASIDE = re.compile(f"{_PLAIN}(?={_REPORTED}|[。．])"), re.compile(f"{_PLAIN}(?=[。．])")


def find(writing: Writing) -> Iterator[Hit]:
    yield from _doubled(writing)
    for start, end in writing.spans():
        yield from _brackets(writing, start, end)


def _doubled(writing: Writing) -> Iterator[Hit]:
    text = writing.text
    for match in _DOUBLED.finditer(text):
        start = match.start()
        first, second = text[start], text[start + 1]
        if first in "。．！？" and second in "、，," and not "ぁ" <= text[start - 1] <= "ゖ":
            continue  # The end of a name or of a bracketed example.
        if second == "." and text[match.end()] in "/*":
            continue  # A path or a pattern.
        if first in "！？" and not "ぁ" <= text[start - 1] <= "ゖ":
            continue
        if first == second and _is_ellipsis(writing, start, writing.document(start)):
            continue
        # At the end of a paragraph, the stop is the one that was meant.
        is_last = text[match.end()] == "\n" and first in "、，,"
        yield Hit(*match.span(), list(dict.fromkeys([second, first] if is_last else [first, second])))


def _is_ellipsis(writing: Writing, start: int, document: Repeats) -> bool:
    text = writing.text
    ends_clause = text[start] in "。．" or text[start + 2] in "\n 」）"
    return bool(
        (ends_clause and _TRAILING_OFF.search(text, max(0, start - 2), start))
        or (text[start] == "、" and ends_clause)
        or _CASUAL.search(writing.paragraph(start))
        or sum(map(document.count, _ELLIPSES)) >= _HABIT
    )


def _brackets(writing: Writing, start: int, end: int) -> Iterator[Hit]:
    text = writing.text[start:end]
    paragraphs = text.split("\n")
    strays = pair(paragraphs).strays
    if not strays or writing.document(start).shares_brackets(text):
        return
    starts = [start]
    for paragraph in paragraphs:
        starts.append(starts[-1] + len(paragraph) + 1)
    while strays:
        bracket = strays.pop(0)
        paragraph, replacement = paragraphs[bracket.paragraph], ""
        if not is_in_prose(paragraph, bracket.offset):
            continue
        if strays and _is_mismatch(bracket, strays[0]):
            bracket, replacement = strays.pop(0), CLOSER_OF[bracket.mark]
        elif bracket.mark in "（(" and not _REST_OF_SENTENCE.match(paragraph, bracket.offset):
            continue
        offset = starts[bracket.paragraph] + bracket.offset
        if bracket.mark in CLOSER_OF:
            yield from _closed(writing, offset)
        yield Hit(offset, offset + 1, [replacement])


def _closed(writing: Writing, offset: int) -> Iterator[Hit]:
    """The open bracket with what it likely holds. It yields to any flag in there."""
    mark = writing.text[offset]
    is_aside = mark in "（("
    if inside := (_ASIDE if is_aside else _QUOTED).match(writing.text, offset + 1):
        closed, without = mark + inside[0] + CLOSER_OF[mark], inside[0]
        # An aside seldom follows a particle.
        is_stray = is_aside and writing.form_at(offset - 1).tag.startswith("助詞")
        yield Hit(offset, inside.end(), [without, closed] if is_stray else [closed, without])


def _is_mismatch(opener: Bracket, closer: Bracket) -> bool:
    return opener.paragraph == closer.paragraph and opener.mark in CLOSER_OF and closer.mark not in CLOSER_OF
