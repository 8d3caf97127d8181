"""Puts new files in a model folder's place, and never leaves half a model there."""

import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from ..errors import ModelError, cause_of
from ..files import copy_permissions
from ..messages import _
from .locking import locked
from .manifest import FORMAT_KEY, MANIFEST
from .parts import Files

_NEW, _OLD = "new", "old"


def is_model(folder: Path) -> bool:
    """Whether it claims to be one. It may be damaged."""
    manifest = folder / MANIFEST
    return manifest.is_file() and f'"{FORMAT_KEY}"'.encode() in manifest.read_bytes()


@contextmanager
def destination(path: Path | str, on_wait: Callable[[], object] = lambda: None) -> Iterator[Path]:
    """The real folder, which no other process changes meanwhile.

    It is refused if it holds anything but a model, or cannot be swapped for a new one.
    """
    folder = Path(path).expanduser().resolve()
    if Path.cwd().is_relative_to(folder) or os.path.ismount(folder):
        _refuse_other_content(folder, path)
        message = _("{path} is in use as a working folder or a mount. Name a new folder inside it.")
        raise ModelError(message.format(path=folder))
    above = next(each for each in folder.parents if each.exists())
    if not (above.is_dir() and os.access(above, os.W_OK)):
        message = _("The model cannot be written in {path}. Name a folder in a writable place.")
        raise ModelError(message.format(path=above))
    with ExitStack() as held:
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(locked(folder, on_wait))
        except OSError as error:
            raise _unwritable(folder, error) from None
        _clear_leftovers(folder)
        _refuse_other_content(folder, path)
        yield folder


def _refuse_other_content(folder: Path, as_given: Path | str) -> None:
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_free or is_model(folder)):
        message = _("{path} exists and is not a model, so it is left alone. Name a new folder.")
        raise ModelError(message.format(path=as_given))


def replace_files(folder: Path, old_names: Collection[str], files: Files) -> None:
    """All at once. Whatever else the folder holds stays, and so do permissions."""
    try:
        # Beside the folder, because renaming is only atomic within one file system.
        with TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as temporary:
            new, old = Path(temporary) / _NEW, Path(temporary) / _OLD
            if folder.exists():
                dropped = {*old_names, *files}
                shutil.copytree(
                    folder, new, True, lambda place, names: dropped if Path(place) == folder else ()
                )
            new.mkdir(exist_ok=True)
            for name, data in files.items():
                (new / name).write_bytes(data)
                if (folder / name).exists():
                    copy_permissions(folder / name, new / name)
                    os.utime(new / name)
            try:
                if folder.exists():
                    folder.rename(old)
                new.rename(folder)
            finally:
                if old.exists() and not folder.exists():
                    old.rename(folder)
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> ModelError:
    message = _("The model cannot be written to {path}: {cause}")
    return ModelError(message.format(path=folder, cause=cause_of(error)))


def _clear_leftovers(folder: Path) -> None:
    """Removes what a killed process left, after putting back a model that it had moved aside."""
    pattern = re.compile(re.escape(f".{folder.name}-") + "[a-z0-9_]{8}")
    with suppress(OSError):
        for left in list(folder.parent.iterdir()):
            with suppress(OSError):
                if pattern.fullmatch(left.name) and {each.name for each in left.iterdir()} <= {_NEW, _OLD}:
                    if (left / _OLD).exists() and not folder.exists():
                        (left / _OLD).rename(folder)
                    # Renamed first: if its process does live, that fails rather than install half a model.
                    shutil.rmtree(left.rename(left.with_name(f".{folder.name}-{token_hex(4)}")))
