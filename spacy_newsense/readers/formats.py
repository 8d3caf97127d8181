"""Chooses the reader for a file, and streams the passages of many files."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path

from ..errors import InputError
from .opening import LARGEST_DOCUMENT, LARGEST_FILE, LARGEST_WORD_FILE, STDIN, format_suffix, open_bytes
from .passage import Passage

# The module that reads each format, imported only when needed, and the largest file that it takes.
_PLAIN = ("plain", LARGEST_FILE)
_READERS = {
    **dict.fromkeys([".txt", ".text"], _PLAIN),
    **dict.fromkeys([".md", ".markdown", ".mdx"], ("markdown", LARGEST_DOCUMENT)),
    **dict.fromkeys([".html", ".htm", ".xhtml"], ("html", LARGEST_DOCUMENT)),
    **dict.fromkeys([".jsonl", ".ndjson"], ("json_lines", LARGEST_FILE)),
    ".docx": ("word", LARGEST_WORD_FILE),
}
SUFFIXES = frozenset(_READERS)
JSON_LINES_SUFFIXES = frozenset({".jsonl", ".ndjson"})


def read_passages(path: str | PathLike[str], *, stdin_name: str = "-") -> Iterator[Passage]:
    """The prose of a file, or of standard input for `-`. An InputError names the file and the cause.

    The suffix tells the format, and anything unknown is plain text. `stdin_name` gives standard input one.
    """
    path = Path(path)
    name = stdin_name if path == STDIN else str(path)
    module, limit = _READERS.get(format_suffix(name), _PLAIN)
    with open_bytes(path, name, limit) as stream:
        yield from import_module(f".{module}", __package__).read(stream, name)


def read_batches(
    files: Iterable[Path], characters: int, on_error: Callable[[InputError], object], *, stdin_name: str = "-"
) -> Iterator[list[Passage]]:
    """The passages of many files in order, about `characters` at a time.

    An unreadable file goes to `on_error`, such as a list's `append`, and the other files are still read.
    """
    batch: list[Passage] = []
    size = 0
    for path in files:
        try:
            for passage in read_passages(path, stdin_name=stdin_name):
                batch.append(passage)
                size += len(passage.text)
                if size >= characters:
                    yield batch
                    batch, size = [], 0
        except InputError as error:
            on_error(error)
    if batch:
        yield batch
