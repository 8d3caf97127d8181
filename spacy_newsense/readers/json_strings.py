"""The string values of a JSON file, such as a program's messages. No string spans lines, so it streams."""

import re
from collections.abc import Iterable, Iterator

from ..messages import _
from .escapes import unescaped
from .message import MESSAGE
from .passage import JAPANESE, Passage, Source
from .prose import Problems, Prose

# Settings files have comments, and a string whose closing quote is missing ends with its line.
_TOKEN = re.compile(
    r'"(?P<string>(?>(?:[^"\\\n]++|\\.)*))"?(?P<key>\s*:)?|(?://|/\*|^\s*\*).*|(?P<stray>[^\x00-\x7f]+)'
)


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    problems = Problems()
    for number, line in enumerate(lines, 1):
        if line.isascii() and "\\u" not in line:
            continue
        prose, has_stray = Prose(Source(name, line.removesuffix("\n"), number)), False
        for token in _TOKEN.finditer(prose.text.text):
            if token.lastgroup == "string":
                MESSAGE.add_paragraph(prose, unescaped(prose.text.at(token, "string")))
            has_stray |= bool(JAPANESE.search(token["stray"] or ""))
        if has_stray:
            problems.add(number, _("text outside a quoted message was not read"))
        yield from prose.passages()
    problems.raise_any()
