"""Puts a Word comment on the characters of each flag."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from ..messages import N_, _
from ..readers.word import AUTHOR, Run, WordDocument, enclosing
from ..reports.records import Finding
from .runs import ID, RUBY, RUN, isolated, placed_runs, renumber_copies

# Word allows no comment in most of these, and LibreOffice 7.4 cannot open a file that has one in a note.
# So a flag there is quoted, under this heading, and at the element that refers to the box if there is one.
_BOXES = {
    qn(tag): (heading, mark and qn(mark))
    for tag, heading, mark in [
        ("w:txbxContent", N_("In the text box:"), None),
        ("w:hdr", N_("In the header:"), None),
        ("w:ftr", N_("In the footer:"), None),
        ("w:footnote", N_("In the note:"), "w:footnoteReference"),
        ("w:endnote", N_("In the note:"), "w:endnoteReference"),
        ("w:comment", N_("In the comment by {name}:"), "w:commentReference"),
    ]
}
_FIELD_MARK = qn("w:fldChar")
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
        if boxes := list(paragraph.iterancestors(*_BOXES)):
            before, word, after = finding.sentence
            quotation = f"{before[-_MARGIN:]}【{word}】{after[:_MARGIN]}"
            if quotation in quoted:
                continue
            lines += [_(_BOXES[boxes[-1].tag][0]).format(name=boxes[-1].get(qn("w:author"))), quotation]
            first = last = _stand_in(document, boxes[-1])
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


def _stand_in(document: WordDocument, box: Any) -> Any:
    """The run that holds the box or refers to it, or else a new one where the document begins."""
    body, mark = document.document.element, _BOXES[box.tag][1]
    marks = [each for each in body.iter(mark) if each.get(ID) == box.get(ID)] if mark else []
    if (run := enclosing(marks[0] if marks else box, RUN)) is not None:
        return run
    opening, run = next(body.iter(qn("w:p"))), OxmlElement("w:r")
    opening.insert(int(opening.find(qn("w:pPr")) is not None), run)
    return run


def _anchor(number: str, first: Any, last: Any) -> None:
    reference = OxmlElement("w:r")
    reference.append(OxmlElement("w:commentReference", {ID: number}))
    first.addprevious(OxmlElement("w:commentRangeStart", {ID: number}))
    last.addnext(reference)
    last.addnext(OxmlElement("w:commentRangeEnd", {ID: number}))
