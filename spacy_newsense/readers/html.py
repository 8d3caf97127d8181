"""HTML, whether a whole page or the tags inside another format."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import cache
from html.parser import HTMLParser

from . import maths
from .passage import JAPANESE, PLACEHOLDER, Passage, line_starts
from .prose import Prose
from .traced import Traced

ENTITY = r"&(?:#\d{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};)"

_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li main menu nav "
    "noscript ol option p section select summary table tbody td tfoot th thead title tr ul".split()
)
_PHRASES = frozenset("a b big em font i mark rb ruby s small span strong sub sup u wbr".split())
_OBJECTS = frozenset({"img", "input"})
_CODE = frozenset({"code", "kbd", "samp", "tt", "var", "math", "svg"})
_DISPLAYS = frozenset({"pre", "textarea"})
_UNSEEN = frozenset({"script", "style"})
_NAME = re.compile(r"<(/?)([^\s/>]*)")
# The end tag of a reading may be left out.
_READING = re.compile(r"<r(?:t|p|tc)\b.{0,300}?(?=</r(?:t|p|tc|uby)\b|<r[tpb]\b)", re.I | re.DOTALL)
_NOTE_MARK = re.compile(
    r"<sup\b[^<>]*>\s*(?:<a\b|[\[(（※*†注]|[\d,-]+[)）])|<(?:a|sup)\b[^<>]*(?:footnote-ref|noteref|headerlink)"
)
_DESCRIPTION = re.compile(
    r"""<meta(?=(?:[^>"']|"[^"]*"|'[^']*')*?\s(?:name|property)\s*=\s*["']?(?:og:|twitter:)?description\b)"""
    r"""(?:[^>"']|"[^"]*"|'[^']*')*?\scontent\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""",
    re.IGNORECASE,
)
_LONGEST_PHRASE = 2000
_ENTITY = re.compile(ENTITY)
_MATHS = re.compile(f"{maths.IN_PARENTHESES}|{maths.IN_BRACKETS_WITHOUT_JAPANESE}|{maths.IN_TWO_DOLLARS}")
# A quote that is left open runs past the end of its tag, and mostly into the next attribute's.
_RUNAWAY = r"""{0}[^{0}<>]*+(?:>|</?[A-Za-z])[^{0}]*+(?:\Z|(?<==){0}|{0}(?![\s>]|/>))"""
_OPEN_QUOTE = "|".join(_RUNAWAY.format(quote) for quote in "\"'")
_QUOTED = re.compile(""""[^"]*"|'[^']*'""")
_TAG = re.compile(
    rf"""<[A-Za-z](?>(?:[^<>=]++|=\s*+(?!{_OPEN_QUOTE})(?:{_QUOTED.pattern})?)*)(?:(>)|=\s*+(["']))?"""
)


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    add_html(prose, prose.text)
    return prose.passages()


def add_html(prose: Prose, markup: Traced) -> None:
    _Parser(prose, markup).run()


def add_escaped_text(prose: Prose, text: Traced) -> None:
    prose.add_text(text.sub(_ENTITY, html.unescape))


def add_tag(prose: Prose, text: Traced, start: int, end: int, *, may_be_mention: bool = False) -> int:
    """Take in one tag, and return the offset from which to read on: past its content, if that is no prose.

    An element that is not closed hides nothing. With `may_be_mention`, such a tag stands for a noun.
    """
    markup = text[start:end]
    found = _NAME.match(markup.text)
    assert found
    is_end, name = found[1], found[2].lower()
    if name in _BLOCKS or (is_end and name in _DISPLAYS):
        prose.end_paragraph()
    elif name == "br":
        prose.break_line(markup)
    elif is_end:
        pass
    elif name == "meta" and (description := _DESCRIPTION.match(markup.text)):
        prose.begin_note()
        add_escaped_text(prose, markup.at(description, description.lastindex or 0))
        prose.end_note()
    elif reading := _READING.match(text.text, start):
        return max(end, reading.end())
    elif _NOTE_MARK.match(text.text, start):
        return end_of_element(text.text, name, end) or end
    elif name in _CODE or name in _DISPLAYS or name in _UNSEEN:
        closed = None if markup.text.endswith("/>") else end_of_element(text.text, name, end)
        if name in _CODE or (may_be_mention and not closed):
            prose.add_placeholder(text[start : closed or end])
        elif name in _DISPLAYS:
            prose.add_display(text[start : closed or end])
        return closed or end
    elif name in _OBJECTS or (
        may_be_mention
        and name not in _PHRASES
        and text.text.find(f"</{found[2]}", end, end + _LONGEST_PHRASE) < 0
    ):
        prose.add_placeholder(markup)
    return end


def end_of_element(text: str, name: str, start: int) -> int | None:
    """The offset past the next end tag of this name, unless another such element starts first."""
    found = _tags_named(name).search(text, start)
    return found.end() if found and found[1] else None


@cache
def _tags_named(name: str) -> re.Pattern[str]:
    """An end tag that stands alone in backticks is only mentioned."""
    return re.compile(rf"(?!(?<=`)</\w+>`)<(/){re.escape(name)}\s*>|<{re.escape(name)}[\s>]", re.I)


def _mended(tag: re.Match[str]) -> str:
    """The tag at its own length, without what would make it swallow the text that follows."""
    if tag[2]:
        return tag[0][:-1] + "_"
    is_comparison = not tag[1] and JAPANESE.search(_QUOTED.sub("", tag[0]))  # As in a<bのとき.
    return "_" + tag[0][1:] if is_comparison else tag[0]


class _Parser(HTMLParser):
    def __init__(self, prose: Prose, markup: Traced) -> None:
        super().__init__()
        self._prose = prose
        self._markup = markup
        self._line_starts = line_starts(markup.text)
        self._resume = 0

    def run(self) -> None:
        # With no entities to convert, the parser gives text at its length in the source. Some versions
        # raise on "<![", and take quadratic time in close() over an unfinished tag.
        self.feed(_TAG.sub(_mended, self._markup.text.replace("&", "_").replace("<![", "<!_")))
        opening = self.get_starttag_text() if self.cdata_elem else ""
        if unread := len(self.rawdata):
            self._prose.report_unclosed(self._markup[-unread - len(opening or "") :])

    def handle_data(self, data: str) -> None:
        if self._offset() >= self._resume and self.cdata_elem not in _UNSEEN:
            text = self._markup[self._offset() : self._offset() + len(data)]
            add_escaped_text(self._prose, text.sub(_MATHS, PLACEHOLDER))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if (start := self._offset()) >= self._resume:
            end = start + len(self.get_starttag_text() or "")
            resume = add_tag(self._prose, self._markup, start, end)
            self._resume = start if tag in _UNSEEN else resume

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS and self._offset() >= self._resume:
            self._prose.end_paragraph()

    def handle_comment(self, data: str) -> None:
        start = self._offset() + len("<!--")
        if start > self._resume:
            self._prose.add_comment(self._markup[start : start + len(data)])

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
