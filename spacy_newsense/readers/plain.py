"""Plain text, streamed."""

from collections.abc import Iterable, Iterator

from .passage import Passage, Source
from .traced import Traced
from .wrapping import cells, may_continue, unwrap

# Keeps memory flat in a file that has no sentence ends, such as a word list.
_MOST_HELD_CHARACTERS = 1_000_000


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    held: list[str] = []
    first_line = size = 0
    for number, line in enumerate(lines, 1):
        if held and (size > _MOST_HELD_CHARACTERS or not may_continue(held[-1], line)):
            yield from _passages(held, name, first_line)
            held = []
        if not held:
            first_line, size = number, 0
        if not line.isspace():
            held.append(line)
            size += len(line)
    yield from _passages(held, name, first_line)


def read_paragraph(text: str, name: str, number: int) -> Iterator[Passage]:
    """Where paragraphs are numbered in place of lines, a break inside one counts as a column."""
    return passages_of(Source(name, text.replace("\n", " "), number), Traced.of(text))


def passages_of(source: Source, text: Traced) -> Iterator[Passage]:
    for paragraph in unwrap(text):
        for cell in cells(paragraph):
            yield from source.passages(cell)


def _passages(lines: list[str], name: str, first_line: int) -> Iterator[Passage]:
    source = Source(name, "".join(lines).removesuffix("\n"), first_line)
    return passages_of(source, Traced.of(source.text))
