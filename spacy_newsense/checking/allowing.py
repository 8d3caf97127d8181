"""Adds to the `allow` setting, and keeps the rest of the settings file as its owner wrote it."""

from itertools import takewhile
from operator import eq
from pathlib import Path

import tomlkit

from ..errors import InputError
from ..files import write_whole
from ..messages import _
from .saved import LINE_END, CannotWrite, Change, SavedFile
from .settings import OWN_FILE, Settings, own_table, read_settings


def allow(phrase: str, settings: Settings, folder: Path) -> Path:
    """Returns the settings file. Where `settings` came from none, it is a new one in `folder`."""
    path = settings.file or folder / OWN_FILE
    if not path.exists():
        write_whole(path, tomlkit.dumps({"allow": [phrase]}).encode())
        return path
    current = read_settings(path)
    if current is None:
        raise InputError(_("{file}: no [tool.newsense] table").format(file=path))
    if phrase not in current.allow:
        try:
            saved = SavedFile(path)
            saved.change([_addition(saved.text, phrase, path)])
        except CannotWrite as error:
            message = _("{file}: cannot add {phrase} to `allow`: {cause}")
            raise InputError(message.format(file=path, phrase=phrase, cause=error)) from None
    return path


def _addition(saved: str, phrase: str, path: Path) -> Change:
    """Only the lines that differ, since tomlkit knows nothing of the file's line ends or byte-order mark."""
    start = int(saved.startswith("\ufeff"))
    old = LINE_END.split(saved[start:])
    document = tomlkit.parse("\n".join(old))
    table = own_table(document, path)
    if "allow" in table:
        table["allow"].append(phrase)
    else:
        table["allow"] = [phrase]
    new = tomlkit.dumps(document).split("\n")
    # At least one old line is replaced, so that the line ends on either side of it stay.
    before = _lines_in_common(old[:-1], new)
    after = _lines_in_common(old[:before:-1], new[:before:-1])
    ends = list(LINE_END.finditer(saved))
    return Change(
        ends[before - 1].end() if before else start,
        ends[-after].start() if after else len(saved),
        (ends[0][0] if ends else "\n").join(new[before : len(new) - after]),
    )


def _lines_in_common(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))
