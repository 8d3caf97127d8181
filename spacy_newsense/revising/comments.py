"""Puts a Word comment on the characters of each flag."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from ..messages import _
from ..readers.word import AUTHOR, Run, WordDocument, enclosing
from ..reports.records import Finding
from .runs import ID, RUBY, RUN, isolated, placed_runs, renumber_copies

_COMMENT, _TEXT_BOX, _HEADER, _FOOTER = map(qn, ("w:comment", "w:txbxContent", "w:hdr", "w:ftr"))
_REFERENCE, _FIELD_MARK = qn("w:commentReference"), qn("w:fldChar")
_MARGIN = 15  # Characters that are quoted on either side of a flag.


def add_comments(document: WordDocument, findings: Iterable[Finding]) -> int:
    """Returns how many were added. A flag that has one of ours already, in any language, gets no other."""
    commented, quoted = _earlier(document)
    added = 0
    for finding in findings:
        (number, start), (_number, end) = map(
            finding.passage.position, finding.passage.span(finding.start, finding.end)
        )
        paragraph = document.paragraphs[number - 1]
        lines = [finding.message, _(finding.rule.description)]
        if boxes := list(paragraph.iterancestors(_TEXT_BOX, _HEADER, _FOOTER, _COMMENT)):
            before, word, after = finding.sentence
            quotation = f"{before[-_MARGIN:]}【{word}】{after[:_MARGIN]}"
            if quotation in quoted:
                continue
            where, anchor = _stand_in(document, boxes[-1])
            first, last, lines = anchor, anchor, [*lines, where, quotation]
        else:
            runs = isolated(document, paragraph, start - 1, end - 1)
            if _extent(document, paragraph, runs) in commented.get(paragraph, ()):
                continue
            first, last = _beginning(runs[0]), _whole(runs[-1])
        comment = document.document.comments.add_comment("\n".join(lines), AUTHOR, "NS")
        _anchor(str(comment.comment_id), first, last)
        added += 1
    renumber_copies(document)
    return added


def _earlier(document: WordDocument) -> tuple[dict[Any, set[tuple[int, ...]]], set[str]]:
    """What our comments cover in each paragraph, and their lines."""
    if not any(link.reltype == RELATIONSHIP_TYPE.COMMENTS for link in document.document.part.rels.values()):
        return {}, set()
    ours = {str(each.comment_id): each for each in document.document.comments if each.author == AUTHOR}
    commented = {}
    for paragraph in document.paragraphs if ours else ():
        ends = defaultdict(list)
        for offset, run in placed_runs(document, paragraph):
            if not run.text and run.element.get(ID) in ours:
                ends[run.element.get(ID)].append(offset)
        commented[paragraph] = set(map(tuple, ends.values()))
    return commented, {line for each in ours.values() for line in each.text.splitlines()}


def _extent(document: WordDocument, paragraph: Any, runs: list[Run]) -> tuple[int, int]:
    """What a comment on these runs covers, which takes in the whole of a ruby."""
    wholes = list(map(_whole, runs))
    own = [(offset, run) for offset, run in placed_runs(document, paragraph) if _whole(run) in wholes]
    return own[0][0], own[-1][0] + len(own[-1][1].text)


def _whole(run: Run) -> Any:
    """The element beside which a comment's range can end."""
    ruby = enclosing(run.element, RUBY)
    inner = run.element if ruby is None else ruby
    return inner.getparent() if inner.getparent().tag == RUN else inner


def _beginning(run: Run) -> Any:
    """Text that is drawn from a field's instruction begins some runs earlier."""
    whole = _whole(run)
    if run.element.tag != _FIELD_MARK:
        return whole
    opening = f"{_FIELD_MARK}[@{qn('w:fldCharType')}='begin']"
    return next(
        (each for each in whole.itersiblings(preceding=True) if each.find(opening) is not None), whole
    )


def _stand_in(document: WordDocument, box: Any) -> tuple[str, Any]:
    """Word allows no comment in such a box. Gives its name, and the nearest element that can have one."""
    if box.tag == _TEXT_BOX:
        return _("In the text box:"), enclosing(box, RUN)
    body = document.document.element
    if box.tag == _COMMENT:
        marks = (each for each in body.iter(_REFERENCE) if each.get(ID) == box.get(ID))
        where = _("In the comment by {name}:").format(name=box.get(qn("w:author")) or "?")
        if (mark := next(marks, None)) is not None:
            return where, mark.getparent()
    else:
        where = _("In the header:") if box.tag == _HEADER else _("In the footer:")
    opening = next(body.iter(qn("w:p")))
    anchor = OxmlElement("w:r")
    opening.insert(int(opening.find(qn("w:pPr")) is not None), anchor)
    return where, anchor


def _anchor(number: str, first: Any, last: Any) -> None:
    reference = OxmlElement("w:r")
    reference.append(OxmlElement("w:commentReference", {ID: number}))
    first.addprevious(OxmlElement("w:commentRangeStart", {ID: number}))
    last.addnext(reference)
    last.addnext(OxmlElement("w:commentRangeEnd", {ID: number}))
