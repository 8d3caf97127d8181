"""The comments that turn the check off and on, and those that were meant to."""

import re
from difflib import get_close_matches

_DIRECTIVES = [f"newsense-{name}" for name in ("enable", "disable", "disable-line", "disable-next-line")]
DIRECTIVE = re.compile(rf"\s*({'|'.join(_DIRECTIVES)})(?:[\s:：]|\Z)")
# Spares the readers a close look at most text.
MAY_HOLD_DIRECTIVE = re.compile(r"news[ae]|sense-|-(?:en|dis)able", re.IGNORECASE)
_FIRST_WORDS = re.compile(r"\s*([a-z]{5,12}[-_:\s‐−–－ー]{0,2}[a-z][a-z_-]{0,30})", re.IGNORECASE)


def misspelling(comment: str) -> tuple[str, str] | None:
    """For a comment that is no directive but begins much like one: what it says, and the nearest one."""
    found = _FIRST_WORDS.match(comment)
    if not found or not MAY_HOLD_DIRECTIVE.search(found[1]):
        return None
    written = found[1].lower()
    nearest = get_close_matches(written, _DIRECTIVES, 1, 0 if written.startswith("newsense-") else 0.8)
    return (found[1], nearest[0]) if nearest else None
