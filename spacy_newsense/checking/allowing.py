"""Adds to the `allow` setting, and keeps the rest of the settings file as its owner wrote it."""

from pathlib import Path

import tomlkit

from ..errors import InputError
from ..files import write_whole
from ..messages import _
from .saved import CannotWrite, Change, SavedFile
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
            start = int(saved.text.startswith("\ufeff"))
            saved.change([Change(start, len(saved.text), _with_phrase(saved.text[start:], phrase, path))])
        except CannotWrite as error:
            message = _("{file}: cannot add {phrase} to `allow`: {cause}")
            raise InputError(message.format(file=path, phrase=phrase, cause=error)) from None
    return path


def _with_phrase(text: str, phrase: str, path: Path) -> str:
    # tomlkit ends the lines that it adds with LF.
    line_end = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    document = tomlkit.parse(text.replace(line_end, "\n"))
    table = own_table(document, path)
    if "allow" in table:
        table["allow"].append(phrase)
    else:
        table["allow"] = [phrase]
    return tomlkit.dumps(document).replace("\n", line_end)
