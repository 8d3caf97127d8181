"""Word documents. Paragraphs are numbered in place of lines: the body first, then notes and headers."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..errors import InputError
from .opening import LARGEST_WORD_FILE, MB, check_expansion
from .passage import PLACEHOLDER, Editable, Passage, Source
from .traced import Traced
from .wrapping import unwrap

_LARGEST_XML = 200 * MB

_OTHER_PARTS = (
    RELATIONSHIP_TYPE.FOOTNOTES,
    RELATIONSHIP_TYPE.ENDNOTES,
    RELATIONSHIP_TYPE.HEADER,
    RELATIONSHIP_TYPE.FOOTER,
)
_PARAGRAPH, _RUN, _TEXT = qn("w:p"), qn("w:r"), qn("w:t")
# Word saves each text box a second time, for older versions.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# Deletions, ruby, tab stops, and the paragraphs of a text box, which get numbers of their own.
_SKIPPED = {*map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr")), _PARAGRAPH, _FALLBACK}
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_CODE_STYLE = re.compile("code|verbatim|preformatted", re.IGNORECASE)


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    paragraphs = (each for root in _parts(stream) for each in root.iter(_PARAGRAPH))
    shown = (each for each in paragraphs if next(each.iterancestors(_FALLBACK), None) is None)
    for number, paragraph in enumerate(shown, 1):
        if _is_code(paragraph, "w:pPr", "w:pStyle"):
            continue
        runs = list(_runs(paragraph, in_code=False))
        whole = Traced.of("".join(text for text, _ in runs))
        pieces, start = [], 0
        for text, is_code in runs:
            piece = whole[start : start + len(text)]
            pieces.append(piece.replaced_by(PLACEHOLDER) if is_code else piece)
            start += len(text)
        source = Source(name, whole.text.replace("\n", " "), number)
        for prose in unwrap(Traced.join(pieces)):
            yield from source.passages(prose, editable=Editable.NEVER)


def _parts(stream: IO[bytes]) -> list[Any]:
    try:
        with zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
        packed = stream.seek(0, 2)
        check_expansion(packed, sum(member.file_size for member in members), LARGEST_WORD_FILE)
        check_expansion(
            packed, sum(m.file_size for m in members if m.filename.endswith(".xml")), _LARGEST_XML
        )
        document = docx.Document(stream)
        links = document.part.rels.values()
        others = [link.target_part for kind in _OTHER_PARTS for link in links if link.reltype == kind]
        return [document.element, *(parse_xml(part.blob) for part in others)]
    except InputError:
        raise
    except Exception as error:  # zipfile, lxml and python-docx share no narrower base.
        raise InputError(f"not a Word document, or damaged, or locked with a password ({error})") from None


def _runs(element: Any, in_code: bool) -> Iterator[tuple[str, bool]]:
    """Each stretch of text with tracked changes accepted, and whether it is styled as code."""
    for child in element:
        if child.tag == _TEXT and child.text:
            yield child.text, in_code
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag], False
        elif child.tag not in _SKIPPED:
            yield from _runs(child, in_code or (child.tag == _RUN and _is_code(child, "w:rPr", "w:rStyle")))


def _is_code(element: Any, properties: str, style: str) -> bool:
    found = element.find(f"{qn(properties)}/{qn(style)}")
    return found is not None and bool(_CODE_STYLE.search(found.get(qn("w:val"), "")))
