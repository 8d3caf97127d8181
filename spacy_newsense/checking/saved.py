"""Changes characters of a user's file, and leaves every other byte as it was saved."""

import codecs
import io
import re
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, cause_of
from ..files import write_whole
from ..messages import _
from ..readers import Edit, encoding_of
from ..readers.opening import LARGEST_DOCUMENT, MB, format_suffix

# Not `splitlines`: to our readers, as to an editor, a form feed or U+2028 ends no line.
LINE_END = re.compile("\r\n?|\n")


class CannotWrite(InputError):
    """The file is sound, but a change could not be made in it safely."""


class Change(NamedTuple):
    start: int  # Offsets into the text as it was opened.
    end: int
    new: str


class OpenedFile:
    """A file's bytes, which are replaced only while nobody else has changed them."""

    def __init__(self, path: Path, limit: int) -> None:
        self._path = path
        self.original = self._expected = _editable_bytes(path, limit)

    def save(self, content: bytes) -> None:
        try:
            if self._path.read_bytes() != self._expected:
                raise self.changed_meanwhile()
        except OSError as error:
            raise InputError(f"{self._path}: {cause_of(error)}") from None
        write_whole(self._path, content)
        self._expected = content

    def changed_meanwhile(self) -> InputError:
        message = _("{file}: changed by another program meanwhile, so it is left as it is. Run again.")
        return InputError(message.format(file=self._path))


class SavedFile:
    """A text file as it was when opened. Each `change` adds to the earlier ones, and is saved at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = OpenedFile(path, LARGEST_DOCUMENT)
        self._original = self._file.original
        self._changes: list[Change] = []
        try:
            self._codec = encoding_of(io.BytesIO(self._original))
            if self._codec == "utf_16":  # That codec would write this machine's byte order.
                self._codec += "_be" if self._original.startswith(codecs.BOM_UTF16_BE) else "_le"
            self.text = self._original.decode(self._codec)  # With its byte-order mark and line ends.
        except (InputError, UnicodeError):
            raise CannotWrite(_("only text files can be changed")) from None

    def edit(self, edits: Iterable[Edit]) -> None:
        line_starts = [
            int(self.text.startswith("\ufeff")),
            *(end.end() for end in LINE_END.finditer(self.text)),
        ]
        changes = []
        for edit in edits:
            start = line_starts[min(edit.line, len(line_starts)) - 1] + edit.column - 1
            if not self.text.startswith(edit.old, start):
                raise self._file.changed_meanwhile()
            changes.append(Change(start, start + len(edit.old), edit.new))
        self.change(changes)

    def change(self, changes: list[Change]) -> None:
        together = sorted([*self._changes, *changes])
        self._file.save(self._encoded(together))
        self._changes = together

    def _encoded(self, changes: list[Change]) -> bytes:
        """The text is not just encoded again: Shift_JIS has two codes for some characters, such as 髙."""
        pieces, end = [], 0
        for change in changes:
            if change.start < end:
                raise CannotWrite(_("it overlaps an earlier fix"))
            pieces += [self.text[end : change.start], change.new]
            end = change.end
        text = "".join([*pieces, self.text[end:]])
        try:
            is_standard = self.text.encode(self._codec) == self._original
            content = text.encode(self._codec) if is_standard else self._spliced(changes)
            if content.decode(self._codec) == text:
                return content
        except UnicodeError:
            pass
        raise CannotWrite(_("the file's encoding, {encoding}, cannot hold it").format(encoding=self._codec))

    def _spliced(self, changes: list[Change]) -> bytes:
        content = bytearray(self._original)
        for change in reversed(changes):
            start, end = (len(self.text[:offset].encode(self._codec)) for offset in change[:2])
            content[start:end] = change.new.encode(self._codec)
        return bytes(content)


def _editable_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or format_suffix(path.name) != path.suffix.lower():
            raise CannotWrite(_("only text files can be changed"))
        if status.st_nlink > 1:
            raise CannotWrite(_("the file has several hard links, which saving would part"))
        if status.st_size > limit:
            raise CannotWrite(_("the file is larger than {size:,} MB").format(size=limit // MB))
        return path.read_bytes()
    except OSError as error:
        raise CannotWrite(cause_of(error)) from None
