"""Patterns for the JavaScript in MDX, which is only to be passed over."""

_DEEPEST = 8
_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'|`[^`]*+`"""
_COMMENT = r"/\*(?>(?:[^*/]++|\*(?!/)|/(?!\*))*)\*/"
# No script has a paragraph that begins with Japanese, so a brace that is left open hides none.
_ATOM = rf"""[^{{}}"'`/\n]++|\n(?!\n[ぁ-鿿])|{_COMMENT}|{_STRING}|["'`/]"""


def _braces(depth: int) -> str:
    """The bound on depth also bounds how far braces that are never closed can make the search go."""
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"\{{(?>(?:{_ATOM}{inner})*)\}}"


EXPRESSION = _braces(_DEEPEST)
COMMENT = r"\{\s*/\*((?>(?:[^*/]++|\*(?!/)|/(?!\*))*))\*/\s*\}"
_ATTRIBUTES = rf"""(?:\s(?>(?:[\s\w:.=@#-]++|"[^"]*+"|'[^']*+'|{EXPRESSION})*))?/?>"""
TAG = rf"</?[A-Za-z][\w.:-]*+{_ATTRIBUTES}|</?>"
COMPONENT = rf"</?[A-Z][a-z][\w.]*+{_ATTRIBUTES}"
# A statement ends at prose or at a blank line, unless what follows plainly belongs to it.
STATEMENT = (
    r"""(?:import|export)\s+(?=[\w{*"'$])"""
    rf"(?>(?:[^\n{{`]++|{EXPRESSION}|`[^`]*+`|[{{`]|\n(?![ \t]*\n|[#ぁ-鿿])|\n\s*\n(?=[ \t)\]}}]))*)"
)
