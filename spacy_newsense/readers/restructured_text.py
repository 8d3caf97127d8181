"""reStructuredText. docutils finds the blocks; no directive is run, so none needs to be known."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, ClassVar

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList
from docutils.utils import new_document

from ..messages import _
from .directives import MAY_HOLD_DIRECTIVE
from .inline import Inline
from .passage import JAPANESE, Editable, Passage
from .prose import Prose
from .sphinx import CODE_DIRECTIVES, INLINE_RULES, UNTITLED_DIRECTIVES
from .traced import Traced

_INLINE = Inline(*INLINE_RULES, is_padded=True)
_EXPLICIT = re.compile(r"\.\. +(?:\[[^\s\]]+\]|(?:\|[^|]+\| +)?(?P<directive>\w[\w:.+-]*?) ?::)(?: +|$)")
_OPTION = re.compile(r":([\w-]+):(?: +|$)")
_CSV_CELL = re.compile(r'"((?:[^"]|"")*)"|([^,\s"][^,\n]*)')
_TABLE_BORDER = re.compile(r"=+(?: +=+)+\Z")
# docutils copies the rest of its input at each list, so a long file is given to it in parts.
_PART_LINES = 500


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    add_restructured_text(prose, prose.text)
    return prose.passages()


def add_restructured_text(prose: Prose, text: Traced) -> None:
    reader = _Reader(prose, text.lines())
    lines = [line.expandtabs().rstrip() for line in text.text.split("\n")]
    for start, end in _parts(lines):
        document = new_document("", _settings())
        document.reporter.attach_observer(reader.note_message)
        machine = states.RSTStateMachine(_STATES, "Body")
        try:
            machine.run(StringList(lines[start:end], ""), document, start, inliner=reader)
        except RecursionError:
            reader.report(machine.abs_line_offset(), _("nested too deeply"))
        machine.unlink()


def _parts(lines: list[str]) -> Iterator[tuple[int, int]]:
    start, in_table = 0, False
    for index in range(1, len(lines)):
        if _TABLE_BORDER.match(lines[index - 1]):
            in_table = bool(lines[index])
        if index - start >= _PART_LINES and not (in_table or lines[index - 1]) and lines[index][:1].strip():
            yield start, index
            start = index
    yield start, len(lines)


@cache
def _settings() -> Any:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5  # Past the gravest, so that it neither prints nor stops.
    return settings


class _Reader:
    """Takes the place of docutils' inline parser, which is handed each block of prose and its line."""

    def __init__(self, prose: Prose, lines: list[Traced]) -> None:
        self.prose = prose
        self.lines = lines
        self._done: dict[int, int] = {}  # The cells of a row share a line.

    def init_customizations(self, settings: object) -> None:
        pass

    def parse(self, text: str, line: int, *_context: object) -> tuple[list[Any], list[Any]]:
        if JAPANESE.search(text):
            _INLINE.add_paragraph(self.prose, self.trace(text.split("\n"), line - 1))
        return [], []

    def trace(self, texts: Iterable[str], first_line: int) -> Traced:
        pieces = []
        for index, text in enumerate(texts, first_line):
            if words := text.split():
                found = self._find(words, index, self._done.get(index, 0)) or self._find(words, index, 0)
                if found:
                    pieces += [found, found[-1:].replaced_by("\n")]
                elif JAPANESE.search(text):
                    self.report(index, _("the layout is unclear"))
        return Traced.join(pieces[:-1])

    def _find(self, words: list[str], index: int, end: int) -> Traced | None:
        """Word by word, since docutils has turned tabs into spaces."""
        line, start = self.lines[min(index, len(self.lines) - 1)], None
        for word in words:
            if (found := line.text.find(word, end)) < 0:
                return None
            start, end = found if start is None else start, found + len(word)
        self._done[index] = end
        return line[start:end]

    def note_message(self, message: Any) -> None:
        """An error quotes the lines that docutils drops."""
        quoted = "".join(each.astext() for each in message.findall(nodes.literal_block))
        if message["level"] >= 3 and JAPANESE.search(quoted):
            self.report(message.get("line", 1) - 1, message[0].astext().partition("\n")[0].rstrip("."))

    def report(self, index: int, cause: str) -> None:
        problem = _("this block was not read ({cause})").format(cause=cause)
        self.prose.report(self.last_written(index).starts[0], problem)

    def last_written(self, index: int) -> Traced:
        """The nearest line that is not empty, from this one upwards."""
        earlier = (self.lines[each] for each in range(min(index, len(self.lines) - 1), -1, -1))
        return next((line for line in earlier if line.text), self.prose.text)


class _Reading(states.RSTState):
    """Mixed into each state of the parser."""

    nested_sm_cache: ClassVar[list[Any]] = []
    inliner: Any

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.nested_sm_kwargs["state_classes"] = _STATES

    def runtime_init(self) -> None:
        super().runtime_init()
        self.state_machine.match_titles = True  # Sphinx allows them in some directives.

    def section(self, title: str, source: str, style: object, lineno: int, messages: object) -> None:
        prose = self.inliner.prose
        before, prose.editable = prose.editable, Editable.AT_SAME_WIDTH
        self.inline_text(title, lineno)
        prose.editable = before

    def build_table_row(self, rowdata: Any, tableline: int) -> Any:
        prose = self.inliner.prose
        before, prose.editable = prose.editable, Editable.AT_SAME_WIDTH
        for *_spans, offset, cell in filter(None, rowdata):
            if JAPANESE.search("".join(cell)):
                self.nested_parse(cell, tableline + offset - 1, nodes.entry())
        prose.editable = before
        return nodes.row()

    def literal_block(self) -> Any:
        block = super().literal_block()
        self._add_display()
        return block

    def explicit_construct(self, match: re.Match[str]) -> tuple[list[Any], bool]:
        """A directive, a footnote, a comment or a link's target."""
        found = _EXPLICIT.match(match.string)
        if not match.string[match.end() :] and self.state_machine.is_next_line_blank():
            return [], True  # An empty comment takes no indented text.
        block, _indent, offset, blank_finish = self.state_machine.get_first_known_indented(
            (found or match).end(), strip_top=False
        )
        if found:
            self.inliner.trace([found[0]], offset)  # The text may repeat the label.
            self._read_body((found["directive"] or "").lower(), list(block), offset)
        elif MAY_HOLD_DIRECTIVE.search("".join(block)):
            self.inliner.prose.add_comment(self.inliner.trace(block, offset))
        return [], blank_finish

    def _read_body(self, directive: str, lines: list[str], offset: int) -> None:
        head = [*lines, ""].index("", 1) if directive else 0
        is_read = not (directive in CODE_DIRECTIVES or directive in UNTITLED_DIRECTIVES or ":" in directive)
        for index, line in enumerate(lines[:head]):
            if option := _OPTION.match(line):
                is_read = False
            lines[index] = line if is_read else ""
            if option and option[1] == "caption":
                self.inline_text(line[option.end() :], offset + index + 1)
        if directive in CODE_DIRECTIVES:
            self._add_display()
        elif directive == "csv-table":
            self.inline_text("\n".join(lines[:head]), offset + 1)
            for cell in self.inliner.trace(lines[head:], offset + head).find_all(_CSV_CELL):
                _INLINE.add_paragraph(self.inliner.prose, cell)
        else:
            self.nested_parse(StringList(lines, ""), offset, nodes.container())

    def _add_display(self) -> None:
        self.inliner.prose.add_display(self.inliner.last_written(self.state_machine.abs_line_offset()))


_STATES = tuple(type(each.__name__, (_Reading, each), {}) for each in states.state_classes)
