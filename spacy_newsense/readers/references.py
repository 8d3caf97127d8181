"""Prose that is also a name: a link's label, a glossary's term, or a heading that something refers to.

Every site makes its anchors in its own way, but all keep a name's Japanese letters, so only those count.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError
from ..messages import _
from .edits import Edit
from .escapes import unescaped_text
from .finding import find_files
from .opening import LARGEST_DOCUMENT, format_suffix, open_bytes, read_lines
from .passage import Passage, normalize

_ROLES = "(?:term|ref|numref|any)"
_ROLE = rf"[:{{]{_ROLES}[:}}]`(?:[^`<]*<)?([^`<>]+)>?`|`([^`]+)`:{_ROLES}:"
# Where each format writes the name of what it refers to. None of them rests on a name in the prose of HTML.
_REFERENCES = {
    suffix: re.compile(pattern)
    for suffixes, pattern in {
        # Underscores are emphasis here, except in embedded reStructuredText, where names are quoted.
        ".md .markdown .mdx .myst .qmd .rmd .ipynb": (
            rf"{_ROLE}|`([^`<]+)`_(?!_)|\[\[(?!rb:)([^\[\]|\n]+)(?:\|[^\[\]\n]*)?\]\]"
        ),
        ".rst .rest .po .pot": rf"{_ROLE}|`([^`<]+)`_(?!_)|(?<![\w`])(\w+)_(?<!__)(?![\w`])",
        ".adoc .asciidoc": r"<<([^<>,]+)(?:,[^<>]*)?>>|xref:([^\[\]\n]+)\[",
        ".re": r"@<(?:hd|sec|secref|sectitle|column)>\{([^{}]+)\}",
        ".tex .ltx .latex": r"\\(?!href)[A-Za-z]*(?:ref|[Cc]ite|[Gg]ls|glossaryentry)[a-z]*\*?\{([^{}]+)\}",
    }.items()
    for suffix in suffixes.split()
}
_REFERRING_SUFFIXES = frozenset({*_REFERENCES, ".html", ".htm", ".xhtml"})
_CATALOGUE_SUFFIXES = (".po", ".pot")
_PANDOC_SUFFIXES = (".qmd", ".rmd")
_FRAGMENT = re.compile(r"""(?:(?<=[^\s#&])|(?<=\]: ))#([^\s"'`#()<>\[\]]+)""")
_LABEL = re.compile(r"\[([^\[\]]+)\](?!\(|\[[^\]])")
# In a notebook, a line begins at a quote.
_DEFINITION = re.compile(r'(?:^|")[ \t>]*\[([^\[\]]+)\]:', re.MULTILINE)
_HEADING = re.compile(
    r'(?:^|")[ \t>*+-]*(?:[#=]+|\.(?![\s.])|<h\d>)(?!.*\{#)(.+)'
    r'|^(.+)\n[ \t>",\n]*?([!-/:-@\[-`{-~])\3+[ \t]*"?$',
    re.MULTILINE,
)
_INLINE_TARGET = re.compile(r"_`([^`]+)`|(?<![:}])`([^`<]+)<")
# A term has a line to itself, with perhaps its key in the index.
_TERM = re.compile(r"^(.+?)(?: : .*)?$", re.MULTILINE)
_PATH_SEPARATOR = re.compile("[#|]")
_NOT_JAPANESE = re.compile(r"[\W\x00-\x7f]+")


class References:
    """Tells whether a change of a file would break a reference, in it or in another."""

    def __init__(
        self, path: Path, text: str, others: Iterable[Path] = (), unsaved: Mapping[Path, str] | None = None
    ) -> None:
        """`others` are searched beside the file's repository, or else its folder. `unsaved` go first."""
        self._path, self._suffix = path, format_suffix(path.name)
        self._texts = {path: text} | {each: it for each, it in (unsaved or {}).items() if each != path}
        self._others = others

    def refusal(self, passage: Passage, edits: list[Edit]) -> str | None:
        """`edits` are those of `edits_for`, in a passage of this file's text."""
        if self._suffix not in _REFERENCES:
            return None
        before, after = self._before_and_after(passage, edits)
        changed = Counter(_references(before, self._suffix)) - Counter(_references(after, self._suffix))
        labels = Counter(_LABEL.findall(before)) - Counter(_LABEL.findall(after))
        if changed or (labels and _keys(labels) & self._labels):
            return _("a reference finds its target by these words")

        def lost(pattern: re.Pattern[str]) -> set[str]:
            return set(_found(pattern, before)) - set(_found(pattern, after))

        names = lost(_HEADING)
        if names:  # Its line may hold more than its anchor does, such as a comment.
            names.add(passage.text)
        names |= lost(_INLINE_TARGET)
        if self._suffix in _CATALOGUE_SUFFIXES or "glossary" in self._texts[self._path]:
            names |= lost(_TERM)
        keys = _keys(names)
        file = next((file for file, referred in self._referred if keys & referred), None) if keys else None
        return None if file is None else _("{file} refers to this by its name").format(file=file)

    def _before_and_after(self, passage: Passage, edits: list[Edit]) -> tuple[str, str]:
        """The passage's lines, and those around it, on which its markup may begin or end."""
        first = max(1, passage.line - 2)
        lines = self._lines[first - 1 : passage.line + passage.source.count("\n") + 2]
        before = "\n".join(lines)
        for edit in reversed(edits):
            line = lines[edit.line - first]
            lines[edit.line - first] = line[: edit.column - 1] + edit.new + line[edit.end_column - 1 :]
        return _decoded(before, self._suffix), _decoded("\n".join(lines), self._suffix)

    @cached_property
    def _lines(self) -> list[str]:
        return _decoded(self._texts[self._path], "").split("\n")

    @cached_property
    def _labels(self) -> frozenset[str]:
        """Brackets are a reference only where the file defines their label."""
        text = _decoded(self._texts[self._path], self._suffix)
        headings = _found(_HEADING, text) if self._suffix in _PANDOC_SUFFIXES else []
        return _keys(_found(_DEFINITION, text) + headings)

    @cached_property
    def _referred(self) -> list[tuple[Path, frozenset[str]]]:
        found = [(path, _referred_by(text, format_suffix(path.name))) for path, text in self._texts.items()]
        done = {os.path.realpath(path) for path in self._texts}
        for path in [*self._others, *_files_around(self._path)]:
            if format_suffix(path.name) in _REFERRING_SUFFIXES and os.path.realpath(path) not in done:
                done.add(os.path.realpath(path))
                with suppress(OSError, InputError):  # Checking that file would tell why.
                    status = path.stat()
                    found.append(
                        (path, _referred_by_file(path.absolute(), status.st_mtime_ns, status.st_size))
                    )
        return found


def _files_around(path: Path) -> list[Path]:
    """Outside a repository the folder may be a whole home, so those below it are not searched."""
    folder = path.absolute().parent
    with suppress(OSError):
        root = next((each for each in [folder, *folder.parents] if (each / ".git").exists()), None)
        return find_files(root) if root else sorted(each for each in folder.iterdir() if each.is_file())
    return []


@lru_cache(maxsize=100_000)
def _referred_by_file(path: Path, *_version: int) -> frozenset[str]:
    with open_bytes(path, str(path), LARGEST_DOCUMENT) as stream:
        return _referred_by("".join(read_lines(stream)), format_suffix(path.name))


def _referred_by(text: str, suffix: str) -> frozenset[str]:
    text = _decoded(text, suffix)
    names = [*map(unquote, _found(_FRAGMENT, text)), *_references(text, suffix)]
    if suffix in _PANDOC_SUFFIXES:
        names += _found(_LABEL, text)
    return _keys(part for name in names for part in _PATH_SEPARATOR.split(name))


def _references(text: str, suffix: str) -> list[str]:
    return _found(_REFERENCES[suffix], text) if suffix in _REFERENCES else []


def _found(pattern: re.Pattern[str], text: str) -> list[str]:
    """Of each match, the first group that took part."""
    return [next(filter(None, match.groups())) for match in pattern.finditer(text)]


def _keys(names: Iterable[str]) -> frozenset[str]:
    keys = (_NOT_JAPANESE.sub("", unicodedata.normalize("NFKC", normalize(name))) for name in names)
    return frozenset(filter(None, keys))


def _decoded(text: str, suffix: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if suffix in _CATALOGUE_SUFFIXES:
        return unescaped_text(text.replace('"\n"', ""))
    return unescaped_text(text) if suffix == ".ipynb" else text
