"""Word documents. Paragraphs are numbered in place of lines: the body, notes, headers, comments."""

import io
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.part import XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..messages import N_, _
from .archive import FALLBACK, parsing
from .passage import PLACEHOLDER, Part, Passage, Source, in_part
from .plain import passages_of
from .traced import Traced

AUTHOR = "newsense"  # Of the comments and the tracked changes that we write.

_OTHER_PARTS = (
    RELATIONSHIP_TYPE.FOOTNOTES,
    RELATIONSHIP_TYPE.ENDNOTES,
    RELATIONSHIP_TYPE.HEADER,
    RELATIONSHIP_TYPE.FOOTER,
    RELATIONSHIP_TYPE.COMMENTS,
)
_PARAGRAPH, _TEXT, _VALUE = qn("w:p"), qn("w:t"), qn("w:val")
_INSTRUCTION, _FIELD_MARK, _SIMPLE_FIELD = qn("w:instrText"), qn("w:fldChar"), qn("w:fldSimple")
_COMMENT, _AUTHOR = qn("w:comment"), qn("w:author")
_ANCHORS = (qn("w:commentRangeStart"), qn("w:commentRangeEnd"))
# Deletions, ruby, tab stops, and the paragraphs of a text box, which get numbers of their own.
_SKIPPED = {*map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr")), _PARAGRAPH, FALLBACK}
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


class Run(NamedTuple):
    text: str
    shown: str  # What the sentence has in its place.
    element: Any  # The one that gives it. The ends of a comment's range give no text.


class WordDocument:
    """A document's paragraphs, in the order of their numbers. Changes to their elements can be saved."""

    def __init__(self, stream: IO[bytes]) -> None:
        with parsing(stream, _("not a Word document, or damaged ({cause})")):
            self.document = docx.Document(stream)
            links = self.document.part.rels.values()
            others = [link.target_part for kind in _OTHER_PARTS for link in links if link.reltype == kind]
            # python-docx parses no notes.
            self._roots = {
                part: part.element if isinstance(part, XmlPart) else parse_xml(part.blob)
                for part in [self.document.part, *others]
            }
            self._code_styles = _code_styles(self.document.styles.element)
        paragraphs = (each for root in self.roots for each in root.iter(_PARAGRAPH))
        self.paragraphs = [each for each in paragraphs if enclosing(each, FALLBACK) is None]

    @property
    def roots(self) -> list[Any]:
        return list(self._roots.values())

    def runs(self, paragraph: Any) -> list[Run]:
        return list(_runs(paragraph, self._code_styles, []))

    def is_prose(self, paragraph: Any) -> bool:
        if not len(paragraph) or next(paragraph.iter(_TEXT, _INSTRUCTION, _SIMPLE_FIELD), None) is None:
            return False
        return not _is_code(_property(paragraph, "w:pPr", "w:pStyle"), self._code_styles)

    def to_bytes(self) -> bytes:
        for part, root in self._roots.items():
            if not isinstance(part, XmlPart):
                part._blob = serialize_part_xml(root)
        stream = io.BytesIO()
        self.document.save(stream)
        return stream.getvalue()


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    document = WordDocument(stream)
    last_comment, part = None, None
    for number, paragraph in enumerate(document.paragraphs, 1):
        comment = enclosing(paragraph, _COMMENT)
        if comment is not None and comment is not last_comment:
            last_comment, part = comment, Part(N_("comment by {name}"), comment.get(_AUTHOR) or "?", number)
        # Our own comments quote what was flagged.
        if not document.is_prose(paragraph) or (part and part.name == AUTHOR):
            continue
        runs = document.runs(paragraph)
        whole = Traced.of("".join(run.text for run in runs))
        pieces, start = [], 0
        for run in runs:
            piece = whole[start : start + len(run.text)]
            pieces.append(piece if run.shown == run.text else piece.replaced_by(run.shown))
            start += len(run.text)
        passages = passages_of(Source(name, whole.text.replace("\n", " "), number), Traced.join(pieces))
        yield from in_part(part, passages) if part else passages


def enclosing(element: Any, *tags: str) -> Any:
    """The nearest ancestor with one of these tags, or None."""
    return next(element.iterancestors(*tags), None)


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


def _runs(element: Any, code_styles: dict[str, bool], instruction: list[str]) -> Iterator[Run]:
    """Each stretch of text, with tracked changes accepted. `instruction` gathers a field's across runs."""
    for child in element:
        if child.tag == _TEXT and child.text:
            yield Run(child.text, _shown(child.text, element, code_styles), child)
        elif child.tag in _CHARACTERS:
            yield Run(_CHARACTERS[child.tag], _CHARACTERS[child.tag], child)
        elif child.tag in _OBJECTS:
            yield Run(PLACEHOLDER, PLACEHOLDER, child)
        elif child.tag in _ANCHORS:
            yield Run("", "", child)
        elif child.tag == _INSTRUCTION:
            instruction.append(child.text or "")
        elif child.tag == _FIELD_MARK:
            yield from _equation("".join(instruction), child)
            instruction.clear()
        elif child.tag == _SIMPLE_FIELD and (equation := _equation(child.get(qn("w:instr"), ""), child)):
            yield from equation
        elif child.tag not in _SKIPPED:
            yield from _runs(child, code_styles, instruction)


def _shown(text: str, run: Any, code_styles: dict[str, bool]) -> str:
    if _is_code(_property(run, "w:rPr", "w:rStyle"), code_styles):
        return PLACEHOLDER
    is_mark = _NOTE_MARK.fullmatch(text) and _property(run, "w:rPr", "w:vertAlign") == "superscript"
    return "" if is_mark else text


def _equation(instruction: str, element: Any) -> list[Run]:
    """An EQ field has no result: Word draws it from the instruction."""
    if instruction.lstrip()[:2].upper() != "EQ":
        return []
    found = _RUBY_FIELD.search(instruction[:1000])
    text = found[1].strip() if found else PLACEHOLDER
    return [Run(text, text, element)]
