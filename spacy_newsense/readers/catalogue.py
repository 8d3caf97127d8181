"""gettext catalogues. polib gives no columns and stops at the first fault, so the lines are read here."""

import re
from collections.abc import Iterable, Iterator

from ..messages import _
from .escapes import unescaped
from .message import MESSAGE
from .passage import JAPANESE, Editable, Passage
from .prose import Prose
from .traced import Traced

# A string whose closing quote is missing ends with its line.
_TOKEN = re.compile(
    r'#(?P<comment>.*)|(?P<keyword>msg(?:id_plural|id|str|ctxt))(?:\[\d+\])?|"(?P<string>(?>(?:[^"\\\n]++|\\.)*))"?|(?P<stray>[^\s"]+)'
)
_NEXT_ENTRY = re.compile(
    r'\s*(?:#.*\n\s*){0,100}(?:(?:msgctxt|msgid|").*\s*)*(?:(?:msgstr|").*\s*)*',
)
_OTHER_LANGUAGE = re.compile(r"^Language: *(?!ja|jp)[a-z]", re.MULTILINE | re.IGNORECASE)
_KANA = re.compile("[ぁ-ヺ]")

_Entry = list[tuple[str, list[Traced]]]  # Each keyword, and the strings after it.


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    needed = JAPANESE
    for entry in _entries(prose):
        values = [(keyword, unescaped(Traced.join(strings))) for keyword, strings in entry]
        originals = [value for keyword, value in values if keyword.startswith("msgid")]
        translations = [value for keyword, value in values if keyword == "msgstr"]
        if originals and not originals[0].text:
            # A Chinese catalogue has kanji too. Many a Japanese one still names its template's language.
            needed = _KANA if any(_OTHER_LANGUAGE.search(each.text) for each in translations) else needed
            continue
        shown = [each for each in translations if needed.search(each.text)]
        # An original is the key by which the program finds its translation, so it is mended in the program.
        prose.editable = Editable.FREELY if shown else Editable.NEVER
        for message in shown or [each for each in originals if _KANA.search(each.text)]:
            MESSAGE.add_paragraph(prose, message)
    return prose.passages()


def _entries(prose: Prose) -> Iterator[_Entry]:
    entry: _Entry = []
    for token in _TOKEN.finditer(prose.text.text):
        content = prose.text.at(token, token.lastindex or 0)
        if token.lastgroup == "comment":
            prose.add_comment(content[content.text.startswith(".") :], _NEXT_ENTRY)
        elif token.lastgroup == "keyword":
            if entry and entry[-1][0] == "msgstr" and content.text != "msgstr":
                yield entry
                entry = []
            entry.append((content.text, []))
        elif token.lastgroup == "string" and entry:
            entry[-1][1].append(content)
        elif JAPANESE.search(content.text):
            prose.report(token.start(), _("text outside a quoted message was not read"))
    yield entry
