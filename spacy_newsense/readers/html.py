"""HTML, whether a whole page or the tags inside Markdown."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from .passage import PLACEHOLDER, Passage, Source, line_starts
from .traced import Traced
from .wrapping import join_lines, unwrap

_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li main menu nav "
    "noscript ol option p pre section select summary table tbody td textarea tfoot th thead "
    "title tr ul".split()
)
_CODE = frozenset({"code", "kbd", "samp", "tt", "var", "math", "svg"})
_RUBY_NOTES = frozenset({"rt", "rp", "rtc"})
_NOT_PROSE = frozenset({"pre", "script", "style", "textarea"})
_ENTITY = re.compile(r"&(?:#\d{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};)")
_DIRECTIVE = re.compile(r"\s*newsense-(enable|disable|disable-line|disable-next-line)(?:\s|\Z)")


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose(Source(name, "".join(lines)))
    prose.add_html(Traced.of(prose.source.text))
    return prose.passages()


class Prose:
    """Collects a document's paragraphs from its text and tags, in order."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._paragraphs: list[Traced] = []
        self._pieces: list[Traced] = []  # Of the line in progress, as a browser would show it.
        self._lines: list[Traced] = []  # Of the paragraph in progress.
        self._skipping: str | None = None  # The open element whose content is not prose.
        self._unchecked: list[tuple[int, int]] = []
        self._disabled_at: int | None = None

    def add_text(self, text: Traced) -> None:
        if self._skipping is None:
            self._pieces.append(text)

    def add_escaped_text(self, text: Traced) -> None:
        self.add_text(text.sub(_ENTITY, html.unescape))

    def add_placeholder(self, markup: Traced) -> None:
        self.add_text(markup.replaced_by(PLACEHOLDER))

    def add_html(self, markup: Traced) -> None:
        _Parser(self, markup).run()

    def break_line(self, markup: Traced) -> None:
        self._lines += [join_lines(Traced.join(self._pieces).lines()), markup.replaced_by("\n")]
        self._pieces = []

    def end_paragraph(self) -> None:
        """This also closes any element that was left open, lest it hide the rest of the document."""
        if self._pieces or self._lines:
            last_line = join_lines(Traced.join(self._pieces).lines())
            self._paragraphs += unwrap(Traced.join([*self._lines, last_line]))
        self._pieces, self._lines, self._skipping = [], [], None

    def start_element(self, tag: str, markup: Traced) -> None:
        if self._skipping in _NOT_PROSE:
            return
        if tag in _BLOCKS:
            self.end_paragraph()
        elif tag == "br":
            self.break_line(markup)
        elif tag in _CODE or tag == "img":
            self.add_placeholder(markup)
        elif tag == "rb" and self._skipping in _RUBY_NOTES:
            self._skipping = None
        is_skipped = tag in _CODE or tag in _RUBY_NOTES or tag in _NOT_PROSE
        if is_skipped and (self._skipping is None or self._skipping in _RUBY_NOTES):
            self._skipping = tag

    def end_element(self, tag: str) -> None:
        # The end tag of a ruby note may be left out.
        if tag == self._skipping or (tag == "ruby" and self._skipping in _RUBY_NOTES):
            self._skipping = None
        if tag in _BLOCKS and self._skipping not in _NOT_PROSE:
            self.end_paragraph()

    def add_comment(self, comment: str, offset: int) -> None:
        found = _DIRECTIVE.match(comment)
        if found is None:
            return
        if found[1].endswith("line"):
            line = self.source.line_index(offset)
            if found[1] == "disable-next-line":
                line += 1 + comment.count("\n")
                # Markdown formatters put a blank line after a comment.
                while self.source.text[
                    self.source.line_start(line) : self.source.line_start(line + 1)
                ].isspace():
                    line += 1
            self._unchecked.append((self.source.line_start(line), self.source.line_start(line + 1)))
        elif found[1] == "disable" and self._disabled_at is None:
            self._disabled_at = offset
        elif found[1] == "enable" and self._disabled_at is not None:
            self._unchecked.append((self._disabled_at, offset))
            self._disabled_at = None

    def passages(self) -> Iterator[Passage]:
        self.end_paragraph()
        if self._disabled_at is not None:
            self._unchecked.append((self._disabled_at, len(self.source.text)))
        switches: list[int] = []
        for start, end in sorted(self._unchecked):
            if switches and start <= switches[-1]:
                switches[-1] = max(end, switches[-1])
            else:
                switches += [start, end]
        for paragraph in self._paragraphs:
            yield from self.source.passages(paragraph, switches)


class _Parser(HTMLParser):
    def __init__(self, prose: Prose, markup: Traced) -> None:
        super().__init__()
        self._prose = prose
        self._markup = markup
        self._line_starts = line_starts(markup.text)

    def run(self) -> None:
        # With no entities to convert, the parser gives text at its length in the source. Some versions
        # raise on "<![", and take quadratic time in close() over an unfinished tag, which browsers drop.
        self.feed(self._markup.text.replace("&", "_").replace("<![", "<!_"))

    def handle_data(self, data: str) -> None:
        self._prose.add_escaped_text(self._here(len(data)))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._prose.start_element(tag, self._here(1))

    def handle_endtag(self, tag: str) -> None:
        self._prose.end_element(tag)

    def handle_comment(self, data: str) -> None:
        self._prose.add_comment(data, self._here(1).starts[0])

    def _here(self, length: int) -> Traced:
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        return self._markup[start : start + length]
