"""Clean prose that can still name its place in the file as saved."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from ..messages import _
from .ruby import without_ruby
from .traced import Traced

# Stands for code or an address, so that the words on either side do not join. The training text has it too.
PLACEHOLDER = "X"

_EXCERPT_MARGIN = 100  # As much of a line as a terminal report ever shows.
_LONGEST = 5000
_PIECE = re.compile(
    rf".{{1,{_LONGEST}}}\Z|.{{1,{_LONGEST}}}[。！？]|.{{1,{_LONGEST}}}[、，．\s]|.{{{_LONGEST}}}", re.DOTALL
)
JAPANESE = re.compile("[ぁ-ヿ\u3400-\u9fff\uf900-\ufaffｦ-ﾟ\U00020000-\U0003ffff]")
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
_COMBINING = "\u0300-\u036f\u3099\u309aﾞﾟ"
_VARIANT = "｡-ﾝ\u2f00-\u2fd5"  # Half-width kana, and the radicals that text copied from a PDF has for kanji.
_INVISIBLES = re.compile(f"[{_INVISIBLE}]+")
_UNCOMPOSED = re.compile(f"[^{_COMBINING}][{_COMBINING}]{{1,4}}|[{_VARIANT}]")
_CODE_OR_URL = re.compile(
    # Backticks that no reader took for markup may be stray, so they hide no grammar, except in a string.
    r'`(?:[^`"ぁ-ゖ、。，．]|"[^`"、。，．]{0,100}"){1,200}`'
    r"|※［＃[^［］]{1,200}］"  # It describes a character that Aozora could not encode.
    # Japanese belongs to an address where it follows a separator, unless it starts as a particle does.
    r"|(?:(?:https?|ftp|file)://|www\.)(?:[!#-&(-;=?-_a-~]+|(?<=[/=#_:(+-])(?![ぁ-ゖ])[\w・]+)+"
)
_NEEDS_CLEANING = re.compile(f"[`［{_INVISIBLE}{_COMBINING}{_VARIANT}]")


class Editable(Enum):
    """How far a passage's characters may be changed in its file."""

    FREELY = auto()
    AT_SAME_WIDTH = auto()  # Its markup is drawn to fit it, as a table's rules may be.
    AMONG_JAPANESE = auto()  # It lies in a program or in data, where any ASCII may be syntax.
    NEVER = auto()


class Part(NamedTuple):
    """What a person looks for in a file that has no lines of its own: a page, a slide, a cell."""

    title: str  # A message, such as "page {name}".
    name: str | int = ""
    first_line: int = 1  # As its passages count lines.
    first_number: int = 1  # What a person calls that line.

    @property
    def label(self) -> str:
        """The same in every language."""
        return self.title.format(name=self.name)

    def __str__(self) -> str:
        return _(self.title).format(name=self.name)


def with_part(path: str, part: Part | None) -> str:
    return f"{path} ({part})" if part else path


class Place(NamedTuple):
    """Lines and columns count characters of the file as saved, from 1. In Word, a line is a paragraph."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int  # Just past the last character.
    text: str  # Spelt as in the file, less any markup and line break inside it.
    part: Part | None = None  # If there is one, lines count from its beginning.


class Passage(NamedTuple):
    """One paragraph. Use `text` and the methods, whose `start` and `end` are offsets into `text`."""

    text: str
    path: str
    source: str  # The paragraph as saved, with a margin.
    line: int  # Where `source` begins.
    column: int
    origin: int  # The value in `starts` that stands for the beginning of `source`.
    starts: Sequence[int]
    ends: Sequence[int]
    unchecked: Sequence[int]  # The values in `starts` at which comments turn the check off, on, off...
    editable: Editable
    parts: Sequence[Part] = ()  # Those in which it lies, in order. A paragraph may go on to the next page.

    def locate(self, start: int, end: int) -> Place:
        (line, column), (end_line, end_column) = map(self.position, self.span(start, end))
        part = next((each for each in reversed(self.parts) if each.first_line <= line), None)
        before = part.first_line - part.first_number if part else 0
        text = self._as_found(start, end)
        return Place(self.path, line - before, column, end_line - before, end_column, text, part)

    def excerpt(self, start: int, end: int) -> tuple[str, str, str]:
        """The line on which a span begins: the part before the span, the span, and the part after."""
        first, last = self.span(start, end)
        marked, wrapped, _ = self.source[first:last].partition("\n")
        if marked.isascii():  # Written as escapes, which nobody can read.
            return self.text[:start], self.text[start:end], self.text[end:]
        after = "" if wrapped else self.source[last:].partition("\n")[0]
        return self.source[:first].rpartition("\n")[2], marked, after

    def is_checked(self, start: int) -> bool:
        return bisect_right(self.unchecked, self.starts[start]) % 2 == 0

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The same span as offsets into `source`."""
        return self.starts[start] - self.origin, self.ends[end - 1] - self.origin

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset into `source`."""
        if breaks := self.source.count("\n", 0, offset):
            return self.line + breaks, offset - self.source.rfind("\n", 0, offset)
        return self.line, self.column + offset

    def _as_found(self, start: int, end: int) -> str:
        characters = []
        for index in range(start, end):
            saved = self.source[slice(*self.span(index, index + 1))]
            if not saved.isascii() and normalize(saved) == self.text[index]:
                characters.append(saved)
            else:
                characters.append(self.text[index])
        return "".join(characters)


def in_part(part: Part, passages: Iterable[Passage]) -> Iterator[Passage]:
    """Text that was decoded from a file has no place there at which to change it."""
    return (passage._replace(parts=(part,), editable=Editable.NEVER) for passage in passages)


class Source:
    """Whole lines of a file as saved, from which a reader takes its passages."""

    def __init__(self, path: str, text: str, first_line: int = 1) -> None:
        self.path = path
        self.text = text
        self.first_line = first_line
        self.line_starts = line_starts(text)

    def line_start(self, index: int) -> int:
        """The offset of a line, counted from 0. Lines past the last begin where the text ends."""
        return self.line_starts[index] if index < len(self.line_starts) else len(self.text)

    def line_index(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def passages(
        self, prose: Traced, unchecked: Sequence[int] = (), editable: Editable = Editable.FREELY
    ) -> Iterator[Passage]:
        """Clean one paragraph. It gives no passage if it has no Japanese, and several if it is very long.

        `unchecked` holds the offsets at which the check goes off, on, off and so forth.
        """
        prose = _cleaned(prose).strip()
        short = len(prose.text) <= _LONGEST
        for piece in [prose] if short else (prose[slice(*m.span())] for m in _PIECE.finditer(prose.text)):
            if JAPANESE.search(piece.text):
                yield self._passage(piece, unchecked, editable)

    def _passage(self, prose: Traced, unchecked: Sequence[int], editable: Editable) -> Passage:
        first, last = prose.starts[0], prose.ends[-1]
        index = self.line_index(first)
        origin = max(self.line_starts[index], first - _EXCERPT_MARGIN)
        return Passage(
            prose.text,
            self.path,
            self.text[origin : last + _EXCERPT_MARGIN],
            self.first_line + index,
            origin - self.line_starts[index] + 1,
            origin,
            prose.starts,
            prose.ends,
            unchecked[bisect_right(unchecked, first) // 2 * 2 : bisect_right(unchecked, last)],
            editable,
        )


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\n", text))] if "\n" in text else [0]


def width(text: str) -> int:
    """In the columns of a terminal, by which tables and underlines are drawn."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def normalize(text: str) -> str:
    """Compose NFD and widen half-width kana. Full-width letters and digits stay as they are."""
    return normalized(Traced.of(text)).text


def normalized(text: Traced) -> Traced:
    return text.sub(_INVISIBLES, "").sub(_UNCOMPOSED, partial(unicodedata.normalize, "NFKC"))


def _cleaned(prose: Traced) -> Traced:
    if _NEEDS_CLEANING.search(prose.text) or "://" in prose.text or "www." in prose.text:
        return without_ruby(normalized(prose)).sub(_CODE_OR_URL, PLACEHOLDER)
    return without_ruby(prose)
