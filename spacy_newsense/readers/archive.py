"""What Word, PowerPoint, Excel and EPUB files share: each is a ZIP archive of XML."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ..errors import InputError, NoText
from ..messages import _
from .opening import LARGEST_OFFICE_FILE, MB, check_expansion

# Office saves a text box or a formula a second time, for older versions.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"

_LARGEST_XML = 200 * MB
_MOST_MEMBERS = 50_000
# Time and memory go by the number of elements, of which a few kilobytes can hold millions.
_ELEMENTS_FLOOR = 1_000_000
_ELEMENTS_PER_BYTE = 5
_XML_SUFFIXES = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf", ".ncx")
# Office wraps a file that has a password in the container of its old formats.
_OLD_CONTAINER = bytes.fromhex("d0cf11e0")


@contextmanager
def parsing(stream: IO[bytes], damaged: str) -> Iterator[None]:
    """Checks an archive's size. Then any error of a library becomes `damaged`, a message with a {cause}."""
    if stream.read(len(_OLD_CONTAINER)) == _OLD_CONTAINER:
        raise NoText(_("locked with a password, or in an old format; save a copy that is neither"))
    try:
        _check_size(stream)
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, lxml and the libraries on them share no narrower base.
        raise InputError(damaged.format(cause=error)) from None


def _check_size(stream: IO[bytes]) -> None:
    packed = stream.seek(0, 2)
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        if len(members) > _MOST_MEMBERS:
            raise InputError(_("holds more than the limit of {limit:,} files").format(limit=_MOST_MEMBERS))
        check_expansion(packed, sum(member.file_size for member in members), LARGEST_OFFICE_FILE)
        parts = [member for member in members if member.filename.lower().endswith(_XML_SUFFIXES)]
        check_expansion(packed, sum(part.file_size for part in parts), _LARGEST_XML)
        most = max(_ELEMENTS_FLOOR, _ELEMENTS_PER_BYTE * sum(part.compress_size for part in parts))
        elements = 0
        for part in parts:
            with archive.open(part) as xml:
                while block := xml.read(MB):
                    elements += block.count(b"<") - block.count(b"</")
                    if elements > most:
                        problem = _("has more than the limit of {limit:,} XML elements for its size")
                        raise InputError(problem.format(limit=most))
