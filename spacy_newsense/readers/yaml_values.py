"""The values of a YAML file, such as a program's messages. Keys are names, and are left out."""

import re
from collections.abc import Iterable, Iterator

import yaml

from ..messages import _
from .escapes import unescaped
from .message import MESSAGE
from .passage import JAPANESE, Editable, Passage
from .prose import Prose
from .traced import Traced

_COMMENT = re.compile(r"(?<!\S)#(.*)")
_BLOCK_HEADER = re.compile(r"\A.*\n?")
_LINE_JOINER = re.compile(r"\\\n[ \t]*")
_DOUBLED_QUOTE = re.compile("''")


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    prose.editable = Editable.AMONG_JAPANESE
    text, done, is_key = prose.text, 0, False
    try:
        # Only scanned: no object is built, and no alias is expanded.
        for token in yaml.scan(text.text, yaml.SafeLoader):
            start, end = token.start_mark.index, token.end_mark.index
            for comment in text[done:start].find_all(_COMMENT):
                prose.add_comment(comment)
            done = max(done, end)
            if isinstance(token, yaml.ScalarToken) and not is_key and JAPANESE.search(token.value):
                MESSAGE.add_paragraph(prose, _content(text[start:end], token.style))
            if not isinstance(token, yaml.AnchorToken | yaml.TagToken):
                is_key = isinstance(token, yaml.KeyToken)
    except yaml.YAMLError as error:
        if JAPANESE.search(text.text, done):
            problem = _("not valid YAML ({cause}), so the text after it was not read")
            cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
            prose.report(done, problem.format(cause=cause))
    return prose.passages()


def _content(scalar: Traced, style: str | None) -> Traced:
    if style == '"':
        return unescaped(scalar[1:-1].sub(_LINE_JOINER, ""))
    if style == "'":
        return scalar[1:-1].sub(_DOUBLED_QUOTE, "'")
    return scalar.keep_groups(_BLOCK_HEADER) if style else scalar
