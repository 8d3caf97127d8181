"""The text layer of a PDF, through PDFium. `layout.py` makes paragraphs of its characters."""

import ctypes
import math
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium

from ..errors import InputError, NoText, PagesWithoutText
from ..messages import N_, _
from .coverage import listed
from .layout import Glyph, Line, lines_of, paragraphs_of
from .passage import JAPANESE, Editable, Part, Passage, Source
from .traced import Traced
from .wrapping import unwrap

MOST_PAGES = 5_000

_SCAN_SHARE = 0.5  # Of a page, that a picture covers.
_STAMP = 30  # A scan may have this many characters printed on it, such as a page number.
# A font that draws two characters alike may give the wrong one for its glyph.
_CHARACTERS: dict[int, str | int | None] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **str.maketrans("⺟⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿊", "母民虎西角長青食骨鬼麦黄斉歯竜亀戸黒"),
    **str.maketrans(
        "︐︑︒︕︖︙︰︱︵︶︹︺︻︼︽︾︿﹀﹁﹂﹃﹄", "，、。！？…‥―（）〔〕【】《》〈〉「」『』"
    ),
    **dict.fromkeys(range(0xF020, 0xF100), "・"),  # Bullets, from the fonts Symbol and Wingdings.
    **str.maketrans("\x02\ufffe\n\r\xa0", "--   "),  # The first two are PDFium's marks for a hyphen.
}


def read(stream: IO[bytes], name: str) -> Iterator[Passage]:
    pages, unread = [], []
    try:
        with closing(pypdfium2.PdfDocument(stream.read())) as document:
            if len(document) > MOST_PAGES:
                problem = _("has more than the limit of {limit:,} pages; split it")
                raise InputError(problem.format(limit=MOST_PAGES))
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    glyphs = list(_glyphs(text.raw))
                    if _is_illegible(page, text.raw, glyphs):
                        unread.append(str(number))
                    else:
                        pages.append(lines_of(glyphs, number, page.get_bbox()))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise NoText(_("locked with a password; save a copy without one")) from None
        raise InputError(_("not a PDF file, or damaged ({cause})").format(cause=error)) from None
    if not any(pages):
        raise NoText(_("no text layer, as in a scan; add one with an OCR program"))
    for paragraph in paragraphs_of(pages):
        yield from _passages(paragraph, name)
    if unread:
        problem = _("no text layer on these pages, as in a scan: {pages}")
        raise PagesWithoutText(problem.format(pages=listed(unread)))


def _passages(lines: list[Line], name: str) -> Iterator[Passage]:
    # PDFium gives a rare kanji as two surrogates.
    text = (
        "\n".join(line.text for line in lines).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
    # One part for each line, since a paragraph's lines need not be consecutive on their page.
    for paragraph in unwrap(Traced.of(text)):
        for passage in Source(name, text).passages(paragraph, editable=Editable.NEVER):
            own = range(passage.line, min(passage.line + passage.source.count("\n"), len(lines)) + 1)
            parts = [Part(N_("page {name}"), lines[at - 1].page, at, lines[at - 1].number) for at in own]
            yield passage._replace(parts=parts)


def _glyphs(text: Any) -> Iterator[Glyph]:
    box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    after_space = False
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        # PDFium adds spaces and line breaks of its own, by rules that suit only Latin text.
        if code <= ord(" ") and pdfium.FPDFText_IsGenerated(text, index):
            after_space = True
            continue
        pdfium.FPDFText_GetLooseCharBox(text, index, ctypes.byref(box))
        pdfium.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
        size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
        if size and 0 < code < 0x110000:
            centre = complex(box.left + box.right, -box.top - box.bottom) / 2
            character = chr(code).translate(_CHARACTERS)
            yield Glyph(character, centre, box.right - box.left, box.top - box.bottom, size, after_space)
            after_space = False


def _is_illegible(page: Any, text: Any, glyphs: list[Glyph]) -> bool:
    """Whether a page is a picture, or is set in fonts that do not say which characters they draw."""
    if len(glyphs) <= _STAMP:
        pictures = (each.get_bounds() for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=1))
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
        if area > _SCAN_SHARE * math.prod(page.get_size()):
            return not any(JAPANESE.match(glyph.text) for glyph in glyphs)
    count = pdfium.FPDFText_CountChars(text)
    return 2 * sum(pdfium.FPDFText_HasUnicodeMapError(text, index) == 1 for index in range(count)) > count
