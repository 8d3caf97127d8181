"""The markup of a program's messages, whether a catalogue or a JSON file holds them."""

from .html import ENTITY
from .inline import As, Inline
from .sphinx import INLINE_RULES

# A message may be a paragraph of a manual, in reStructuredText, Markdown or HTML.
MESSAGE = Inline(
    (r"\r?\n", As.BREAK),
    (r"\t", As.BOUNDARY),
    (r"%(%)", As.TEXT),
    (
        r"%(?:\([\w.]+\)|\d+\$)?[-+#0']?[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[zjt])?[A-Za-z@]|%\d+|%<\w+>",
        As.PLACEHOLDER,
    ),
    (r"\{\{[ -z|]*\}\}|[$%#]?\{[ -z]*\}|\$\w+", As.PLACEHOLDER),
    (r"\([&_~]\w\)", As.NOTHING),  # The key of a menu item.
    (r"</?[A-Za-z][\w:-]*+(?:\s[^<>]*|/)?>", As.TAG),
    (r"</?\d+>", As.NOTHING),
    (ENTITY, As.ENTITY),
    (r"!\[[^\[\]]*\]\([^()\s]*\)", As.PLACEHOLDER),
    (r"\[([^\[\]]+)\]\([!-'*-~]+\)", As.PROSE),
    *INLINE_RULES,
    is_padded=True,
)
