import io

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from spacy_newsense.errors import InputError, NoText
from spacy_newsense.readers import Coverage, find_files, read_batches, read_passages

pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))
pdfmetrics.registerFont(UnicodeCIDFont("HeiseiKakuGo-W5", isVertical=True))
TEXT = (
    "朝早くから多くの人が列を作っていたが、書庫には関係者意外は入れないと聞いて、みな黙って家へ帰っていった。"
)
LINES = [TEXT[start : start + 14] for start in range(0, len(TEXT), 14)]
SCAN = "scan"


def pdf(*pages, font="HeiseiMin-W3", **options):
    """A page is SCAN, or a list of x, y, text and perhaps a size."""
    stream = io.BytesIO()
    canvas = Canvas(stream, (600, 800), **options)
    for page in pages:
        if page is SCAN:
            canvas.addLiteral("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q")
        for x, y, text, *size in () if page is SCAN else page:
            canvas.setFont(font, *size or [10])
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def column(lines, x=50, y=600):
    return [(x, y - 16 * number, line) for number, line in enumerate(lines)]


def test_wrapped_lines_are_joined_and_a_heading_is_not(texts):
    page = [(50, 640, "図書館の一日", 14), (50, 616, "朝の様子"), *column(LINES)]
    assert texts("a.pdf", pdf(page)) == ["図書館の一日", "朝の様子", TEXT]


def test_a_sentence_goes_on_past_the_footer_the_header_and_a_footnote(write):
    def framed(number, page):
        return [(50, 760, f"第{number}回　調査の報告"), *page, (300, 30, f"- {number} -")]

    first = [*column(LINES[:2], y=150), (50, 110, "注を小さな字で書く。", 8)]
    file = write("a.pdf", pdf(framed(1, first), framed(2, column(LINES[2:], y=700))))
    passage, note = read_passages(file)
    assert (passage.text, note.text) == (TEXT, "注を小さな字で書く。")
    found = [passage.locate(TEXT.index(word), TEXT.index(word) + 2) for word in ("意外", "黙っ")]
    assert [(each.part.label, each.line, each.column) for each in found] == [
        ("page 1", 2, 13),
        ("page 2", 1, 13),
    ]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(texts, row_by_row):
    page = column(LINES[:2]) + column(LINES[2:], x=210)
    assert texts("a.pdf", pdf(sorted(page, key=lambda each: -each[1]) if row_by_row else page)) == [TEXT]


def test_vertical_text_in_a_vertical_font(texts):
    tiers = [(400 - 16 * (at % 2), 600 - 170 * (at // 2), line) for at, line in enumerate(LINES)]
    page = [(440, 600, "図書館の一日", 14), *tiers]
    assert texts("a.pdf", pdf(page, font="HeiseiKakuGo-W5")) == ["図書館の一日", TEXT]


def test_vertical_text_that_is_placed_character_by_character(texts):
    page = [(400 - 16 * (at // 14), 600 - 10 * (at % 14), each) for at, each in enumerate(TEXT)]
    assert texts("a.pdf", pdf(page)) == [TEXT]


def test_a_short_vertical_line_keeps_its_end_beside_the_next_paragraph(texts):
    lines = ["みな黙って家へ帰っていっ", "た。", "　翌日も朝から雨だった。"]
    page = [(400 - 16 * x, 600 - 10 * y, each) for x, line in enumerate(lines) for y, each in enumerate(line)]
    page = [each for each in page if each[2].strip()]
    assert texts("a.pdf", pdf(page)) == ["みな黙って家へ帰っていった。", "翌日も朝から雨だった。"]


def test_ruby_and_the_mark_of_a_note_are_left_out(texts):
    page = [(50, 600, "古い"), (70, 610, "ぞうしょ", 5), (70, 600, "蔵書"), (90, 604, "12)", 6)]
    assert texts("a.pdf", pdf([*page, (99, 600, "も多い。")])) == ["古い蔵書も多い。"]


def test_cells_stay_apart_and_latin_words_keep_their_spaces(texts):
    page = [(50, 600, "検索の方法"), (120, 600, "Web OPACを使う"), (50, 584, "貸出"), (120, 584, "窓口")]
    assert sorted(texts("a.pdf", pdf(page))) == ["Web OPACを使う", "検索の方法", "窓口", "貸出"]


def test_pages_with_the_same_text_are_not_taken_for_headers(texts):
    assert texts("a.pdf", pdf(*[column(LINES, y=770)] * 3)) == [TEXT] * 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [(pdf(SCAN), "no text layer"), (pdf(column(LINES), encrypt="secret"), "password")],
    ids=["scan", "password"],
)
def test_a_file_without_text_is_an_error_if_named_and_a_note_if_found(write, content, cause):
    file = write("folder/a.pdf", content)
    for path, is_named in [(file, True), (file.parent, False)]:
        coverage, errors = Coverage(), []
        list(read_batches(find_files(path, coverage=coverage), 100, errors.append, coverage=coverage))
        [told] = map(str, errors) if is_named else coverage.notes()
        assert (cause in told, "a.pdf" in told, coverage.files_read) == (True, True, 0)
        assert list(map(type, errors)) == [NoText] * is_named


def test_scanned_pages_among_others_are_named(write):
    file, coverage = write("a.pdf", pdf(SCAN, column(LINES), [], SCAN)), Coverage()
    [[passage]] = read_batches([file], 100, pytest.fail, coverage=coverage)
    [note] = coverage.notes()
    assert (passage.text, note.endswith("as in a scan: 1, 4"), coverage.files_read) == (TEXT, True, 1)


def test_too_many_pages_are_refused(texts, monkeypatch):
    monkeypatch.setattr("spacy_newsense.readers.pdf.MOST_PAGES", 2)
    with pytest.raises(InputError, match="limit of 2 pages"):
        texts("a.pdf", pdf([], [], []))
