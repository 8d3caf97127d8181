"""E-mail is read as plain text. Encoded text has no lines and columns to report, so it is named instead."""

import email
from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..messages import _
from . import plain
from .passage import Passage


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    lines = list(lines)
    yield from plain.read(lines, name)
    for part in email.message_from_string("".join(lines)).walk():
        encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
        if part.get_content_maintype() == "text" and encoding in ("base64", "quoted-printable"):
            problem = _("text that is encoded as {encoding} was not read; save the mail as plain text")
            raise InputError(problem.format(encoding=encoding))
