"""The YAML or TOML at the top of a page. Parsers of them give no columns, and few values are needed."""

import re
from collections.abc import Iterator

from .escapes import unescaped
from .passage import JAPANESE
from .traced import Traced

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?!\n)(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""^["']?[\w.$-][\w .$-]{0,60}["']? ?(?::(?:\s|$)|=)""", re.MULTILINE)
_SHOWN = re.compile(
    r"""^(?P<indent>[ ]*)["']?(?:title|subtitle|description|summary|abstract|excerpt)["']?[ ]*[:=][ \t]*(?:
        "{3}(?P<long>[\s\S]*?)"{3} | '{3}([\s\S]*?)'{3}
        | "(?P<escaped>(?:[^"\\]|\\[\s\S])*+)" | '((?:[^']|'')*+)'
        | [|>][-+\d]*[ \t]*(?:\#.*)?((?:\n+(?P=indent)[ ].*)*+)
        | ((?:(?![ ]\#).)*+(?:\n(?P=indent)[ ]++(?![\w-]+:\s|\#)(?:(?![ ]\#).)*+)*+)
    )""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_COMMENT = re.compile(r"(?<!\S)#(.*)")


def end(text: str) -> int:
    """A document may also begin with a rule and have another further on, with prose between them."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return 0
    lines = (line for line in found[2].split("\n") if JAPANESE.search(line))
    # TOML's strings of several lines need no indentation.
    is_data = found[1] == "+++" or all(line[0] in " \t#-" or _KEY.match(line) for line in lines)
    return found.end() if is_data and _KEY.search(found[2]) else 0


def shown_values(front_matter: Traced) -> Iterator[Traced]:
    """Those that a site shows as prose. The rest are names and settings."""
    for found in _SHOWN.finditer(front_matter.text):
        value = front_matter.at(found, found.lastindex or 0)
        yield unescaped(value) if found.lastgroup in ("long", "escaped") else value


def comments(front_matter: Traced) -> Iterator[Traced]:
    return front_matter.find_all(_COMMENT)
