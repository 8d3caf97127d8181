"""Tells the files that a new report may replace from those that hold someone's work."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..messages import _
from .checksum import has_its_checksum
from .concordance import EMPTY_SHEET

_EMPTY_REPORTS = (b"", EMPTY_SHEET.encode())  # They have no checksum.


def is_expendable(output: Path) -> bool:
    """Whether nothing is there but, at most, an earlier report that nobody has edited."""
    if not output.is_file():
        return True
    try:
        is_short = output.stat().st_size <= max(map(len, _EMPTY_REPORTS))
        return (is_short and output.read_bytes() in _EMPTY_REPORTS) or has_its_checksum(output)
    except OSError:
        return False


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Under any name, since links and the case of letters can give a file several."""
    for other in others:
        with suppress(OSError, ValueError):
            if path.samefile(other):
                return True
    return False


def refuse_loss(output: Path, inputs: Iterable[Path] = ()) -> None:
    if output.is_file() and is_among(output, inputs):
        message = _("{path}: the output would replace an input. Choose another name, or give --force.")
        raise InputError(message.format(path=output))
    if not is_expendable(output):
        message = _(
            "{path}: this file was edited, or is no output of discover, and would be lost. "
            "Choose another name, or give --force."
        )
        raise InputError(message.format(path=output))
