import csv
import io
import json
import shutil

import pytest

from spacy_newsense.discovery import Discovery, Example, Finding, Group, Method, Sense
from spacy_newsense.reports.concordance import concordance_csv
from spacy_newsense.reports.discovery_html import html_report
from spacy_newsense.reports.discovery_text import json_lines, table

MARKUP = '</script><img src=x onerror="document.title=1"><!--{{ 1 + 1 }}[bold]'


def example(left, word, right, line=1):
    return Example(left, word, right, "manual.md", line, len(left) + 1, 0.99, 1, (line / 10, len(left) / 10))


def finding(word, score, uses, *groups, ordinary=()):
    unusual = sum(group.size for group in groups)
    return Finding(word, score, uses, unusual, True, list(groups), list(ordinary), [(0, 0), (-0.2, 0.1)])


THROWN = [
    example("関数が" * line + "例外を", "投げる", "。" + "あ" * (line % 3), line) for line in range(1, 9)
]
AWKWARD = [
    example("=1+1の", "親", "+子", 1),
    example("'引用'と\"引用\"、,", "親", "@子", 2),
    example("-1の", "親", MARKUP, 3),
]
DISCOVERY = Discovery(
    [
        finding(
            "投げる",
            2.5,
            10,
            Group(8, False, ["例外", "関数"], [Sense("投げる(なげる)#1", "to throw", 0.9)], THROWN),
            ordinary=[example("ボールを", "投げ", "た。", 20)],
        ),
        finding("親", 1.5, 30, Group(3, False, [MARKUP], [], AWKWARD)),
        finding("説明", 0.1, 20),
    ],
    scored=120,
    characters=5000,
    method=Method.DEFAULT,
)


def rows_of(sheet):
    return list(csv.reader(io.StringIO(sheet.removeprefix("\ufeff"), newline="")))


def test_json_has_one_word_a_line_with_its_groups():
    first, _, last = map(json.loads, json_lines(DISCOVERY).splitlines())
    assert (first["word"], first["score"], first["uses"]) == ("投げる", 2.5, 10)
    (group,) = first["groups"]
    assert (group["size"], group["context_words"]) == (8, ["例外", "関数"])
    assert group["senses"] == [{"sense": "投げる(なげる)#1", "gloss": "to throw", "probability": 0.9}]
    assert group["examples"][0].items() >= {"left": "関数が例外を", "path": "manual.md", "column": 7}.items()
    assert last["groups"] == []


def test_the_csv_suits_japanese_excel_and_leaves_the_sense_empty():
    sheet = concordance_csv(DISCOVERY)
    assert sheet.startswith("\ufeffleft,word,right,sense,path,line,column")
    assert sheet.count("\n") == sheet.count("\r\n") == 1 + len(THROWN) + len(AWKWARD)
    assert rows_of(sheet)[1] == ["関数が例外を", "投げる", "。あ", "", "manual.md", "1", "7", "投げる", "1"]


def test_no_cell_of_the_csv_starts_a_formula():
    assert [(row[0], row[2]) for row in rows_of(concordance_csv(DISCOVERY))[-3:]] == [
        ("'=1+1の", "'+子"),
        ("''引用'と\"引用\"、,", "'@子"),
        ("'-1の", MARKUP),
    ]


def test_the_table_shows_markup_and_escape_codes_as_text():
    group = Group(1, False, ["例外"], [], [example("[red]\x1b[2J", "投げる", "[/x]")])
    text = table(Discovery([finding("投げる", 1, 5, group)], 1, 100, Method.DEFAULT))
    assert r"[red]\x1b[2J【投げる】[/x]" in text
    assert "manual.md:1:10" in text
    assert "\x1b" not in text


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, tmp_path):
    """The open report. Any error, breach of its policy or further request fails the test."""
    report = tmp_path / "report.html"
    report.write_text(html_report(DISCOVERY), encoding="utf-8")
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.goto(report.as_uri())
    page.on("request", lambda request: trouble.append(request.url))
    yield page
    page.close()
    assert trouble == []


def listed(page):
    return page.locator("#words td button").all_inner_texts()


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save labels").click()
    return download.value.path().read_bytes().decode()


def test_search_looks_in_words_and_examples(page):
    assert listed(page) == ["投げる", "親", "説明"]
    page.get_by_role("searchbox").fill("ボール")
    assert listed(page) == ["投げる"]
    assert page.locator(".concordance td.left").all_inner_texts() == ["ボールを"]
    page.get_by_role("searchbox").fill("どこにもない")
    assert listed(page) == []
    assert page.get_by_text("No word matches").is_visible()


def test_words_and_examples_sort_both_ways(page):
    page.get_by_role("button", name="Uses").click()
    assert listed(page) == ["親", "説明", "投げる"]
    page.get_by_role("button", name="Uses").click()
    assert listed(page) == ["投げる", "説明", "親"]
    page.get_by_role("button", name="Place").first.dblclick()
    assert page.locator("td.place").first.inner_text() == "manual.md:8:28"


def test_the_concordance_is_aligned_on_the_word(page):
    page.get_by_role("button", name="Show all 8").click()
    group = page.locator(".group").first
    lefts, words = (
        [cell.bounding_box() for cell in group.locator(f"td.{side} bdi").all()] for side in ("left", "word")
    )
    assert len(words) == 8
    assert len({round(box["x"]) for box in words}) == 1
    assert len({round(box["x"] + box["width"]) for box in lefts}) == 1


def test_the_plot_shows_known_and_new_uses(page):
    assert page.locator("circle.hue-known").count() == 2
    assert page.locator("circle.hue-0").count() == 8
    page.locator("circle.hue-ordinary").hover()
    assert page.locator("figcaption").inner_text() == "ボールを投げた。"


def test_markup_in_the_corpus_stays_text(page):
    page.get_by_role("button", name="親").click()
    assert page.locator(".context li").inner_text() == MARKUP
    assert page.locator("td.right").last.text_content() == MARKUP
    assert page.locator("img").count() == 0
    assert page.title() == "New senses"


def test_labels_survive_search_and_sorting_and_are_saved_as_the_csv(page):
    assert page.get_by_role("button", name="Save labels").is_disabled()
    page.get_by_role("textbox").first.fill("送出")
    page.get_by_role("checkbox").first.uncheck()
    page.get_by_role("searchbox").fill("親")
    page.get_by_role("textbox").fill("=上位")
    page.get_by_role("button", name="Uses").click()
    sheet = saved(page)
    senses = ["sense", *["送出"] * len(THROWN), *["'=上位"] * len(AWKWARD)]
    written = zip(rows_of(concordance_csv(DISCOVERY)), senses, strict=True)
    expected = [[*row[:3], sense, *row[4:7]] for row, sense in written]
    del expected[1]
    assert rows_of(sheet) == expected
    assert sheet.startswith("\ufeff")
    assert sheet.count("\r\n") == len(expected)

    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="投げる ✓").click()
    assert page.get_by_role("textbox").first.input_value() == "送出"
    assert not page.get_by_role("checkbox").first.is_checked()


def test_a_dictionary_sense_can_be_picked_as_the_label(page):
    page.get_by_text("Nearest of 1 dictionary sense").click()
    page.get_by_role("button", name="投げる(なげる)#1").click()
    assert {row[3] for row in rows_of(saved(page))[1:]} == {"投げる(なげる)#1"}
