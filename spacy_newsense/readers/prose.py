"""What every reader of markup fills in: a document's paragraphs, its disabled parts, and what was lost."""

import io
import re
from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError, MarkupError
from ..messages import _
from .directives import DIRECTIVE, misspelling
from .passage import JAPANESE, PLACEHOLDER, Editable, Passage, Source
from .traced import Traced
from .wrapping import NEEDS_NOUN, flow, unwrap

# Formatters put a blank line after a comment.
_NEXT_LINE = re.compile(r"\s*.*")
_AWAITS_NOUN = "、。，．,.（(「はがをにのとでへもや"
_DEEPEST_NOTE = 10


class _Omission(NamedTuple):
    """Something left out, which may turn out to be a noun of the sentence."""

    markup: Traced
    is_block: bool


class Prose:
    """Collects paragraphs from the pieces of `text` that a reader gives it, in order."""

    def __init__(self, source: Source, embedded: Traced | None = None) -> None:
        """`embedded` is a document that the file holds in another notation, as a notebook holds Markdown."""
        self._source = source
        self._embedded = embedded
        self._document = Source("", embedded.text) if embedded else source
        self.text = Traced.of(self._document.text)
        self.editable = Editable.FREELY  # For the paragraphs that end from now on.
        self._pieces: list[Traced] = []  # Of the line in progress, as its readers would see it.
        self._lines: list[Traced] = []  # Of the paragraph in progress.
        self._interrupted: list[tuple[list[Traced], list[Traced]]] = []
        self._omission: _Omission | None = None
        # Finished paragraphs lie end to end, since a large table has more of them than fit as objects.
        self._kept, self._starts, self._ends = io.StringIO(), array("i"), array("i")
        self._bounds = array("i", [0])
        self._editables: list[Editable] = []
        self._unchecked: list[tuple[int, int]] = []
        self._disabled_at: int | None = None
        self._problems = Problems()

    @classmethod
    def of(cls, lines: Iterable[str], name: str) -> "Prose":
        return cls(Source(name, "".join(lines)))

    def add_text(self, text: Traced) -> None:
        """A line break in it only wraps the source, unless an item plainly begins there."""
        if self._omission:
            if not text.text.strip():
                return
            (markup, is_block), self._omission = self._omission, None
            if NEEDS_NOUN.match(text.text):
                self._pieces.append(markup.replaced_by(PLACEHOLDER))
            elif is_block:
                self.end_paragraph()
        if text.text:
            self._pieces.append(text)

    def add_placeholder(self, markup: Traced) -> None:
        self.add_text(markup.replaced_by(PLACEHOLDER))

    def add_display(self, markup: Traced) -> None:
        """Code or maths on lines of its own. It ends the paragraph, unless the sentence goes on after it."""
        if markup.text.strip():
            self._omission = _Omission(markup.strip()[-1:], True)

    def add_citation(self, markup: Traced) -> None:
        """It is a noun in 詳細は[1]を参照, and a mere mark in 山田ら[1]は."""
        before = next((text for piece in reversed(self._pieces[-3:]) if (text := piece.text.strip())), "")
        if before[-1:] in _AWAITS_NOUN:
            self._omission = self._omission or _Omission(markup, False)

    def add_paragraph(self, text: Traced) -> None:
        self.end_paragraph()
        self.add_text(text)
        self.end_paragraph()

    def break_line(self, markup: Traced) -> None:
        """A break that readers see. It may still fall inside a sentence."""
        self._lines += [flow(Traced.join(self._pieces)), markup.replaced_by("\n")]
        self._pieces = []

    def end_paragraph(self) -> None:
        if self._omission and not self._omission.is_block:
            self._omission = None
        if not (self._pieces or self._lines):
            return
        whole = Traced.join([*self._lines, flow(Traced.join(self._pieces))])
        self._pieces, self._lines = [], []
        if JAPANESE.search(whole.text):
            for paragraph in unwrap(whole):
                self._keep(paragraph)

    def begin_note(self) -> None:
        """Until `end_note`, text is a paragraph of its own, around which the current one goes on."""
        if len(self._interrupted) >= _DEEPEST_NOTE:  # Each would carry a copy of all that it encloses.
            self.end_paragraph()
        self._interrupted.append((self._pieces, self._lines))
        self._pieces, self._lines, self._omission = [], [], None

    def end_note(self) -> None:
        self.end_paragraph()
        self._pieces, self._lines = self._interrupted.pop()

    def add_comment(self, comment: Traced, next_line: re.Pattern[str] = _NEXT_LINE) -> None:
        """`next_line` matches, where the following line begins, all that `disable-next-line` covers."""
        found = DIRECTIVE.match(comment.text)
        if found is None:
            if slip := misspelling(comment.text):
                problem = _("the comment {written} has no effect; did you mean {directive}?")
                self.report(comment.starts[0], problem.format(written=slip[0], directive=slip[1]))
            return
        document, offset = self._document, comment.starts[0]
        if found[1] == "newsense-disable-line":
            line = document.line_index(offset)
            self._unchecked.append((document.line_start(line), document.line_start(line + 1)))
        elif found[1] == "newsense-disable-next-line":
            start = document.line_start(document.line_index(comment.starts[-1]) + 1)
            if covered := next_line.match(document.text, start):
                self._unchecked.append(covered.span())
        elif found[1] == "newsense-disable" and self._disabled_at is None:
            self._disabled_at = offset
        elif found[1] == "newsense-enable" and self._disabled_at is not None:
            self._unchecked.append((self._disabled_at, offset))
            self._disabled_at = None

    def report_unclosed(self, swallowed: Traced) -> None:
        """`swallowed` begins with the mark that opened it. Without Japanese, nothing is lost."""
        if JAPANESE.search(swallowed.text):
            opening = swallowed.text.strip().partition("\n")[0][:30]
            problem = _("{opening} is not closed, so the text after it was not read")
            self.report(swallowed.starts[0], problem.format(opening=opening))

    def report(self, offset: int, problem: str) -> None:
        self._problems.add(self._source.first_line + self._source.line_index(self._in_file(offset)), problem)

    def passages(self) -> Iterator[Passage]:
        """All that could be read, and then a MarkupError if anything could not."""
        while self._interrupted:
            self.end_note()
        self.end_paragraph()
        switches, bounds = self._switches(), self._bounds
        kept = Traced(self._kept.getvalue(), self._starts, self._ends)
        for index in sorted(range(len(self._editables)), key=lambda index: kept.starts[bounds[index]]):
            paragraph = kept[bounds[index] : bounds[index + 1]]
            yield from self._source.passages(paragraph, switches, self._editables[index])
        self._problems.raise_any(MarkupError)

    def _keep(self, paragraph: Traced) -> None:
        if not paragraph.text:
            return
        self._kept.write(paragraph.text)
        if self._embedded:
            self._starts.extend(map(self._embedded.starts.__getitem__, paragraph.starts))
            self._ends.extend([self._embedded.ends[end - 1] for end in paragraph.ends])
        else:
            self._starts.extend(paragraph.starts)
            self._ends.extend(paragraph.ends)
        self._bounds.append(len(self._starts))
        self._editables.append(self.editable)

    def _switches(self) -> list[int]:
        to_the_end = [] if self._disabled_at is None else [(self._disabled_at, len(self.text.text))]
        switches: list[int] = []
        for start, end in sorted(self._unchecked + to_the_end):
            if switches and start <= switches[-1]:
                switches[-1] = max(end, switches[-1])
            else:
                switches += [start, end]
        return [self._in_file(offset) for offset in switches]

    def _in_file(self, offset: int) -> int:
        if not self._embedded:
            return offset
        return self._embedded.starts[offset] if offset < len(self._embedded.text) else len(self._source.text)


class Problems:
    """The places that could not be read. They are told last, so that one does not cost the rest of a file."""

    def __init__(self) -> None:
        self._first = ""
        self._count = 0

    def add(self, line: int, problem: str) -> None:
        self._first = self._first or _("line {line}: {problem}").format(line=line, problem=problem)
        self._count += 1

    def raise_any(self, kind: type[InputError] = InputError) -> None:
        if self._count > 1:
            message = _("{problem} ({count:,} bad lines in all)")
            raise kind(message.format(problem=self._first, count=self._count))
        if self._count:
            raise kind(self._first)
