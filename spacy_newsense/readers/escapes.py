"""The escapes in the strings of JSON and of gettext."""

import json
import re

from .traced import Traced

_JSON_ESCAPES = re.compile(
    # A run of escapes that give one character each, a surrogate pair, or any other escape.
    r"(?:\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}){1,1000}"
    r"|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\[\"\\/bfnrt]"
)


def unescaped(literal: Traced) -> Traced:
    """The value of what stands between a string's quotes. C's common escapes are among JSON's."""
    return literal.sub(_JSON_ESCAPES, _unescape)


def unescaped_text(literal: str) -> str:
    """The same, where no places are needed."""
    return _JSON_ESCAPES.sub(lambda found: _unescape(found[0]), literal)


def _unescape(escapes: str) -> str:
    # Half of a surrogate pair could be neither tokenized nor printed.
    return json.loads(f'"{escapes}"').encode(errors="replace").decode()
