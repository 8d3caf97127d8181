"""The page of `check`, in a browser."""

import pickle

import pytest

from spacy_newsense.messages import Language, speaking
from spacy_newsense.readers import read_text
from spacy_newsense.readers.passage import Part
from spacy_newsense.reports.check_html import check_page
from spacy_newsense.reports.records import Finding
from spacy_newsense.typos.kinds import TypoKind
from spacy_newsense.typos.typo import Variants

TEXT = """𠮟られた関係者意外は、`ls -l` をを実行する。

この段落には誤りがない。

サーバーを止める。サーバを替える。サーバを戻す。
"""
MARKUP = '</script><img src=x onerror="document.title=1"><!--{{ 1 + 1 }}'


def flag(passage, written, kind, *suggestions, variants=None):
    start = passage.text.index(written)
    # As a worker process returns it.
    copy = pickle.loads(pickle.dumps(passage))
    return Finding(copy, start, start + len(written), kind, list(suggestions), 0.9, written, variants)


def html():
    first, _clean, last = passages = list(read_text(TEXT, "a.md"))
    findings = [
        flag(first, "意外", TypoKind.CONVERSION, "以外", "遺骸"),
        flag(first, "をを", TypoKind.EXTRA, "を"),
        flag(first, "を実行", None),
        flag(
            last, "サーバー", TypoKind.INCONSISTENT, "サーバ", variants=Variants("サーバー", 1, "サーバ", 2)
        ),
    ]
    return check_page(passages, findings, "Found 3.", [])


@pytest.fixture
def page(open_page):
    return open_page(html())


def marked(page):
    return page.locator(".text mark.on:visible").all_inner_texts()


def test_the_whole_text_is_shown_with_each_flag_in_its_place(page):
    assert page.locator(".text").all_inner_texts() == TEXT.replace("`", "").strip().split("\n\n")
    assert page.locator(".where").all_inner_texts() == ["1", "3", "5"]
    assert marked(page) == ["意外", "を", "を", "実行", "サーバー"]
    assert (
        page.locator(".flags li").first.inner_text()
        == "1意外 → 以外 / 遺骸\nconversion error · 1:8 · score 0.9"
    )


def test_kinds_are_counted_and_can_be_turned_off(page):
    counts = ["conversion error 1", "extra character 1", "inconsistent spelling 1", "unusual use 1"]
    assert page.locator("#kinds label").all_inner_texts() == counts
    page.get_by_label("extra character").uncheck()
    assert marked(page) == ["意外", "を", "実行", "サーバー"]
    assert page.locator(".flags li:visible").count() == 3
    assert page.get_by_role("status").inner_text() == "Showing 3 of 4"


def test_the_filter_leaves_the_paragraphs_that_have_a_match(page):
    page.get_by_label("Flagged paragraphs only").check()
    assert page.locator(".where:visible").all_inner_texts() == ["1", "5"]
    page.get_by_role("searchbox").fill("以外")
    assert (marked(page), page.locator(".text:visible").count()) == (["意外"], 1)
    page.get_by_role("searchbox").fill("どこにもない")
    assert page.get_by_text("No flag matches").is_visible()


def test_a_mark_leads_to_its_note_and_the_keyboard_to_the_next(page):
    page.locator(".text mark", has_text="意外").click()
    assert "以外" in page.locator(":focus").inner_text()
    page.keyboard.press("ArrowDown")
    assert page.locator("mark.current").all_inner_texts() == ["を", "を"]
    for _ in range(2):
        page.get_by_role("button", name="Previous flag").click()
    assert page.locator("mark.current").all_inner_texts() == ["サーバー"]


@pytest.mark.parametrize("width", [400, 1280])
def test_spellings_stand_side_by_side_and_lead_to_their_flags(open_page, width):
    page = open_page(html(), width)
    usual, rarer = page.locator(".spellings > div").all()
    assert usual.inner_text().startswith("サーバ 2 times") and rarer.inner_text().startswith(
        "サーバー 1 time"
    )
    assert usual.locator("mark").evaluate("(mark) => mark.nextSibling.data").startswith("を替える")
    assert usual.bounding_box()["y"] == rarer.bounding_box()["y"]
    rarer.get_by_role("button").click()
    assert marked(page) == ["サーバー"]
    assert page.locator("main").evaluate("(main) => main.scrollWidth") == width


def test_a_slide_is_named_above_its_text(open_page):
    [passage] = read_text("意外だ", "a.txt")
    page = open_page(check_page([passage._replace(parts=[Part("slide {name}", 12)])], [], "", []), 400)
    where, text = page.locator(".where").bounding_box(), page.locator(".text").bounding_box()
    assert page.locator(".where").inner_text() == "slide 12"
    assert where["y"] + where["height"] <= text["y"]


def test_the_page_speaks_japanese(open_page):
    with speaking(Language.JAPANESE):
        page = open_page(html())
    assert page.title() == "校正結果 · a.md"
    assert "スコア 0.9" in page.locator(".flags li").first.inner_text()


def test_markup_stays_text(open_page):
    [passage] = read_text("意外だ", "a.txt")
    passage = passage._replace(path=f"{MARKUP}\udc80")
    [other] = read_text("あ" + "い" * len(MARKUP), "b.txt")
    other = other._replace(text=f"あ{MARKUP}")
    finding = flag(passage, "意外", TypoKind.INCONSISTENT, MARKUP, variants=Variants("意外", 1, MARKUP, 2))
    page = open_page(check_page([passage, other], [finding], MARKUP, [MARKUP]))
    for selector in (
        ".summary",
        "#unread",
        ".file h2",
        ".flags b",
        ".spellings b",
        ".file:last-of-type .text",
    ):
        assert MARKUP in page.locator(selector).first.text_content()
    assert page.locator("img").count() == 0


@pytest.mark.usefixtures("listed_typos")
def test_the_command_writes_the_page_and_names_what_it_could_not_read(newsense, write, open_page):
    write("a.txt", "関係者意外は入れない。\n\n関係者意外は入れない。\n")
    write("b.txt", "誤りはない。\n")
    assert newsense("check", "a.txt", "--format", "html").exit_code == 1
    result = newsense("check", "a.txt", "b.txt", "missing.txt", "--format", "html")
    page = open_page(result.stdout)
    assert (result.exit_code, marked(page)) == (2, ["意外", "意外"])
    assert page.locator(".file h2").all_inner_texts() == ["a.txt", "b.txt"]
    assert "missing.txt" in page.locator("#unread").inner_text()
    assert "Found 2 possible typos" in page.locator(".summary").inner_text()


@pytest.mark.usefixtures("listed_typos")
def test_a_clean_text_has_a_page_without_tools(newsense, open_page):
    page = open_page(newsense("check", "-", "--format", "html", stdin="誤りはない。").stdout)
    assert (page.locator(".text").inner_text(), page.get_by_role("searchbox").count()) == ("誤りはない。", 0)
