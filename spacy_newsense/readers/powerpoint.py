"""PowerPoint: each slide with its diagrams and charts, and then its notes. A line is a paragraph."""

from collections.abc import Iterator
from typing import IO, Any

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from ..messages import N_, _
from . import plain
from .archive import FALLBACK, parsing
from .passage import PLACEHOLDER, Part, Passage, in_part

_DRAWINGS = (RELATIONSHIP_TYPE.DIAGRAM_DATA, RELATIONSHIP_TYPE.CHART)
_PARAGRAPH, _TEXT, _BREAK, _MATHS = map(qn, ("a:p", "a:t", "a:br", "m:oMath"))


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    with parsing(stream, _("not a PowerPoint file, or damaged ({cause})")):
        parts = list(_parts(pptx.Presentation(stream)))
    for part, roots in parts:
        paragraphs = (each for root in roots for each in root.iter(_PARAGRAPH))
        shown = (_text(each) for each in paragraphs if next(each.iterancestors(FALLBACK), None) is None)
        for number, text in enumerate(filter(str.strip, shown), 1):
            yield from in_part(part, plain.read_paragraph(text, name, number))


def _parts(presentation: Any) -> Iterator[tuple[Part, list[Any]]]:
    for number, slide in enumerate(presentation.slides, 1):
        links = [link for link in slide.part.rels.values() if link.reltype in _DRAWINGS]
        drawings = [parse_xml(link.target_part.blob) for link in links]
        yield Part(N_("slide {name}"), number), [slide.element, *drawings]
        if slide.has_notes_slide:
            yield Part(N_("notes of slide {name}"), number), [slide.notes_slide.element]


def _text(paragraph: Any) -> str:
    marks = {_BREAK: "\n", _MATHS: PLACEHOLDER}
    return "".join(marks.get(each.tag) or each.text or "" for each in paragraph.iter(_TEXT, *marks))
