"""Cuts the runs of a Word paragraph, so that some characters have runs of their own and look as before."""

from copy import deepcopy
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from ..readers.word import Run, WordDocument, enclosing

RUN, TEXT, PROPERTIES, ID = map(qn, ("w:r", "w:t", "w:rPr", "w:id"))
RUBY = qn("w:ruby")


def placed_runs(document: WordDocument, paragraph: Any) -> list[tuple[int, Run]]:
    """Each with its offset in the paragraph's text."""
    placed, offset = [], 0
    for run in document.runs(paragraph):
        placed.append((offset, run))
        offset += len(run.text)
    return placed


def overlapping(document: WordDocument, paragraph: Any, start: int, end: int) -> list[Run]:
    placed = placed_runs(document, paragraph)
    return [run for offset, run in placed if max(start, offset) < min(end, offset + len(run.text))]


def is_plain(run: Run) -> bool:
    """Whether it can be cut and changed, unlike a formula or the base of a ruby."""
    return run.element.tag == TEXT and enclosing(run.element, RUBY) is None


def isolated(document: WordDocument, paragraph: Any, start: int, end: int) -> list[Run]:
    """The runs of these characters, of which each plain one now has a `w:r` to itself."""
    for cut in (start, end):
        for offset, run in placed_runs(document, paragraph):
            if offset < cut < offset + len(run.text) and is_plain(run):
                run.element.addnext(text_element(run.text[cut - offset :]))
                run.element.getparent().replace(run.element, text_element(run.text[: cut - offset]))
    runs = overlapping(document, paragraph, start, end)
    for run in filter(is_plain, runs):
        for first in (run.element, run.element.getnext()):
            if first is not None:
                split_before(first)
    return runs


def split_before(child: Any) -> Any:
    """Moves an element and those after it into a copy of their parent, which is returned, if any precede."""
    parent = child.getparent()
    if all(each.tag == PROPERTIES for each in child.itersiblings(preceding=True)):
        return None
    second = parent.makeelement(parent.tag, parent.attrib)
    second.extend([*map(deepcopy, parent.findall(PROPERTIES)), child, *child.itersiblings()])
    parent.addnext(second)
    return second


def text_element(text: str, tag: str = "w:t") -> Any:
    element = OxmlElement(tag, {qn("xml:space"): "preserve"})
    element.text = text
    return element


def renumber_copies(document: WordDocument) -> None:
    """A tracked change that was cut in two has left two with one number, and new ones have none."""
    tags = map(qn, ("w:ins", "w:del", "w:moveTo", "w:rPrChange"))
    changes = [each for tag in tags for root in document.roots for each in root.iter(tag)]
    # Bookmarks and comments draw on the same numbers.
    numbers = (each.get(ID, "") for root in document.roots for each in root.iterfind(f".//*[@{ID}]"))
    highest, seen = max((int(each) for each in numbers if each.isdecimal()), default=0), {None}
    for change in changes:
        if change.get(ID) in seen:
            highest += 1
            change.set(ID, str(highest))
        seen.add(change.get(ID))
