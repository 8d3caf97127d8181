"""Markdown's blocks, by markdown-it, with the rules that sites add to CommonMark."""

import re
from bisect import bisect_left
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from . import jsx, maths
from .html import end_of_element
from .sphinx import CODE_DIRECTIVES, PROSE_DIRECTIVES, UNTITLED_DIRECTIVES

SHORTCODE = r"\{\{[^{}]{1,500}\}\}|\{%[^{}]{1,500}%\}"

_DEEPEST = 40
_INTERRUPTS = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_BULLETS = re.compile(r"(?:[-*+>]\s+|\d+[.)]\s+)*")
_ADMONITION = re.compile(
    r"""(?:!!!|\?\?\?\+?)(?=[ \w]) *(?:[\w-]+(?: +|$))*(?:"(.*)"|(.*))|===[!+]{0,2} +["'](.*)["']""", re.ASCII
)
_FENCE = re.compile(
    r"(?P<marks>:{3,}|/{3,}|`{3,}|~{3,}) *(?:\{(?P<directive>[\w:+-]+)\}|(?P<name>[\w-]*)(?: *\|)?) *"
    r"(?:\[(?P<bracketed>.*)\](?!\()|(?P<title>.*))",
    re.ASCII,
)
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
_COMMENT = re.compile(r"% (.*)|\[//\]: *(?:#|<>) *[(\"](.*)[)\"]\s*$|\([^\s()]+\)=\s*$")
_DISPLAY = re.compile(
    rf"(?:{maths.IN_TWO_DOLLARS}|{maths.IN_BRACKETS_WITHOUT_JAPANESE}|{maths.IN_ENVIRONMENT}"
    r"|\{(?:%-?|\{[<%]) *(?P<code>highlight|comment)\b(?:(?!\{(?:%-?|\{[<%]) *(?P=code))[\s\S])*?"
    r"(?:end|/ ?)(?P=code) *-?[%>]\}\}?)(?: *\{#[^{}\n]*\}| *\([\w-]+\))?[ \t]*$",
    re.MULTILINE | re.ASCII,
)
_STATEMENT = re.compile(jsx.STATEMENT, re.ASCII)
_RAW = re.compile(r"<(?:(pre|script|style|textarea)(?=[\s>])|!--)", re.IGNORECASE)
_COMMENT_MARK = re.compile(r"<!--(?!>)|(-->)")


class Kind(Enum):
    TEXT = auto()
    TABLE_ROW = auto()
    HTML = auto()
    COMMENT = auto()
    DISPLAY = auto()
    UNCLOSED = auto()
    RESTRUCTURED_TEXT = auto()


class Block(NamedTuple):
    kind: Kind
    start: int
    end: int
    content: str | None = None  # If it differs from the source by the marks of the blocks around it.
    columns: int = 0


def blocks_of(text: str, is_mdx: bool, env: dict[str, Any]) -> list[Block]:
    """`env` receives the definitions of links."""
    state = _State(text, _parser(is_mdx), env, [])
    state.blocks, state.directives, state.is_mdx = [], [], is_mdx
    state.md.block.tokenize(state, 0, state.lineMax)
    state.flush()
    return state.blocks


class _State(StateBlock):
    """Keeps blocks in place of tokens, which take several times the memory."""

    blocks: list[Block]
    directives: list[str]  # The backticks of the open directives that hold prose.
    is_mdx: bool

    def push(self, ttype: str, tag: str, nesting: Any) -> Token:
        self.flush()  # A rule fills in its token after pushing it.
        return super().push(ttype, tag, nesting)

    def add(self, block: Block) -> None:
        self.flush()
        self.blocks.append(block)

    def flush(self) -> None:
        for token in self.tokens:
            if token.map and token.type in ("inline", "html_block", "fence", "code_block"):
                first, last = token.map[0], max(token.map[0], token.map[1] - 1)
                start, end = self.begin(first), self.eMarks[last]
                if token.type in ("inline", "html_block"):
                    kind = Kind.TEXT if token.type == "inline" else Kind.HTML
                    content = None if token.content == self.src[start:end] else token.content
                    self.blocks.append(Block(kind, start, end, content))
                elif token.info.strip() == "{eval-rst}":
                    self.blocks.append(
                        Block(Kind.RESTRUCTURED_TEXT, self.eMarks[first], self.eMarks[last - 1])
                    )
                else:
                    is_unclosed = token.type == "fence" and self._is_unclosed(token, last - first, end)
                    self.blocks.append(Block(Kind.UNCLOSED if is_unclosed else Kind.DISPLAY, start, end))
            elif token.type.endswith(("list_close", "blockquote_close")) and self.blocks:
                # A sentence may go on after a list, as it may after code.
                self.blocks.append(Block(Kind.DISPLAY, max(0, self.blocks[-1].end - 1), self.blocks[-1].end))
        self.tokens.clear()

    def _is_unclosed(self, fence: Token, later_lines: int, end: int) -> bool:
        """It runs to the end of the file, or takes the next fence's closing line for its own."""
        if fence.content.isascii():
            return False
        inner_lines = fence.content.removesuffix("\n").count("\n") + 1
        if inner_lines == later_lines and end >= self.eMarks[-2]:
            return True
        return bool(re.search(rf"\n\n{fence.markup}[A-Za-z{{][^`\n]*\n", fence.content))

    def begin(self, line: int) -> int:
        return self.bMarks[line] + self.tShift[line]

    def line_of(self, offset: int) -> int:
        return bisect_left(self.eMarks, offset)

    def match(self, pattern: re.Pattern[str], line: int) -> re.Match[str] | None:
        return pattern.match(self.src, self.begin(line), self.eMarks[line])

    def nest(self, line: int, end: int, deepest: int = 1000) -> None:
        """Read what is indented from a line on as blocks, where CommonMark would see code."""
        self.line = line
        first = self.skipEmptyLines(line)
        if first < end and self.sCount[first] > self.blkIndent:
            outer, self.blkIndent = self.blkIndent, min(self.sCount[first], deepest)
            self.level += 1
            self.md.block.tokenize(self, line, end)
            self.level -= 1
            self.blkIndent = outer


def _too_deep(state: _State, line: int, end: int, silent: bool) -> bool:
    """Past its limit on nesting, the parser would drop the rest of the file."""
    if state.level < _DEEPEST or not (bullets := state.match(_BULLETS, line)):
        return False
    state.add(Block(Kind.TEXT, bullets.end(), state.eMarks[line]))
    state.line = line + 1
    return True


def _table(state: _State, line: int, end: int, silent: bool) -> bool:
    """markdown-it drops the cells that the header lacks, so it only tells where a table begins."""
    if not rules_block.table(state, line, end, True):
        return False
    if not silent:
        columns = len(re.findall("-+", state.src[state.begin(line + 1) : state.eMarks[line + 1]]))
        terminators = state.md.block.ruler.getRules("blockquote")
        state.add(Block(Kind.TABLE_ROW, state.begin(line), state.eMarks[line], None, columns))
        line += 2
        while line < end and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent:
            if state.src[state.begin(line)] != "|" and any(
                rule(state, line, end, True) for rule in terminators
            ):
                break
            state.add(Block(Kind.TABLE_ROW, state.begin(line), state.eMarks[line], None, columns))
            line += 1
        state.line = line
    return True


def _admonition(state: _State, line: int, end: int, silent: bool) -> bool:
    """MkDocs' admonitions and tabs."""
    found = state.match(_ADMONITION, line)
    if found and not silent:
        state.add(Block(Kind.TEXT, *found.span(found.lastindex or 0)))
        state.nest(line + 1, end, state.sCount[line] + 4)
    return bool(found)


def _container(state: _State, line: int, end: int, silent: bool) -> bool:
    """The first or last line of a ::: block or of a MyST directive. Between them is ordinary Markdown."""
    found = state.match(_FENCE, line)
    if not found:
        return False
    marks, directive = found["marks"], found["directive"] or ""
    if marks[0] in "`~":
        closes = state.directives and found[0].rstrip() == marks and marks.startswith(state.directives[-1])
        if not closes and directive.partition(":")[0] not in PROSE_DIRECTIVES:
            return False
        if not silent:
            state.directives = state.directives[:-1] if closes else [*state.directives[-_DEEPEST:], marks]
    if silent:
        return True
    start, line = state.begin(line), line + 1
    if directive in CODE_DIRECTIVES:
        while line < end and not state.src.startswith(marks, state.begin(line)):
            line += 1
        state.add(
            Block(Kind.DISPLAY if line < end else Kind.UNCLOSED, start, state.eMarks[min(line, end - 1)])
        )
        state.line = min(line + 1, end)
        return True
    if directive not in UNTITLED_DIRECTIVES:
        state.add(Block(Kind.TEXT, *found.span(found.lastgroup or 0)))
    while line < end and state.match(_OPTION, line):
        line += 1
    state.line = line
    if found["name"] or (found["title"] and not directive):
        state.nest(line, end)
    return True


def _comment(state: _State, line: int, end: int, silent: bool) -> bool:
    """MyST's comments and labels, and a link's definition that serves as a comment."""
    found = state.match(_COMMENT, line)
    if found and not silent:
        state.add(Block(Kind.COMMENT, *found.span(found.lastindex or 0)))
        state.line = line + 1
    return bool(found)


def _display(state: _State, line: int, end: int, silent: bool) -> bool:
    """Maths, a template's highlighted code, and MDX's imports and exports."""
    found = _DISPLAY.match(state.src, state.begin(line), state.eMarks[end - 1])
    if not found and state.is_mdx and not (silent or state.level):
        found = _STATEMENT.match(state.src, state.begin(line), state.eMarks[end - 1])
    if found and not silent:
        state.add(Block(Kind.DISPLAY, *found.span()))
        state.line = state.line_of(found.end()) + 1
    return bool(found)


def _tags(state: _State, line: int, end: int, silent: bool) -> bool:
    """Lines that hold only components' tags, expressions or shortcodes."""
    found = _tag_line(state.is_mdx).match(state.src, state.begin(line), state.eMarks[end - 1])
    if not found or _RAW.match(found[0]):
        return False
    if not silent:
        state.add(Block(Kind.TEXT, *found.span()))
        state.line = state.line_of(found.end()) + 1
        if (
            found[0].startswith("<")
            and not found[0].startswith("</")
            and not found[0].rstrip().endswith("/>")
        ):
            state.nest(state.line, end)
    return True


@cache
def _tag_line(is_mdx: bool) -> re.Pattern[str]:
    # An element of code is left to the paragraph, where its content is passed over.
    items = (
        rf"(?!<code\b){jsx.TAG}|{jsx.EXPRESSION}" if is_mdx else f"{jsx.COMPONENT}|{jsx.COMMENT}|{SHORTCODE}"
    )
    return re.compile(rf"(?:(?>{items})[ \t]*)+$", re.MULTILINE | re.ASCII)


def _html(state: _State, line: int, end: int, silent: bool) -> bool:
    """CommonMark runs an unclosed <pre> to the end of the file, and ends one in a <div> too soon."""
    start = state.begin(line)
    opening = _RAW.match(state.src, start)
    is_html = _end_of_raw(opening) if opening else not state.is_mdx
    if not is_html or not rules_block.html_block(state, line, end, silent):
        return False
    if not silent:
        for opening in _RAW.finditer(state.src, start, state.eMarks[state.line - 1]):
            if state.line <= (last := state.line_of(_end_of_raw(opening) or 0)) < end:
                state.line = last + 1
                state.tokens[-1].map = [line, state.line]
                state.tokens[-1].content = state.getLines(line, state.line, state.blkIndent, True)
    return True


def _end_of_raw(opening: re.Match[str]) -> int | None:
    if opening[1]:
        return end_of_element(opening.string, opening[1].lower(), opening.end())
    found = _COMMENT_MARK.search(opening.string, opening.start() + 2)
    return found.end() if found and found[1] else None


# Each rule, by the characters that its first line may begin with.
_RULES = {_admonition: "!?=", _container: ":/`~", _comment: "%[(", _display: "$\\{ie", _tags: "<{"}


def _extension(state: _State, line: int, end: int, silent: bool) -> bool:
    if state.isEmpty(line) or state.is_code_block(line):
        return False
    first = state.src[state.begin(line)]
    return any(first in firsts and rule(state, line, end, silent) for rule, firsts in _RULES.items())


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST}).enable("table").use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    ruler: Any = parser.block.ruler
    ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    ruler.at("html_block", _html, {"alt": ["paragraph", "reference", "blockquote"]})
    ruler.before("table", "too_deep", _too_deep)
    ruler.before("fence", "extension", _extension, _INTERRUPTS)
    if is_mdx:
        ruler.disable("code")
    return parser
