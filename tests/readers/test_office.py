"""PowerPoint, Excel, EPUB, Word's comments and mail, whose places are named by their parts."""

import base64
import io
import zipfile
from email.message import EmailMessage

import docx
import openpyxl
import pptx
import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.readers import read_passages


@pytest.fixture
def parts(write):
    """Each passage's part, first line and text."""

    def parts(name, content):
        found = [(each.locate(0, 1), each.text) for each in read_passages(write(name, content))]
        return [(place.part and place.part.label, place.line, text) for place, text in found]

    return parts


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def archive(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in members.items():
            opened.writestr(name, content)
    return stream.getvalue()


def book(items, members):
    container = '<container><rootfiles><rootfile full-path="book/a.opf"/></rootfiles></container>'
    pages = "".join(
        f'<item id="{name}" href="{address}" media-type="application/xhtml+xml"/>'
        for name, address in [("b", "text/b.xhtml"), ("a", "text/a%201.xhtml"), ("c", "text/c.xhtml")]
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in "abc")
    return archive(
        {
            "META-INF/container.xml": container,
            "book/a.opf": f"<package><manifest>{pages}{items}</manifest><spine>{spine}</spine></package>",
            "book/text/a 1.xhtml": "<head><title/><script/></head><p>前書き</p>",
            "book/text/b.xhtml": '<p><ruby>旅<rt>たび</rt></ruby>に出る。</p>\n<h1 id="two">着く</h1>',
            "book/text/c.xhtml": "<p>続き</p>",
            **members,
        }
    )


def test_slides_with_their_groups_tables_and_notes(parts):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "調査の\v結果"
    paragraph = slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    for text in ("会員意", "外は"):
        paragraph.add_run().text = text
    slide.shapes.add_table(1, 2, 0, 0, 9, 9).table.cell(0, 1).text = "表の中"
    slide.notes_slide.notes_text_frame.text = "ゆっくり話す。"
    assert parts("a.pptx", saved(deck)) == [
        ("slide 2", 1, "調査の結果"),
        ("slide 2", 2, "会員意外は"),
        ("slide 2", 3, "表の中"),
        ("notes of slide 2", 1, "ゆっくり話す。"),
    ]


def test_cells_of_every_sheet_without_formulas(parts):
    workbook = openpyxl.Workbook()
    workbook.active.append([1, "名前", '=IF(A1,"有","無")'])
    workbook.create_sheet("予定 表")["AB30"] = "一行目です。_x000D_\n二行目です。"
    assert parts("a.xlsx", saved(workbook)) == [
        ("cell Sheet!B1", 1, "名前"),
        ("cell 予定 表!AB30", 1, "一行目です。"),
        ("cell 予定 表!AB30", 2, "二行目です。"),
    ]


NAV = (
    '<html xmlns:epub="e"><nav epub:type="toc"><a href="text/b.xhtml"><ruby>一<rt>いち</rt></ruby></a>'
    '<a href="text/b.xhtml#two">二</a></nav>'
    '<nav epub:type="page-list"><a href="text/c.xhtml">9</a></nav></html>'
)
POINT = '<navPoint><navLabel><text>{}</text></navLabel><content src="text/b.xhtml{}"/></navPoint>'
NCX = f"<ncx>{POINT.format('一', '')}{POINT.format('二', '#two')}</ncx>"


@pytest.mark.parametrize(
    ("attribute", "contents"),
    [('properties="nav"', NAV), ('media-type="application/x-dtbncx+xml"', NCX)],
    ids=["EPUB 3", "EPUB 2"],
)
def test_a_book_is_read_in_order_under_the_titles_of_its_contents(parts, attribute, contents):
    assert parts("a.epub", book(f'<item id="t" href="toc" {attribute}/>', {"book/toc": contents})) == [
        ("chapter a 1.xhtml", 1, "前書き"),
        ("chapter 一", 1, "旅に出る。"),
        ("chapter 二", 1, "着く"),
        ("chapter 二", 1, "続き"),
    ]


def test_a_protected_book_is_named_but_a_protected_font_is_no_obstacle(texts):
    def protecting(name):
        return book("", {"META-INF/encryption.xml": f'<e><CipherReference URI="{name}"/></e>'})

    assert len(texts("a.epub", protecting("book/font.otf"))) == 4
    with pytest.raises(InputError, match="DRM"):
        texts("a.epub", protecting("book/text/b.xhtml"))


def test_comments_in_word_follow_the_text_except_our_own(parts):
    document = docx.Document()
    run = document.add_paragraph().add_run("本文")
    document.add_comment(run, "意外 → 以外", "newsense")
    document.add_comment(run, "一段目\n二段目", "佐藤")
    assert parts("a.docx", saved(document)) == [
        (None, 1, "本文"),
        ("comment by 佐藤", 1, "一段目"),
        ("comment by 佐藤", 2, "二段目"),
    ]


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-2022-jp", "shift_jis"])
def test_encoded_mail_is_read_once(parts, encoding, charset):
    mail, subject = EmailMessage(), "来週の打ち合わせの場所と時間についてのご相談とお願い"
    mail["Subject"] = subject
    mail.set_content("佐藤様\n\n会員意外は入れません。\n", charset=charset, cte=encoding)
    mail.add_alternative("<p>会員意外は入れません。</p>", subtype="html", cte=encoding)
    mail.add_attachment("<p>添付の文</p>", subtype="html", filename="案内.html", cte=encoding)
    mail.add_attachment("画像".encode(), maintype="image", subtype="png")
    assert parts("a.eml", bytes(mail)) == [
        ("subject", 1, subject),
        ("body", 1, "佐藤様"),
        ("body", 3, "会員意外は入れません。"),
        ("attachment 案内.html", 1, "添付の文"),
    ]


def test_a_mail_may_hold_more_than_its_charset_has(parts):
    body = base64.b64encode("髙橋さんの案です。".encode("cp932")).decode()
    mail = f"Content-Type: text/plain; charset=Shift_JIS\nContent-Transfer-Encoding: BASE64\n \n{body}"
    assert parts("a.eml", mail) == [("body", 1, "髙橋さんの案です。")]


def test_the_description_of_a_page_is_read(places):
    page = """<meta content="a>b、会員意外" name="Description"><meta name="keywords" content="意外">
<meta property='og:description' content='&amp;意外'/>"""
    assert places("a.html", page) == [(1, 22), (2, 47)]


@pytest.mark.parametrize("name", ["a.pptx", "a.xlsx", "a.epub", "a.pdf"])
@pytest.mark.parametrize("content", [b"", "意外".encode(), archive({"a": ""})], ids=len)
def test_a_damaged_file_is_named(texts, name, content):
    with pytest.raises(InputError, match=rf"{name}: not an? \w+ file, or damaged"):
        texts(name, content)


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.xlsx", "a.epub"])
def test_a_password_and_too_many_elements_are_told_in_any_archive(texts, name):
    with pytest.raises(InputError, match="password"):
        texts(name, bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512))
    with pytest.raises(InputError, match="limit of 1,000,000 XML elements"):
        texts(name, archive({"a.xml": "<a/>" * 1_100_000}))
