"""Chooses the reader for a file, and streams the passages of many files."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError, NoText, PagesWithoutText
from ..messages import _
from .coverage import Coverage
from .opening import (
    LARGEST_DOCUMENT,
    LARGEST_FILE,
    LARGEST_NOTEBOOK,
    LARGEST_OFFICE_FILE,
    LARGEST_PROGRAM,
    STDIN,
    format_suffix,
    open_bytes,
    read_lines,
)
from .passage import Passage


class _Format(NamedTuple):
    module: str  # Imported only when needed. Its `read` takes the file's lines and its name.
    suffixes: str
    limit: int = LARGEST_DOCUMENT
    is_binary: bool = False  # Then `read` takes a stream of bytes.
    in_folders: bool = True
    library: str | None = None  # Of the extra `office`.

    def read(self, content: Any, name: str) -> Iterator[Passage]:
        return import_module(f".{self.module}", __package__).read(content, name)


_PLAIN = _Format("plain", ".txt .text", LARGEST_FILE)
_JSON_LINES = _Format("json_lines", ".jsonl .ndjson", LARGEST_FILE)
# Not all that Pygments knows, since it has lexers for prose too, whose text is in no comment or string.
_PROGRAMS = (
    ".py .pyi .js .mjs .cjs .jsx .ts .tsx .java .kt .kts .scala .groovy .c .h .cc .cpp .cxx .hpp .cs .vb .go "
    ".rs .swift .dart .rb .php .pl .pm .lua .r .jl .hs .ex .exs .el .sh .bash .zsh .ps1 .sql "
    ".css .scss .tf .toml"
)
# What to save each as, to have it read.
_TO_CONVERT = {
    ".doc": ".docx",
    ".odt": ".docx",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
    ".ppt": ".pptx",
    ".odp": ".pptx",
}
_FORMATS = {
    suffix: each
    for each in [
        _PLAIN,
        _Format("markdown", ".md .markdown .mdx .myst .qmd .rmd"),
        _Format("notebook", ".ipynb", LARGEST_NOTEBOOK),
        _Format("restructured_text", ".rst .rest"),
        _Format("asciidoc", ".adoc .asciidoc"),
        _Format("review", ".re"),
        _Format("latex", ".tex .ltx .latex"),
        _Format("catalogue", ".po .pot"),
        _Format("subtitles", ".srt .vtt"),
        _Format("html", ".html .htm .xhtml"),
        _Format("word", ".docx", LARGEST_OFFICE_FILE, is_binary=True),
        _Format("pdf", ".pdf", LARGEST_OFFICE_FILE, is_binary=True, library="pypdfium2"),
        _Format("powerpoint", ".pptx .pptm", LARGEST_OFFICE_FILE, is_binary=True, library="pptx"),
        _Format("excel", ".xlsx .xlsm", LARGEST_OFFICE_FILE, is_binary=True, library="openpyxl"),
        _Format("epub", ".epub", LARGEST_OFFICE_FILE, is_binary=True),
        _JSON_LINES,
        _Format("json_strings", ".json", LARGEST_FILE, in_folders=False),
        _Format("mail", ".eml", in_folders=False),
        _Format("source_code", _PROGRAMS, LARGEST_PROGRAM, in_folders=False),
        _Format("yaml_values", ".yaml .yml", LARGEST_PROGRAM, in_folders=False),
        _Format("csv_values", ".csv .tsv", LARGEST_FILE, in_folders=False),
    ]
    for suffix in each.suffixes.split()
}
SUFFIXES = frozenset(suffix for suffix, each in _FORMATS.items() if each.in_folders).union(_TO_CONVERT)
JSON_LINES_SUFFIXES = frozenset(_JSON_LINES.suffixes.split())
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_binary(name: str) -> bool:
    return _FORMATS.get(format_suffix(name), _PLAIN).is_binary


def obstacle(name: str) -> str | None:
    """Why no file of this name can be read, and what to do."""
    suffix = format_suffix(name)
    if suffix in _TO_CONVERT:
        message = _("{old} is not read; save it as {new}, or run: soffice --convert-to {format} FILE")
        return message.format(old=suffix, new=_TO_CONVERT[suffix], format=_TO_CONVERT[suffix][1:])
    library = _FORMATS.get(suffix, _PLAIN).library
    if library and find_spec(library) is None:
        return _('this format needs the `office` extra: pip install "spacy-newsense[office]"')
    return None


def read_passages(path: str | PathLike[str], *, stdin_name: str = "-") -> Iterator[Passage]:
    """The prose of a file, or of standard input for `-`. An InputError names the file and the cause.

    The suffix tells the format, and anything unknown is plain text. `stdin_name` gives standard input one.
    A malformed file gives what could be read of it before the error.
    """
    path = Path(path)
    name = stdin_name if path == STDIN else str(path)
    format_ = _FORMATS.get(format_suffix(name), _PLAIN)
    with open_bytes(path, name, format_.limit) as stream:
        if cause := obstacle(name):
            raise NoText(cause)
        yield from format_.read(stream if format_.is_binary else read_lines(stream), name)


def read_text(text: str, name: str) -> Iterator[Passage]:
    """What `read_passages` would give for a file of this name that held this text."""
    format_ = _FORMATS.get(format_suffix(name), _PLAIN)
    text = _SURROGATE.sub("\ufffd", text.removeprefix("\ufeff"))
    try:
        if format_.is_binary:
            raise InputError(_("not a text format"))
        yield from format_.read(io.StringIO(text, newline=None), name)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def read_batches(
    files: Iterable[Path],
    characters: int,
    on_error: Callable[[InputError], object],
    *,
    stdin_name: str = "-",
    coverage: Coverage | None = None,
) -> Iterator[list[Passage]]:
    """The passages of many files in order, about `characters` at a time.

    An unreadable file goes to `on_error`, such as a list's `append`, and the other files are still read.
    One that was found in a folder and merely gives no text, such as a scan, is left to `coverage` to name.
    """
    coverage = coverage or Coverage()
    batch: list[Passage] = []
    size = 0
    for path in files:
        name = stdin_name if path == STDIN else str(path)
        has_japanese = False
        try:
            for passage in read_passages(path, stdin_name=stdin_name):
                has_japanese = True
                batch.append(passage)
                size += len(passage.text)
                if size >= characters:
                    yield batch
                    batch, size = [], 0
        except InputError as error:
            is_partly_read = isinstance(error, PagesWithoutText)
            if is_partly_read or (isinstance(error, NoText) and path in coverage.found_in_folders):
                coverage.leave_unread(name, str(error).removeprefix(f"{name}: "))
            else:
                on_error(error)
            if not is_partly_read:
                continue
        if has_japanese:
            coverage.with_japanese += 1
        elif format_suffix(name) in ("", *_FORMATS):  # LICENSE and standard input are plain text.
            coverage.without_japanese.append(name)
        else:
            coverage.unknown.append(name)
    if batch:
        yield batch
