"""Markdown. markdown-it gives only the lines of each block, so its inline rules are watched for columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin

from .html import Prose
from .passage import Passage, Source
from .traced import Traced

_Rule = Callable[[StateInline, bool], bool]

_WATCHED_RULES = ("escape", "backticks", "link", "image", "autolink", "html_inline")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?!\n).*?^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
# The parser drops the indentation of a line and the backslash before a pipe, and changes nothing between.
_UNCHANGED = re.compile(r"[^ \t\n|][^\n|]*|[\n|]")
# Marks of emphasis and of footnotes. The parser cannot be asked for the first: CommonMark takes
# **「this」**or _that_ for plain text when Japanese adjoins it, though writers mean emphasis.
_MARKS = re.compile(r"\*+|~~|(?<![0-9A-Za-z])_+|_+(?![0-9A-Za-z])|\[\^[^\]\s]{1,50}\]")


class _Markup(NamedTuple):
    start: int
    end: int
    rule: str


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    source = Source(name, "".join(lines).replace("\0", "\ufffd"))
    whole, prose = Traced.of(source.text), Prose(source)
    body = source.text
    if front_matter := _FRONT_MATTER.match(body):
        body = "\n" * front_matter[0].count("\n") + body[front_matter.end() :]
    env: dict[str, Any] = {}
    done = 0
    for token in _parser().parse(body, env):
        if token.type in ("inline", "html_block") and token.map:
            start, end = map(source.line_start, token.map)
            # The cells of a table row share a line.
            content = _trace(token.content, whole, max(start, done), end)
            if not content.text:
                continue
            done = content.ends[-1]
            if token.type == "inline":
                _add_inline(prose, content, env)
            else:
                prose.add_html(content)
            prose.end_paragraph()
    return prose.passages()


def _trace(content: str, whole: Traced, start: int, end: int) -> Traced:
    """Find a block's content among the quote marks, bullets and indentation of its lines."""
    pieces = []
    for piece in _UNCHANGED.findall(content):
        found = whole.text.find(piece, start, end)
        if found >= 0:  # A plugin may make up text, such as an admonition's title.
            start = found + len(piece)
            pieces.append(whole[found:start])
    return Traced.join(pieces)


def _add_inline(prose: Prose, content: Traced, env: dict[str, Any]) -> None:
    found: list[_Markup] = []
    _parser().inline.parse(content.text, _parser(), {**env, "watched": content.text, "found": found}, [])
    done = 0
    for start, end, rule in sorted(found):
        if start < done:
            continue
        prose.add_escaped_text(content[done:start].sub(_MARKS, ""))
        markup, done = content[start:end], end
        if rule == "html_inline":
            prose.add_html(markup)
        elif rule == "escape":
            prose.add_text(markup[1:])
        elif rule in ("backticks", "autolink", "image"):
            prose.add_placeholder(markup)
    prose.add_escaped_text(content[done:].sub(_MARKS, ""))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 50}).enable("table").use(admon_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    # Inline content is parsed later, once it is traced.
    parser.core.ruler.disable(["inline", "text_join"])
    ruler = parser.inline.ruler
    ruler.disable("footnote_ref")  # It takes quadratic time, and _MARKS does its job.
    rules = dict(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True))
    for name in _WATCHED_RULES:
        ruler.at(name, _watched(name, rules[name]))
    return parser


def _watched(name: str, rule: _Rule) -> _Rule:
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
