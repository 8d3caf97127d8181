"""Re:VIEW, a line at a time. Its only parsers are in Ruby and JavaScript."""

import re
from collections.abc import Iterable, Iterator

from .inline import As, Inline, Rule
from .passage import Passage
from .prose import Prose
from .traced import Traced
from .wrapping import cells

_CODE_BLOCKS = frozenset(
    "list listnum emlist emlistnum source cmd terminal program output box texequation math graph embed raw "
    "comment image indepimage numberlessimage imgtable".split()
)
# The first argument of these is an identifier or a setting. Any other argument with Japanese is a caption.
_IDENTIFIED = frozenset(
    "list listnum source terminal program output texequation graph image indepimage numberlessimage imgtable "
    "table footnote endnote bibpaper label embed raw comment tsize include".split()
)
_COMMAND = re.compile(r"//([a-z]+)(\[.*\])?\s*(\{)?\s*\Z")
_ARGUMENT = re.compile(r"\[((?:[^\]\\]|\\.)*)\]")
_HEADING = re.compile(r"={1,6}(?:\[[^\]]*\])?(?:\{[^}]*\})?(?:\s+|\Z)|\s*:\s+")
_ITEM = re.compile(r"\s+(?:\*+|\d+\.|-+ \S+)\s+")
_PLAIN = r"[^}\\@]++|\\.|@(?!<\w+>\{)"
# Re:VIEW Starter lets commands nest.
_CONTENT = rf"(?>(?:{_PLAIN}|@<\w+>\{{(?>(?:{_PLAIN})*)\}})*)"
_BEFORE_COMMA = r"(?>(?:[^,}\\@]++|\\.)*)"


def _commands(names: str, meaning: As) -> list[Rule]:
    contents = (rf"\{{({_CONTENT})\}}", r"\$([^$]*)\$", r"\|([^|]*)\|")
    return [(rf"@<(?:{names})>{content}", meaning) for content in contents]


_INLINE = Inline(
    (r"\\([\\}\],])", As.TEXT),
    (r"@<br>\{\}", As.BREAK),
    (rf"@<(?:ruby|kw)>\{{({_BEFORE_COMMA}),{_CONTENT}\}}", As.PROSE),
    (rf"@<href>\{{{_BEFORE_COMMA}, *({_CONTENT})\}}", As.PROSE),
    *_commands("comment", As.COMMENT),
    *_commands("fn|endnote|hidx|raw|embed|balloon", As.NOTHING),
    *_commands("bib", As.CITATION),
    *_commands(
        "code|tt|tti|ttb|kbd|samp|var|file|m|icon|uchar|href|w|wb|list|img|imgref|table|eq|chap|chapref|title|hd|"
        "sec|secref|sectitle|column|pageref|labelref|ref|TeX|LaTeX",
        As.PLACEHOLDER,
    ),
    *_commands(r"\w+", As.PROSE),
)


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    remaining = iter(prose.text.lines())
    in_table = False
    for line in remaining:
        text = line.text
        if text.startswith("#@"):
            prose.add_comment(line[len("#@#") :])
        elif not text.strip() or text.startswith("//}"):
            prose.end_paragraph()
            in_table &= not text.strip()
        elif found := _COMMAND.match(text):
            prose.end_paragraph()
            for caption in list(line.at(found, 2).find_all(_ARGUMENT))[found[1] in _IDENTIFIED :]:
                _INLINE.add_paragraph(prose, caption)
            in_table = bool(found[3]) and found[1] in ("table", "emtable")
            if found[3] and found[1] in _CODE_BLOCKS:
                _skip_block(prose, line, remaining)
        elif in_table:
            for cell in cells(line):
                _INLINE.add_paragraph(prose, cell)
        elif found := _HEADING.match(text):
            _INLINE.add_paragraph(prose, line[found.end() :])
        else:
            if found := _ITEM.match(text):
                prose.end_paragraph()
            _INLINE.add(prose, line[found.end() if found else 0 :])
            prose.add_text(line[-1:].replaced_by("\n"))
    return prose.passages()


def _skip_block(prose: Prose, opening: Traced, remaining: Iterator[Traced]) -> None:
    end = len(prose.text.text)
    inner: Traced | None = None
    for line in remaining:
        if line.text.startswith("//}"):
            prose.add_display(line)
            if inner is None:
                return
            end = inner.starts[0]
            break
        # Blocks of code do not nest, so the end that follows is this other block's.
        if inner is None and (found := _COMMAND.match(line.text)) and found[3]:
            inner = line
    if not prose.text.text[opening.ends[-1] : end].isascii():
        prose.report_unclosed(prose.text[opening.starts[0] : end])
