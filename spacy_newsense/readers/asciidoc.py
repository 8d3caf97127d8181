"""AsciiDoc, a line at a time, as Asciidoctor reads it. Python has no parser of it that gives places."""

import re
from collections.abc import Iterable, Iterator

from .html import ENTITY
from .inline import STRAY_BACKTICK, As, Inline
from .passage import Editable, Passage, width
from .prose import Prose
from .traced import Traced

_IN_BRACKETS = r"(?>(?:[^\[\]\\]++|\\[\s\S]|\[[^\[\]]*+\])*)"
_TARGET = r"[^\s\[\]、。]{0,500}+"
# Documents keep their addresses in attributes.
_LINK = rf"(?:(?:link|xref|mailto|https?|ftp):{_TARGET}|\{{\w[\w-]*\}}[!-Z^-~]{{0,500}}+)"
_ROLE = r"(?:\[[\w .#-]{1,60}\])?"
_INLINE = Inline(
    (r"\\([*_`#+^~{\[<|(])", As.TEXT),
    (r" \+(?=\n|\Z)", As.BREAK),
    STRAY_BACKTICK,
    # Curved quotes, and the same in the older style.
    (r'"`([^`]*[ぁ-ゖ][^`]*)`"', As.PROSE),
    (r"'`([^`]*[ぁ-ゖ][^`]*)`'", As.PROSE),
    (r"``?([^`'\s][^`']*+)''?(?=[^`]*[ぁ-ゖ]|[^`]*\Z)(?![^`'ぁ-ゖ]*+'|[^`\s、。]*+`)", As.PROSE),
    (r"``[^`]+``|`(?!\s|[^`]*。[^`])[^`]+`|\+\+\+[^+]+\+\+\+", As.PLACEHOLDER),
    (rf"footnote(?:ref)?:[\w-]{{0,60}}\[({_IN_BRACKETS})\]", As.NOTE),
    (
        rf"(?:anchor|indexterm):{_TARGET}\[{_IN_BRACKETS}\]|\(\(\([^()]+\)\)\)|\[\[\[?[^\[\]]+\]\]\]?",
        As.NOTHING,
    ),
    (rf"cite(?:np)?:\[{_IN_BRACKETS}\]", As.CITATION),
    (r"\(\(([^()]+)\)\)", As.PROSE),
    (r"(?:indexterm2|btn):\[([^\[\]]+)\]", As.PROSE),
    (rf'{_LINK}\["?([^\[\]]+?)\^?"?(?:, ?\w+=[^\[\]]*+)?\]', As.PROSE),
    (
        rf"(?:{_LINK}|(?:stem|latexmath|asciimath|pass|kbd|menu|image|icon):{_TARGET})"
        rf"\[{_IN_BRACKETS}\]",
        As.PLACEHOLDER,
    ),
    (r"https?://[!-~]+", As.TEXT),  # Its underscores are no emphasis.
    (r"<<[^<>,]+, ?([^<>]+)>>", As.PROSE),
    (r"<<[^<>]+>>", As.PLACEHOLDER),
    (r"\{(?:empty|blank|zwsp|wj|nbsp|sp)\}", As.NOTHING),
    (r"\{\w[\w:-]*\}", As.PLACEHOLDER),
    *((rf"{_ROLE}{mark}{mark}([^{mark}]+){mark}{mark}", As.PROSE) for mark in (r"\*", "_", "#")),
    *(
        (rf"(?<![\w+]){_ROLE}{mark}([^\s{mark}][^{mark}]*+)(?<!\s){mark}(?!\w)", As.PROSE)
        for mark in (r"\*", "_", "#", r"\+")
    ),
    (ENTITY, As.ENTITY),
    is_padded=True,
)
_VERBATIM = re.compile(r"(-{4,}|\.{4,}|\+{4,}|/{4,})\Z|(```)[^`]*\Z")
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|comment|pass|stem|latexmath|asciimath|plantuml|ditaa|graphviz|mermaid)\b|\[,"
)
_DELIMITER = re.compile(r"(?:={4,}|\*{4,}|_{4,}|--|\+|'''|<<<)\Z")
_UNDERLINE = re.compile(r"([=~^+-])\1+\Z")
_TABLE = re.compile(r"([|,:])={3,}\Z")
_CONDITION = re.compile(r"(?:ifn?def|ifeval|endif)::[^\[]*\[(?:(.+)|)\]\Z")
_SETTING = re.compile(r"\[[^\[\]]*\]\Z|\[\[[^\[\]]*\]\]\Z|:!?\w[\w-]*!?:(?: |\Z)")
_SUMMARY = re.compile(r":(?:doctitle|description): +")
_MACRO = re.compile(r"[a-z]+::(?! )[^\[]*\[.*\]\Z")
_TITLE = re.compile(r"(?:={1,6}|#{1,6})[ \t]+|\.(?=[^\s.])")
_ITEM = re.compile(
    r"\s*(?:\*{1,5}|-|\.{1,5}|\d+\.|[A-Za-z]\.|<(?:\d+|\.)>)[ \t]+(?:\[[ x*]\] )?"
    r"|(?:NOTE|TIP|IMPORTANT|CAUTION|WARNING): "
)
_TERM = re.compile(r"([^`]{1,200}?)(?::{2,4}|;;)(?:[ \t]+|\Z)")
# A cell's span, alignment and style stand before its bar.
_BAR = re.compile(r"(?:(?<!\S)[\d.]{0,5}[+*]?[<^>.]{0,3}[adehlmsv]?)?(?<!\\)\|")


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    _Reader(prose).run()
    return prose.passages()


class _Reader:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._lines = (line[: len(line.text.rstrip())] for line in prose.text.lines())
        self._held: list[Traced] = []  # The lines of the paragraph in progress.
        self._separator: re.Pattern[str] | None = None  # Of the cells, inside a table.
        self._is_verbatim = False  # Whether a style has made the next block so.
        self._after_term = False

    def run(self) -> None:
        for line in self._lines:
            self._take(line)
        self._flush()

    def _take(self, line: Traced) -> None:
        text, prose = line.text, self._prose
        if not text:
            self._flush()
        elif self._ends_title(line):
            pass
        elif found := _VERBATIM.match(text):
            self._skip(line, found[1] or found[2])
        elif text.startswith("//"):
            prose.add_comment(line[2:])
        elif found := _CONDITION.match(text):
            if not text.startswith("ifeval") and found[1] and not _SETTING.match(found[1]):
                self._held.append(line.at(found, 1))
        elif _SETTING.match(text) and not (self._held and text.startswith(":")):
            self._flush()
            self._is_verbatim |= bool(_VERBATIM_STYLE.match(text))
            summary = _SUMMARY.match(text)
            value = [line[summary.end() if summary else 0 :]]
            while value[-1].text.endswith(" \\"):
                value[-1:] = [value[-1][:-2], next(self._lines, line[:0])]
            if summary:
                self._held = value
                self._flush()
        elif not self._held and (found := _TITLE.match(text)):
            _INLINE.add_paragraph(prose, line[found.end() :])
        elif self._is_verbatim:
            self._skip(line, text if _DELIMITER.match(text) else "")
        elif found := _TABLE.match(text):
            self._flush()
            self._separator = None if self._separator else _BAR if found[1] == "|" else re.compile(found[1])
        elif _DELIMITER.match(text):
            self._flush()
        elif _MACRO.match(text):
            self._flush()
            prose.add_display(line)
        else:
            self._take_text(line)

    def _take_text(self, line: Traced) -> None:
        after_term, self._after_term = self._after_term, False
        if found := _ITEM.match(line.text):
            self._flush()
            line = line[found.end() :]
        elif found := _TERM.match(line.text):
            self._flush()
            self._take_cells(line.at(found, 1))
            self._flush()
            line, self._after_term = line[found.end() :], found.end() == len(line.text)
        elif line.text[0] in " \t" and not (self._held or after_term or self._separator):
            self._skip(line, "")
            return
        self._take_cells(line)
        if self._separator not in (None, _BAR):
            self._flush()

    def _take_cells(self, line: Traced) -> None:
        done = 0
        for found in self._separator.finditer(line.text) if self._separator else ():
            self._held.append(line[done : found.start()])
            self._flush()
            done = found.end()
        if line.text[done:]:
            self._held.append(line[done:])

    def _ends_title(self, line: Traced) -> bool:
        """Whether this underlines a title in the older style. At another length, it may open a block."""
        if len(self._held) != 1 or self._separator or not _UNDERLINE.match(line.text):
            return False
        title, document = self._held[0], self._prose.text.text
        self._prose.editable = Editable.AT_SAME_WIDTH
        self._flush()
        self._prose.editable = Editable.FREELY
        if (
            title.text.endswith(("。", ":", "："))
            or document[title.starts[0] - 1 : title.starts[0]] not in "\n"
        ):
            return False
        # Asciidoctor counts characters, and its forerunner counted columns.
        return abs(len(title.text) - len(line.text)) < 2 or (
            width(title.text) == len(line.text) and document.startswith("\n\n", line.ends[-1])
        )

    def _skip(self, first: Traced, closing: str) -> None:
        """Pass over a block up to its closing line. A paragraph's is empty."""
        self._flush()
        self._is_verbatim, last = False, first
        for line in self._lines:
            if line.text == closing or (not closing and _DELIMITER.match(line.text)):
                self._prose.add_display(last)
                return
            last = line if line.text else last
        if closing:
            self._prose.report_unclosed(self._prose.text[first.starts[0] :])

    def _flush(self) -> None:
        pieces = [piece for line in self._held if line.text for piece in (line, line[-1:].replaced_by("\n"))]
        _INLINE.add_paragraph(self._prose, Traced.join(pieces[:-1]))
        self._held = []
