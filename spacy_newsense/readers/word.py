"""Word documents. Paragraphs are numbered in place of lines: the body first, then notes and headers."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..errors import InputError
from ..messages import _
from .opening import LARGEST_WORD_FILE, MB, check_expansion
from .passage import PLACEHOLDER, Editable, Passage, Source
from .traced import Traced
from .wrapping import cells, unwrap

_LARGEST_XML = 200 * MB
# Time and memory go by the number of elements, of which a few kilobytes can hold millions.
_ELEMENTS_FLOOR = 1_000_000
_ELEMENTS_PER_BYTE = 5

_OTHER_PARTS = (
    RELATIONSHIP_TYPE.FOOTNOTES,
    RELATIONSHIP_TYPE.ENDNOTES,
    RELATIONSHIP_TYPE.HEADER,
    RELATIONSHIP_TYPE.FOOTER,
)
_PARAGRAPH, _TEXT, _VALUE = qn("w:p"), qn("w:t"), qn("w:val")
_INSTRUCTION, _FIELD_MARK, _SIMPLE_FIELD = qn("w:instrText"), qn("w:fldChar"), qn("w:fldSimple")
# Word saves each text box a second time, for older versions.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# Deletions, ruby, tab stops, and the paragraphs of a text box, which get numbers of their own.
_SKIPPED = {*map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr")), _PARAGRAPH}
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_OBJECTS = {*map(qn, ("m:oMath", "wp:inline", "w:object", "w:sym"))}
# The whole name, since Code of Conduct is prose.
_CODE_STYLE = re.compile(
    r"(?:html|source|inline|sample|program|ソース|インライン|サンプル)?"
    r"(?:code|verbatim|preformatted|typewriter|keyboard|コード|プログラム|書式付き)"
    r"(?:block|text|char|character|listing|sample|snippet|example|inline|ブロック|例|文字|\d)*"
)
_STYLE_PUNCTUATION = re.compile(r"[\s_()（）-]")
# Ruby as older versions save it: EQ \* jc2 \o\ad(\s\up 9(reading),base)
_RUBY_FIELD = re.compile(
    r"\\o\s*(?:\\a[a-z]\s*)?\(\s*\\s\s*\\(?:up|do)\s*\d*\s*\([^()]*\)\s*[,;](.*)\)", re.I
)
_NOTE_MARK = re.compile(r"[\[(（※*†注][\d,-]*[\])）]?|[\d,-]+[)）]")


class _Run(NamedTuple):
    text: str
    shown: str  # What the sentence has in its place.


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    roots, styles = _parts(stream)
    code_styles = _code_styles(styles)
    for fallback in [each for root in roots for each in root.iter(_FALLBACK)]:
        fallback.clear()
    paragraphs = (each for root in roots for each in root.iter(_PARAGRAPH))
    for number, paragraph in enumerate(paragraphs, 1):
        if not len(paragraph) or next(paragraph.iter(_TEXT, _INSTRUCTION, _SIMPLE_FIELD), None) is None:
            continue
        if _is_code(_property(paragraph, "w:pPr", "w:pStyle"), code_styles):
            continue
        runs = list(_runs(paragraph, code_styles, []))
        whole = Traced.of("".join(run.text for run in runs))
        pieces, start = [], 0
        for run in runs:
            piece = whole[start : start + len(run.text)]
            pieces.append(piece if run.shown == run.text else piece.replaced_by(run.shown))
            start += len(run.text)
        source = Source(name, whole.text.replace("\n", " "), number)
        for line in unwrap(Traced.join(pieces)):
            for cell in cells(line):
                yield from source.passages(cell, editable=Editable.NEVER)


def _parts(stream: IO[bytes]) -> tuple[list[Any], Any]:
    """The elements that hold paragraphs, and the one that holds styles."""
    try:
        _check_size(stream)
        document = docx.Document(stream)
        links = document.part.rels.values()
        others = [link.target_part for kind in _OTHER_PARTS for link in links if link.reltype == kind]
        return [document.element, *(parse_xml(part.blob) for part in others)], document.styles.element
    except InputError:
        raise
    except Exception as error:  # zipfile, lxml and python-docx share no narrower base.
        problem = _("not a Word document, or damaged, or locked with a password ({cause})")
        raise InputError(problem.format(cause=error)) from None


def _check_size(stream: IO[bytes]) -> None:
    packed = stream.seek(0, 2)
    with zipfile.ZipFile(stream) as archive:
        check_expansion(packed, sum(member.file_size for member in archive.infolist()), LARGEST_WORD_FILE)
        parts = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        check_expansion(packed, sum(part.file_size for part in parts), _LARGEST_XML)
        most = max(_ELEMENTS_FLOOR, _ELEMENTS_PER_BYTE * sum(part.compress_size for part in parts))
        elements = 0
        for part in parts:
            with archive.open(part) as xml:
                while block := xml.read(MB):
                    elements += block.count(b"<") - block.count(b"</")
                    if elements > most:
                        problem = _("has more than the limit of {limit:,} XML elements for its size")
                        raise InputError(problem.format(limit=most))


def _code_styles(styles: Any) -> dict[str, bool]:
    """Whether each style is for code, by its id. Japanese Word's ids, such as a3, are not the names."""
    by_id = {style.get(qn("w:styleId")): style for style in styles.iter(qn("w:style"))}

    def is_code(style: Any, depth: int) -> bool:
        if style is None or not depth:
            return False
        return _names_code(_property(style, "w:name")) or is_code(
            by_id.get(_property(style, "w:basedOn")), depth - 1
        )

    return {identifier: is_code(style, 10) for identifier, style in by_id.items()}


def _is_code(style: str, code_styles: dict[str, bool]) -> bool:
    return code_styles[style] if style in code_styles else _names_code(style)


def _names_code(name: str) -> bool:
    return bool(name and _CODE_STYLE.fullmatch(_STYLE_PUNCTUATION.sub("", name.lower())))


def _property(element: Any, *path: str) -> str:
    found = element.find("/".join(map(qn, path)))
    return "" if found is None else found.get(_VALUE, "")


def _runs(element: Any, code_styles: dict[str, bool], instruction: list[str]) -> Iterator[_Run]:
    """Each stretch of text, with tracked changes accepted. `instruction` gathers a field's across runs."""
    for child in element:
        if child.tag == _TEXT and child.text:
            yield _Run(child.text, _shown(child.text, element, code_styles))
        elif child.tag in _CHARACTERS:
            yield _Run(_CHARACTERS[child.tag], _CHARACTERS[child.tag])
        elif child.tag in _OBJECTS:
            yield _Run(PLACEHOLDER, PLACEHOLDER)
        elif child.tag == _INSTRUCTION:
            instruction.append(child.text or "")
        elif child.tag == _FIELD_MARK:
            yield from _equation("".join(instruction))
            instruction.clear()
        elif child.tag == _SIMPLE_FIELD and (equation := _equation(child.get(qn("w:instr"), ""))):
            yield from equation
        elif child.tag not in _SKIPPED:
            yield from _runs(child, code_styles, instruction)


def _shown(text: str, run: Any, code_styles: dict[str, bool]) -> str:
    if _is_code(_property(run, "w:rPr", "w:rStyle"), code_styles):
        return PLACEHOLDER
    is_mark = _NOTE_MARK.fullmatch(text) and _property(run, "w:rPr", "w:vertAlign") == "superscript"
    return "" if is_mark else text


def _equation(instruction: str) -> list[_Run]:
    """An EQ field has no result: Word draws it from the instruction."""
    if instruction.lstrip()[:2].upper() != "EQ":
        return []
    found = _RUBY_FIELD.search(instruction[:1000])
    text = found[1].strip() if found else PLACEHOLDER
    return [_Run(text, text)]
