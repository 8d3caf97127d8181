"""Patterns for the JavaScript in MDX, which is only to be passed over."""

_DEEPEST = 8
_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'|`[^`]*+`"""
_COMMENT = r"/\*(?>(?:[^*/]++|\*(?!/)|/(?!\*))*)\*/"
_ATOM = rf"""[^{{}}"'`/]++|{_COMMENT}|{_STRING}|["'`/]"""


def _braces(depth: int) -> str:
    """The bound on depth also bounds how far braces that are never closed can make the search go."""
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"\{{(?>(?:{_ATOM}{inner})*)\}}"


EXPRESSION = _braces(_DEEPEST)
COMMENT = r"\{\s*/\*((?>(?:[^*/]++|\*(?!/)|/(?!\*))*))\*/\s*\}"
_ATTRIBUTES = rf"""(?:\s(?>(?:[\s\w:.=@#-]++|"[^"]*+"|'[^']*+'|{EXPRESSION})*))?/?>"""
TAG = rf"</?[A-Za-z][\w.:-]*+{_ATTRIBUTES}|</?>"
COMPONENT = rf"</?[A-Z][a-z][\w.]*+{_ATTRIBUTES}"
# A statement ends at a blank line, unless what follows plainly belongs to it.
STATEMENT = (
    r"""(?:import|export)\s+(?=[\w{*"'$])"""
    rf"(?>(?:[^\n{{`]++|{EXPRESSION}|`[^`]*+`|[{{`]|\n(?![ \t]*\n)|\n\s*\n(?=[ \t)\]}}]))*)"
)
