"""Turns the paths that a user gives into files, as ruff does."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from .formats import SUFFIXES
from .opening import STDIN, format_suffix

Location = str | os.PathLike[str]

_SKIPPED_FOLDERS = frozenset(
    ".git .hg .svn .venv venv .tox .nox .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints "
    "__pycache__ __MACOSX node_modules site-packages".split()
)
# Word's lock files and macOS's resource forks bear the suffix of the document beside them.
_SKIPPED_PREFIXES = ("~$", "._")


class Patterns(NamedTuple):
    """Patterns as in .gitignore, and the absolute path of the folder that they are relative to."""

    folder: Path
    spec: GitIgnoreSpec

    @classmethod
    def of(cls, folder: Path, lines: Iterable[str]) -> "Patterns":
        patterns: list[Any] = []
        for line in lines:
            with suppress(ValueError, re.error):  # git passes over a malformed pattern too.
                patterns += GitIgnoreSpec.from_lines([line]).patterns
        return cls(folder, GitIgnoreSpec(patterns))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True to leave the path out, False where a `!` pattern keeps it, and None where none matches."""
        if self.folder not in path.parents:
            return None
        return self.spec.check_file(path.relative_to(self.folder).as_posix() + "/" * is_folder).include


def paths_of(given: Location | Iterable[Location]) -> list[Path]:
    """One path or several, as the Python functions take them."""
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def find_files(
    paths: Location | Iterable[Location],
    *,
    suffixes: Collection[str] = SUFFIXES,
    excluded: Callable[[Path], bool] = lambda path: False,
) -> list[Path]:
    """The files named, and those with a known suffix in the folders named: each once, in a fixed order.

    `.gitignore` and `excluded` apply only to what is found in a folder. Paths that are missing or
    unreadable are listed too, so that reading them reports the cause.
    """
    files: dict[str, Path] = {}
    for path in paths_of(paths):
        if path != STDIN and os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on some bad names.
            found = [
                each
                for each in _walk(path, path.resolve(), _inherited(path.resolve()), suffixes)
                if not excluded(each)
            ]
        else:
            found = [path]
        for each in found:
            files.setdefault(os.path.realpath(each), each)
    return list(files.values())


def _walk(folder: Path, absolute: Path, rules: list[Patterns], suffixes: Collection[str]) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    rules = [*_gitignore(absolute), *rules]
    for entry in entries:
        path = folder / entry.name
        if entry.is_dir(follow_symlinks=False):
            if entry.name not in _SKIPPED_FOLDERS and not _ignored(absolute / entry.name, True, rules):
                yield from _walk(path, absolute / entry.name, rules, suffixes)
        elif (
            format_suffix(entry.name) in suffixes
            and not entry.name.startswith(_SKIPPED_PREFIXES)
            # A named pipe would block. A broken link is listed, to be reported.
            and (os.path.isfile(path) or not os.path.exists(path))  # noqa: PTH110, PTH113
            and not _ignored(absolute / entry.name, False, rules)
        ):
            yield path


def _ignored(path: Path, is_folder: bool, rules: list[Patterns]) -> bool:
    """The nearest .gitignore that matches decides."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _inherited(folder: Path) -> list[Patterns]:
    """The .gitignore files above a folder, up to its repository's root, nearest first."""
    rules = []
    for child, parent in pairwise([folder, *folder.parents]):
        if (child / ".git").exists():
            break
        rules += _gitignore(parent)
    # A user who names an ignored folder wants it read.
    return [patterns for patterns in rules if not patterns.verdict(folder, True)]


def _gitignore(folder: Path) -> list[Patterns]:
    try:
        text = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError:
        return []
    return [Patterns.of(folder, text.splitlines())]
