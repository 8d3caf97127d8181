"""E-mail. What is legible in the file has its lines there, and what is encoded is named by its part."""

import email
import io
from collections.abc import Iterable, Iterator
from email.errors import MessageError
from email.header import decode_header
from email.message import Message

from ..errors import InputError
from ..messages import N_
from . import html, plain
from .opening import read_lines
from .passage import JAPANESE, Part, Passage, in_part

_READERS = {"text/plain": plain.read, "text/html": html.read}


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    lines = list(lines)
    yield from plain.read(lines, name)
    # A mail that was copied may have spaces in the blank line that ends its headers.
    message = email.message_from_string("".join("\n" if line.isspace() else line for line in lines).lstrip())
    yield from in_part(Part(N_("subject")), plain.read([_encoded_words(message["Subject"] or "")], name))
    for each in _texts(message):
        encoding = str(each.get("Content-Transfer-Encoding", "")).strip().lower()
        if encoding in ("base64", "quoted-printable") and not JAPANESE.search(str(each.get_payload())):
            file = each.get_filename()
            part = Part(N_("attachment {name}"), _encoded_words(file) or file) if file else Part(N_("body"))
            content = each.get_payload(decode=True)
            assert isinstance(content, bytes)
            try:
                yield from in_part(part, _READERS[each.get_content_type()](_decoded(content), name))
            except InputError as error:
                raise type(error)(f"{part}: {error}") from None


def _texts(message: Message) -> list[Message]:
    """Alternatives say the same, so only the first and plainest is taken."""
    if not message.is_multipart():
        return [message] if message.get_content_type() in _READERS else []
    inner = [_texts(each) for each in message.get_payload() if isinstance(each, Message)]
    if message.get_content_subtype() == "alternative":
        return next(filter(None, inner), [])
    return [text for texts in inner for text in texts]


def _encoded_words(header: str) -> str:
    """Nothing, unless it is encoded."""
    try:
        words = decode_header(header) if header.isascii() else []
    except MessageError:
        return ""
    return "".join(_decoded(b"".join(word for word, _charset in words if isinstance(word, bytes))))


def _decoded(content: bytes) -> Iterator[str]:
    """As a file is. The charset that a mail names is often narrower than what it holds, such as ① or 髙."""
    return read_lines(io.BytesIO(content))
