"""Makes fixes in a Word document as tracked changes, which its author can accept or reject."""

import io
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime
from pathlib import Path
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from ..checking.saved import CannotWrite, OpenedFile
from ..errors import InputError
from ..messages import _
from ..readers import Edit
from ..readers.archive import FALLBACK
from ..readers.opening import LARGEST_OFFICE_FILE
from ..readers.word import AUTHOR, WordDocument, enclosing
from .runs import PROPERTIES, is_plain, isolated, overlapping, renumber_copies, split_before, text_element

_INSERTED = (qn("w:ins"), qn("w:moveTo"))
_CHOICE = FALLBACK.replace("Fallback", "Choice")


class SavedWordFile:
    """Each `edit` has the places of the document as it was opened, and is saved at once."""

    def __init__(self, path: Path) -> None:
        self._file = OpenedFile(path, LARGEST_OFFICE_FILE)
        try:
            self._document = WordDocument(io.BytesIO(self._file.original))
        except InputError as error:
            raise CannotWrite(str(error)) from None
        self._done: dict[int, list[Edit]] = defaultdict(list)  # By the paragraph's number.

    def check(self, edits: Sequence[Edit]) -> None:
        """Raises CannotWrite unless all can be made."""
        for edit in edits:
            if edit.line > len(self._document.paragraphs):
                raise self._file.changed_meanwhile()
            paragraph, start = self._document.paragraphs[edit.line - 1], self._offset(edit)
            if not self._text(paragraph).startswith(edit.old, start):
                raise self._file.changed_meanwhile()
            if self._touched(paragraph, start, edit) is None:
                raise CannotWrite(_("it could break the markup"))

    def edit(self, edits: Sequence[Edit]) -> None:
        self.check(edits)
        for edit in edits:
            for paragraph in self._copies(self._document.paragraphs[edit.line - 1]):
                self._track(paragraph, self._offset(edit), edit)
            self._done[edit.line].append(edit)
        renumber_copies(self._document)
        self._file.save(self._document.to_bytes())

    def _offset(self, edit: Edit) -> int:
        done = self._done[edit.line]
        if any(each.column < edit.end_column and edit.column < each.end_column for each in done):
            raise CannotWrite(_("it overlaps an earlier fix"))
        earlier = (each for each in done if each.end_column <= edit.column)
        return edit.column - 1 + sum(len(each.new) - len(each.old) for each in earlier)

    def _text(self, paragraph: Any) -> str:
        return "".join(run.text for run in self._document.runs(paragraph))

    def _copies(self, paragraph: Any) -> list[Any]:
        """With that in a text box's second copy, which some programs show."""
        choice, tag = enclosing(paragraph, _CHOICE), paragraph.tag
        fallback = None if choice is None else choice.getparent().find(FALLBACK)
        pairs = [] if fallback is None else zip(choice.iter(tag), fallback.iter(tag), strict=False)
        twins = [twin for own, twin in pairs if own is paragraph and self._text(twin) == self._text(own)]
        return [paragraph, *twins]

    def _touched(self, paragraph: Any, start: int, edit: Edit) -> tuple[int, int] | None:
        """The characters to delete, or the one beside which to insert. New text takes their formatting."""
        spans = [(start, start + len(edit.old))] if edit.old else [(start - 1, start), (start, start + 1)]
        for span in spans:
            runs = overlapping(self._document, paragraph, *span)
            if runs and all(is_plain(run) and run.shown == run.text for run in runs):
                return span
        return None

    def _track(self, paragraph: Any, start: int, edit: Edit) -> None:
        if (span := self._touched(paragraph, start, edit)) is None:
            return
        texts = [run.element for run in isolated(self._document, paragraph, *span)]
        neighbour, properties = texts[-1].getparent(), texts[0].getparent().find(PROPERTIES)
        for text in texts if edit.old else ():
            run, neighbour = text.getparent(), _change("w:del")
            run.addprevious(neighbour)
            neighbour.append(run)
            run.replace(text, text_element(text.text, "w:delText"))
        if edit.new:
            run, insertion = OxmlElement("w:r"), _change("w:ins")
            if properties is not None:
                run.append(deepcopy(properties))
                for change in run[0].findall(qn("w:rPrChange")):  # Someone else's, of other text.
                    run[0].remove(change)
            run.append(text_element(edit.new))
            insertion.append(run)
            is_after = edit.old or span[0] < start
            (neighbour.addnext if is_after else neighbour.addprevious)(insertion)
            _lift(insertion)


def _change(tag: str) -> Any:
    # Word shows this as the local time, whatever the zone.
    return OxmlElement(tag, {qn("w:author"): AUTHOR, qn("w:date"): f"{datetime.now():%Y-%m-%dT%H:%M:%SZ}"})


def _lift(insertion: Any) -> None:
    """Out of another insertion, which may hold deletions but no insertion, and so is cut in two."""
    while (outer := insertion.getparent()).tag in _INSERTED:
        if (following := insertion.getnext()) is not None:
            split_before(following)
        outer.addnext(insertion)
        if not len(outer):
            outer.getparent().remove(outer)
