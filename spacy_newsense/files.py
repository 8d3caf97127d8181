"""Writes a user's file whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import InputError, cause_of


def write_whole(path: Path, content: bytes) -> None:
    """A failed or interrupted write leaves the earlier file as it was. Permissions and symlinks stay."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe, which must not be replaced.
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(f"{path}: {cause_of(error)}") from None


def _replace(target: Path, content: bytes) -> None:
    partial = target.with_name(f".newsense-{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                # A rename would succeed even on a read-only file.
                os.close(os.open(target, os.O_WRONLY))
                copy_permissions(target, partial)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.utime(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def copy_permissions(source: Path, copy: Path) -> None:
    status = source.stat()
    if hasattr(os, "chown"):
        # Only root may give a file away, but any member may give it to a group.
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(copy, owner, status.st_gid)
    shutil.copystat(source, copy)
