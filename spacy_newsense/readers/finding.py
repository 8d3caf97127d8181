"""Turns the paths that a user gives into files, as ruff does."""

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .coverage import Coverage
from .formats import SUFFIXES, obstacle
from .opening import STDIN, format_suffix

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Location = str | os.PathLike[str]

_SKIPPED_FOLDERS = frozenset(
    ".git .hg .svn .venv venv .tox .nox .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints "
    "__pycache__ __MACOSX node_modules site-packages".split()
)
# Word's lock files and macOS's resource forks bear the suffix of the document beside them.
_SKIPPED_PREFIXES = ("~$", "._")
SETTINGS_FILES = "newsense.toml", "pyproject.toml"  # Nobody takes them for documents that went unread.


class Patterns(NamedTuple):
    """Patterns as in .gitignore, and the absolute path of the folder that they are relative to.

    Names are compared composed, since macOS and its archives may spell ガ as カ and a mark.
    """

    folder: Path
    spec: "GitIgnoreSpec"

    @classmethod
    def of(cls, folder: Path, lines: Iterable[str]) -> "Patterns":
        from pathspec import GitIgnoreSpec  # Slow to import, and the component has no use for it.

        patterns: list[Any] = []
        for line in lines:
            with suppress(ValueError, re.error):  # git passes over a malformed pattern too.
                patterns += GitIgnoreSpec.from_lines([_composed(line)]).patterns
        return cls(Path(_composed(folder)), GitIgnoreSpec(patterns))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True to leave the path out, False where a `!` pattern keeps it, and None where none matches."""
        path = Path(_composed(path))
        if self.folder not in path.parents:
            return None
        return self.spec.check_file(path.relative_to(self.folder).as_posix() + "/" * is_folder).include


def _composed(name: Location) -> str:
    return unicodedata.normalize("NFC", os.fspath(name))


def repository_of(folder: Path) -> Path | None:
    """The root of the git repository that holds an absolute folder."""
    return next((each for each in [folder, *folder.parents] if os.path.exists(each / ".git")), None)  # noqa: PTH110


def paths_of(given: Location | Iterable[Location]) -> list[Path]:
    """One path or several, as the Python functions take them."""
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def find_files(
    paths: Location | Iterable[Location],
    *,
    suffixes: Collection[str] = SUFFIXES,
    excluded: Callable[[Path], bool] = lambda path: False,
    included: Callable[[Path], bool] = lambda path: False,
    coverage: Coverage | None = None,
) -> list[Path]:
    """The files named, and those in the folders named that have a known suffix or are `included`.

    Each comes once, in a fixed order. `.gitignore` and `excluded` apply only to what is found in a folder.
    Paths that are missing or unreadable are listed too, so that reading them reports the cause.
    `coverage` learns what is left out.
    """
    coverage = coverage or Coverage()
    files: dict[str, Path] = {}
    skipped: set[Path] = set()
    named: set[str] = set()
    for path in paths_of(paths):
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on some bad names.
            files.setdefault(os.path.realpath(path), path)
            named.add(os.path.realpath(path))
            continue
        for each in _walk(path, path.resolve(), _inherited(path.resolve()), coverage):
            if excluded(each):
                coverage.excluded += 1
            elif format_suffix(each.name) in suffixes or included(each) or os.path.isdir(each):  # noqa: PTH112
                files.setdefault(os.path.realpath(each), each)
            elif not each.name.startswith(".") and each.name not in SETTINGS_FILES:
                skipped.add(each)
    skipped.difference_update(files.values())
    for key, path in [(key, path) for key, path in files.items() if key not in named]:
        coverage.found_in_folders.add(path)
        # Such a file is no part of the run, so a baseline keeps the lines that others have for it.
        if cause := obstacle(path.name):
            coverage.leave_unread(str(files.pop(key)), cause)
    coverage.skipped_suffixes.update(format_suffix(each.name) or each.name for each in sorted(skipped))
    return list(files.values())


def _walk(folder: Path, absolute: Path, rules: list[Patterns], coverage: Coverage) -> Iterator[Path]:
    """The files below a folder, and the folders that cannot be listed."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    rules = [*_gitignore(absolute), *rules]
    for entry in entries:
        path = folder / entry.name
        is_folder = entry.is_dir(follow_symlinks=False)
        if entry.name in _SKIPPED_FOLDERS if is_folder else entry.name.startswith(_SKIPPED_PREFIXES):
            continue
        if _ignored(absolute / entry.name, is_folder, rules):
            coverage.git_ignored.append(str(path))
        elif is_folder:
            yield from _walk(path, absolute / entry.name, rules, coverage)
        # A named pipe would block. A broken link is listed, to be reported.
        elif os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
            yield path


def _ignored(path: Path, is_folder: bool, rules: list[Patterns]) -> bool:
    """The nearest .gitignore that matches decides."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _inherited(folder: Path) -> list[Patterns]:
    """The .gitignore files above a folder, up to its repository's root, nearest first.

    Outside a repository there are none: a stray one in a home folder has nothing to do with this text.
    """
    root = repository_of(folder) or folder
    above = [parent for parent in folder.parents if parent.is_relative_to(root)]
    rules = [patterns for parent in above for patterns in _gitignore(parent)]
    # A user who names an ignored folder wants it read.
    return [patterns for patterns in rules if not patterns.verdict(folder, True)]


def _gitignore(folder: Path) -> list[Patterns]:
    try:
        text = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError:
        return []
    return [Patterns.of(folder, text.splitlines())]
