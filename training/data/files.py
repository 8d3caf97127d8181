"""Finds and opens the data folder's files, whether plain, compressed or archived as published."""

import lzma
import tarfile
import zlib
from pathlib import Path

from smart_open import open as open_compressed

from spacy_newsense.errors import InputError

# What the decompressors raise for a file that is cut short or is something else, such as an error page.
DAMAGE = (EOFError, OSError, UnicodeDecodeError, lzma.LZMAError, tarfile.TarError, zlib.error)
ADVICE = "Fetch it with `spacy project assets`, or point --vars.data at a complete data folder."


def find_file(data: Path, pattern: str) -> Path:
    path = min(data.glob(pattern), default=None)
    if path is None:
        raise InputError(f"There is no {data / pattern}. {ADVICE}")
    return path


def read_text(path: Path) -> str:
    """The text of a file, or of the first file in a tar archive."""
    try:
        if ".tar" in path.suffixes:
            with tarfile.open(path) as archive:
                member = next(filter(None, map(archive.extractfile, archive)), None)
                content = member.read() if member else b""
        else:
            with open_compressed(path, "rb") as file:
                content = file.read()
        text = content.decode("utf-8-sig")
    except DAMAGE as error:
        raise InputError(f"{path} is damaged or cut short ({error}). {ADVICE}") from None
    if not text or text.isspace():
        raise InputError(f"{path} is empty. {ADVICE}")
    return text
