"""EPUB: its pages of HTML in reading order, each under the title that the table of contents gives it."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote, urldefrag

from lxml import etree

from ..errors import InputError, MarkupError, NoText
from ..messages import N_, _
from . import html
from .archive import parsing
from .opening import read_lines
from .passage import Part, Passage, in_part

_ID = re.compile(r"""<[^<>]*?\sid\s*=\s*["']([^"'<>]+)""")
_LONGEST_TITLE = 40

Contents = dict[tuple[str, str], str]  # Titles, by the file and the anchor in it at which each begins.


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    with parsing(stream, _("not an EPUB file, or damaged ({cause})")), zipfile.ZipFile(stream) as book:
        chapters = list(_chapters(book))
    problems = []
    for part, markup in chapters:
        try:
            yield from in_part(part, html.read([markup], name))
        except MarkupError as error:
            problems.append(f"{part}: {error}")
    if problems:
        raise MarkupError(problems[0])


def _chapters(book: zipfile.ZipFile) -> Iterator[tuple[Part, str]]:
    package_path = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(book, package_path)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [items[each.get("idref")] for each in package.iter("{*}itemref")]
    pages = [_target(package_path, each.get("href"))[0] for each in spine if "ml" in each.get("media-type")]
    if _encrypted(book).intersection(pages):
        raise NoText(_("protected against copying (DRM); use a copy that is not"))
    contents, title = _contents(book, package_path, list(items.values())), ""
    for page in dict.fromkeys(pages):
        try:
            markup = "".join(read_lines(io.BytesIO(book.read(page))))
        except InputError as error:
            raise InputError(f"{page}: {error}") from None
        # A page that the contents do not list goes on with the chapter before it.
        title, start = contents.get((page, ""), title), 0
        for anchor in _ID.finditer(markup):
            if following := contents.get((page, anchor[1])):
                yield _part(title, page), markup[start : anchor.start()]
                title, start = following, anchor.start()
        yield _part(title, page), markup[start:]


def _part(title: str, page: str) -> Part:
    return Part(N_("chapter {name}"), title[:_LONGEST_TITLE] or posixpath.basename(page))


def _contents(book: zipfile.ZipFile, package_path: str, items: list[Any]) -> Contents:
    """EPUB 3 has a page of links, and EPUB 2 an NCX file. A book may have both, or neither."""
    links = []
    for item in items:
        path = _target(package_path, item.get("href"))[0]
        if "nav" in item.get("properties", "").split():
            page = _xml(book, path)
            etree.strip_elements(page, "{*}rt", "{*}rp", with_tail=False)
            # Other lists in it give page numbers and landmarks.
            lists = [each for each in page.iter("{*}nav") if "toc" in " ".join(each.attrib.values()).split()]
            links += [(path, link.get("href", ""), link) for each in lists for link in each.iter("{*}a")]
        elif item.get("media-type") == "application/x-dtbncx+xml":
            for point in _xml(book, path).iter("{*}navPoint"):
                links.append((path, point.find("{*}content").get("src"), point.find("{*}navLabel")))
    return {
        _target(path, address): " ".join("".join(label.itertext()).split())
        for path, address, label in reversed(links)
    }


def _encrypted(book: zipfile.ZipFile) -> set[str]:
    path = "META-INF/encryption.xml"
    listed = _xml(book, path).iter("{*}CipherReference") if path in book.namelist() else []
    return {unquote(each.get("URI", "")) for each in listed}


def _target(base: str, address: str) -> tuple[str, str]:
    path, anchor = map(unquote, urldefrag(address))
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base, anchor


def _xml(book: zipfile.ZipFile, path: str) -> Any:
    # Books use HTML's entities without declaring them, and their readers allow it.
    return etree.fromstring(book.read(path), etree.XMLParser(resolve_entities=False, recover=True))
