"""Markdown, MDX, MyST, Quarto and R Markdown.

markdown-it gives only the lines of each block, so its inline rules are watched for columns.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from . import front_matter, jsx, maths, ruby
from .directives import MAY_HOLD_DIRECTIVE
from .html import add_escaped_text, add_html, add_tag
from .inline import STRAY_BACKTICK, As, Inline, Rule
from .markdown_blocks import SHORTCODE, Block, Kind, blocks_of
from .opening import format_suffix
from .passage import Passage
from .prose import Prose
from .sphinx import role_rules
from .traced import Traced

_ParserRule = Callable[[StateInline, bool], bool]

_WATCHED_RULES = ("escape", "backticks", "link", "image", "autolink", "html_inline")
# The parser drops the indentation of a line, and changes nothing after it.
_UNCHANGED = re.compile(r"[^ \t\n][^\n]*|\n")
_CELL = re.compile(r"(?:[^|\\]++|\\.?)+")
_CELL_WITH_BARS = re.compile(rf"(?:{ruby.IN_BRACES}|`[^`]*`|[^|\\`{{]++|\\.?|[`{{])+")
_HAS_MARKUP = re.compile(r"[\n\\`\[\]<{$@^]")
# Marks of emphasis and of footnotes. The parser cannot be asked for the first: CommonMark takes
# **「this」**or _that_ for plain text when Japanese adjoins it, though writers mean emphasis.
_MARKS = re.compile(
    r"\*+|~~|(?<![0-9A-Za-z])_+|_+(?![0-9A-Za-z])|\[\^[^\]\s]{1,50}\]|==(?=[ぁ-鿿])|(?<=[ぁ-鿿])=="
)
_ATTRIBUTES = r"\{(?:[#.:] ?[^\s{}]|[\w-]+=|-\})(?:(?<=\})|[^{}\n]*\})"
_EXTENSIONS: list[Rule] = [
    (r"\\\n|(?<=  )\n", As.BREAK),
    (f"{maths.IN_TWO_DOLLARS}|{maths.IN_ENVIRONMENT}", As.DISPLAY),
    (
        rf"{maths.IN_DOLLARS}(?!\d)|{maths.IN_PARENTHESES}|{maths.IN_BRACKETS_WITHOUT_JAPANESE}",
        As.PLACEHOLDER,
    ),
    STRAY_BACKTICK,
    (jsx.COMMENT, As.COMMENT),
    *role_rules(r"\{", r"\}"),
    (r"\{%-? *(?:end|if|els|unless|for|raw|/)[^{}]{0,500}%\}|\{\{[<%] */[^{}]{1,500}\}\}", As.NOTHING),
    (SHORTCODE, As.PLACEHOLDER),
    (rf"\[([^\[\]]+)\]{_ATTRIBUTES}", As.PROSE),
    (rf"(?<=[)`*$]){_ATTRIBUTES}|{_ATTRIBUTES}(?=[ \t]*(?:\n|\Z))", As.NOTHING),
    (r"\A\[[ xX]\] |\A\[![A-Za-z]+\]", As.NOTHING),
    (r"\^\[((?>(?:[^\[\]]++|\[[^\[\]]*+\])+))\]", As.NOTE),
    (r"\[-?@\w[^\[\]]*\](?![(\[])", As.CITATION),
    (r"\\@ref\([^()\s]+\)|(?<!\w)@[A-Za-z](?:[\w:-]*\w)?", As.PLACEHOLDER),
]


class _Markup(NamedTuple):
    start: int
    end: int
    rule: str
    match: re.Match[str] | None = None


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    add_markdown(prose, prose.text, is_mdx=format_suffix(name) == ".mdx")
    return prose.passages()


def add_markdown(prose: Prose, text: Traced, *, is_mdx: bool = False) -> None:
    start = front_matter.end(text.text)
    head, text = text[:start], text[start:]
    env: dict[str, Any] = {"extensions": _extensions(is_mdx)}
    for comment in front_matter.comments(head):
        prose.add_comment(comment)
    for value in front_matter.shown_values(head):
        if not value.text.isascii():
            _add_inline(prose, value.strip(), env)
            prose.end_paragraph()
    for block in blocks_of(text.text, is_mdx, env):
        content = _trace(block, text)
        match block.kind:
            case Kind.TEXT:
                _add_inline(prose, content, env)
            case Kind.TABLE_ROW:
                for cell in _cells(content, block.columns):
                    _add_inline(prose, cell, env)
                    prose.end_paragraph()
            case Kind.HTML:
                add_html(prose, content)
            case Kind.COMMENT:
                prose.add_comment(content)
            case Kind.DISPLAY:
                prose.add_display(content)
            case Kind.UNCLOSED:
                prose.report_unclosed(content)
            case Kind.RESTRUCTURED_TEXT:
                from .restructured_text import add_restructured_text

                add_restructured_text(prose, content)
        prose.end_paragraph()


def _trace(block: Block, text: Traced) -> Traced:
    """Find a block's content among the quote marks, bullets and indentation of its lines."""
    if block.content is None:
        return text[block.start : block.end]
    pieces, start = [], block.start
    for piece in _UNCHANGED.findall(block.content):
        found = text.text.find(piece, start, block.end)
        if found >= 0:
            start = found + len(piece)
            pieces.append(text[found:start])
    return Traced.join(pieces)


def _cells(row: Traced, columns: int) -> list[Traced]:
    """A row with too many cells has a bar in its code or ruby, or a cell that the header lacks."""
    cells = list(row.strip().find_all(_CELL))
    return cells if len(cells) <= columns else [row.at(each) for each in _CELL_WITH_BARS.finditer(row.text)]


def _add_inline(prose: Prose, content: Traced, env: dict[str, Any]) -> None:
    text, found = content.text, list[_Markup]()
    if text.isascii() and not (MAY_HOLD_DIRECTIVE.search(text) or "&#" in text or env.get("is_inner")):
        prose.add_display(content)
        return
    if _HAS_MARKUP.search(text):
        _parser().inline.parse(text, _parser(), {**env, "watched": text, "found": found}, [])
    done = 0
    for start, end, rule, match in sorted(found, key=lambda each: each.start):
        if start < done:
            continue
        add_escaped_text(prose, content[done:start].sub(_MARKS, ""))
        markup, done = content[start:end], end
        if match:
            inner = partial(_add_inline, env={**env, "is_inner": True})
            done = env["extensions"].add_match(prose, content, match, inner)
        elif rule == "html_inline" and markup.text[1] in "!?":
            add_html(prose, markup)
        elif rule == "html_inline":
            done = add_tag(prose, content, start, end, may_be_mention=True)
        elif rule == "escape":
            prose.add_text(markup[1:] if markup.text[1:].isascii() else markup)
        elif rule != "link":
            prose.add_placeholder(markup)
    add_escaped_text(prose, content[done:].sub(_MARKS, ""))


@cache
def _extensions(is_mdx: bool) -> Inline:
    if not is_mdx:
        return Inline(*_EXTENSIONS, (jsx.COMPONENT, As.TAG))
    return Inline(*_EXTENSIONS, (jsx.TAG, As.TAG), (f"(?!{ruby.IN_BRACES}){jsx.EXPRESSION}", As.PLACEHOLDER))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 50})
    ruler = parser.inline.ruler
    rules = dict(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True))
    for name in _WATCHED_RULES:
        ruler.at(name, _watched(name, rules[name]))
    ruler.after("text", "extension", _extension)
    return parser


def _extension(state: StateInline, silent: bool) -> bool:
    match = state.env["extensions"].pattern.match(state.src, state.pos, state.posMax)
    if match:
        if not silent and state.src is state.env["watched"]:
            state.env["found"].append(_Markup(state.pos, match.end(), "extension", match))
        state.pos = match.end()
    return bool(match)


def _watched(name: str, rule: _ParserRule) -> _ParserRule:
    def run(state: StateInline, silent: bool) -> bool:
        start, tokens = state.pos, len(state.tokens)
        matched = rule(state, silent)
        # An unmatched backtick gives no token, and an image's description is parsed as a text of its own.
        if matched and len(state.tokens) > tokens and state.src is state.env["watched"]:
            if name == "link":
                label_end = state.md.helpers.parseLinkLabel(state, start, True)
                state.env["found"] += [_Markup(start, start + 1, name), _Markup(label_end, state.pos, name)]
            else:
                state.env["found"].append(_Markup(start, state.pos, name))
        return matched

    return run
