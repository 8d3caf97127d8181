"""A report ends with a checksum of all before it, so that a later run can tell whether it was edited."""

import io
import re
import zipfile
from hashlib import sha256
from pathlib import Path

_DIGITS = 12
_ENDING = re.compile(rb'([0-9a-f]{%d})(?:"}| -->)?\r?\n\Z' % _DIGITS)
_LONGEST_ENDING = 32


class Checksummed:
    """Text to which the checksum so far can be added at any point."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._hash = sha256()

    def write(self, text: str) -> None:
        self._parts.append(text)
        self._hash.update(text.encode())

    def write_checksum(self, ending: str) -> None:
        self.write(self._hash.hexdigest()[:_DIGITS] + ending)

    def __str__(self) -> str:
        return "".join(self._parts)


def with_checksum(text: str, ending: str) -> str:
    checksummed = Checksummed()
    checksummed.write(text)
    checksummed.write_checksum(ending)
    return str(checksummed)


def archive_with_checksum(archive: bytes) -> bytes:
    """A ZIP archive may end with a comment, which no program shows, and which is gone when one saves it."""
    stream = io.BytesIO(archive)
    with zipfile.ZipFile(stream, "a") as opened:
        opened.comment = bytes(_DIGITS + 1)
    content = stream.getvalue()[: -_DIGITS - 1]
    return content + f"{sha256(content).hexdigest()[:_DIGITS]}\n".encode()


def has_its_checksum(path: Path) -> bool:
    with path.open("rb") as stream:
        # The end first, since a file that is none of ours may be a whole corpus.
        start = stream.seek(max(stream.seek(0, io.SEEK_END) - _LONGEST_ENDING, 0))
        ending = _ENDING.search(stream.read())
        if ending is None:
            return False
        stream.seek(0)
        return sha256(stream.read(start + ending.start())).hexdigest()[:_DIGITS] == ending[1].decode()
