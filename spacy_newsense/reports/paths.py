"""Names a file for readers on other machines, which know neither our working folder nor our links."""

import os
from pathlib import Path

from ..readers.finding import repository_of
from ..readers.opening import STDIN


def real_path(file: Path, root: Path) -> Path:
    """With links followed, as far as that stays below `root`. Outside it, each machine differs."""
    real = Path(os.path.realpath(file))
    names = [real, Path(os.path.realpath(file.parent), file.name), Path(os.path.normpath(file.absolute()))]
    return next((name for name in names if name.is_relative_to(root)), real)


def from_root(name: str) -> Path:
    """The path from the repository's root, or else from the working folder, or else an absolute one."""
    file, here = Path(name), Path.cwd().resolve()
    if file == STDIN:
        return file
    real = Path(os.path.realpath(file))
    # On a runner without git, a checkout has no `.git`.
    workspace = os.environ.get("GITHUB_WORKSPACE")
    roots = [repository_of(here), repository_of(real.parent), workspace and Path(workspace).resolve(), here]
    for root in roots:
        if root and (path := real_path(file, root)).is_relative_to(root):
            return path.relative_to(root)
    return real
