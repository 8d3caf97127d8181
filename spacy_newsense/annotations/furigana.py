"""The readings of a text's kanji: the chosen sense's where the text is spelt so, and else Sudachi's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..dictionary.entries import Entry, NamedSense, fold
from ..entries import Kind
from ..text.kana import KANJI, to_hiragana
from ..text.tokenizer import parts_of
from ..text.tokens import Form, Tokens
from .annotator import WordUse

# Digits and ヶ are read with their kanji: 1人, 一ヶ月.
_BASE = re.compile(rf"(\d*(?:{KANJI.pattern}|[〆〇ヵヶ])+)")
_NUMERAL = re.compile("[一二三四五六七八九十百千万]")
_KANA = re.compile("[ぁ-ゖー]+")
_UNVOICED = str.maketrans(
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ", "かきくけこさしすせそたちつてとはひふへほはひふへほ"
)


class Ruby(NamedTuple):
    start: int  # Character offsets.
    end: int
    kana: str


class Token(NamedTuple):
    start: int
    form: Form

    @property
    def end(self) -> int:
        return self.start + len(self.form.surface)


def tokens_by_text(tokens: Tokens) -> Iterator[list[Token]]:
    every = list(
        map(Token, tokens.starts.tolist(), (tokens.forms[each] for each in tokens.form_ids.tolist()))
    )
    for boundary, end in pairwise([0, *tokens.text_ends.tolist()]):
        yield [token for token in every[boundary:end] if token.form.surface]


def furigana(
    text: str, tokens: list[Token], uses: Sequence[WordUse], entry: Callable[[int], Entry]
) -> list[Ruby]:
    """In order. None overlaps another, or crosses the edge of a use, which a page could not draw."""
    starts = [token.start for token in tokens]
    is_read, rubies = bytearray(len(text)), []
    edges, reach = set(), 0
    for use in uses:
        if use.start >= reach:
            edges |= {use.start, reach := use.end}

    def add(found: Sequence[Ruby], offset: int) -> None:
        for ruby in found:
            start, end = ruby.start + offset, ruby.end + offset
            if not any(is_read[start:end]) and edges.isdisjoint(range(start + 1, end)):
                is_read[start:end] = b"\1" * (end - start)
                rubies.append(Ruby(start, end, ruby.kana))

    for use in uses:
        if use.sense and use.sense.reading and KANJI.search(text, use.start, use.end):
            own = tokens[bisect_right(starts, use.start) - 1 : bisect_left(starts, use.end)]
            add(_from_sense(text, use, use.sense, entry(use.sense.entry), own), use.start)
    for token in tokens:
        add(aligned(token.form.surface, token.form.reading), token.start)
        # A long compound may have an entry for only some of its parts.
        if not all(is_read[each.start()] for each in KANJI.finditer(text, token.start, token.end)) or (
            not edges.isdisjoint(range(token.start + 1, token.end))
        ):
            offset = token.start
            for part in parts_of(token.form):
                add(aligned(part.surface, part.reading), offset)
                offset += len(part.surface)
    return sorted(rubies)


def _from_sense(
    text: str, use: WordUse, sense: NamedSense, entry: Entry, tokens: list[Token]
) -> Sequence[Ruby]:
    # The kanji of 来る changes its reading as it inflects.
    if any(token.form.norm.endswith("来る") for token in tokens):
        return ()
    reading, spellings = sense.reading or "", _spellings(entry, sense)
    written = text[use.start : use.end]
    spelling = next((each for each in _plain_forms(text, use, tokens) if fold(each) in spellings), None)
    if spelling is None:
        return ()
    if tokens[0].start < use.start:
        reading = _voiced_as_in(tokens[0].form.reading, reading)
    found = aligned(spelling, reading)
    is_spelt_so = all(written[ruby.start : ruby.end] == spelling[ruby.start : ruby.end] for ruby in found)
    # Where a phrase's reading cannot be dealt out, those of its words do better.
    is_dealt_out = all(_BASE.fullmatch(spelling, ruby.start, ruby.end) for ruby in found)
    return found if is_spelt_so and (is_dealt_out or use.kind == Kind.WORD) else ()


def _spellings(entry: Entry, sense: NamedSense) -> set[str]:
    """Not other kanji than the headword's, or rare ones: 秋 is listed for とき, but is seldom read so."""
    only = next((each.only_spellings for each in entry.readings if each.text == sense.reading), ())
    kanji = _kanji_of(sense.headword or "")
    return {
        fold(each.text)
        for each in entry.spellings
        if (_kanji_of(each.text) == kanji if kanji else each.is_usual) and each.text in (only or [each.text])
    }


def _kanji_of(spelling: str) -> str:
    """Less its numerals, since the headword of 三十分 is ３０分."""
    return _NUMERAL.sub("", "".join(KANJI.findall(spelling)))


def _plain_forms(text: str, use: WordUse, tokens: list[Token]) -> Iterator[str]:
    """As it is written, and with each token as the last, uninflected. These keep 行なう apart from 行う."""
    yield text[use.start : use.end]
    for token in reversed(tokens):
        yield (text[: token.start][use.start :] + token.form.lemma)[max(use.start - token.start, 0) :]


def _voiced_as_in(compound: str, reading: str) -> str:
    """会社 is がいしゃ in 運送会社."""
    compound = to_hiragana(compound)
    start = compound.translate(_UNVOICED).rfind(to_hiragana(reading).translate(_UNVOICED))
    return compound[start : start + len(reading)] if start > 0 else reading


@lru_cache(maxsize=50_000)
def aligned(written: str, reading: str) -> tuple[Ruby, ...]:
    """A reading dealt out to each run of kanji, by the kana between them. Empty if it does not fit."""
    reading, bases = to_hiragana(reading), list(_BASE.finditer(written))
    if not bases or not _KANA.fullmatch(reading):
        return ()
    between = [re.escape(to_hiragana(each)) for each in _BASE.split(written)[::2]]
    shortest, longest = (re.fullmatch(run.join(between), reading) for run in ("(.+?)", "(.+)"))
    if shortest is None or longest is None:
        return ()
    if shortest.groups() != longest.groups():  # 物の怪 could be も + のけ, or もの + け.
        kana = reading[shortest.start(1) : shortest.end(len(bases))]
        return (Ruby(bases[0].start(), bases[-1].end(), kana),)
    return tuple(Ruby(*base.span(), kana) for base, kana in zip(bases, shortest.groups(), strict=True))
