"""The report in a browser: finding, sorting and reading."""

from dataclasses import replace

import pytest

from spacy_newsense.messages import Language, speaking


def listed(page):
    return page.locator("#words td button").all_inner_texts()


def test_search_looks_in_words_and_examples(page):
    assert listed(page) == ["投げる", "親", "出来る", "関数", "デタッチ"]
    assert page.locator(".new-words button").all_inner_texts() == ["デタッチ"]
    page.get_by_role("searchbox").fill("ボール")
    assert listed(page) == ["投げる"]
    assert page.locator(".concordance td.left").all_inner_texts() == ["ボールを"]
    page.get_by_role("searchbox").fill("どこにもない")
    assert listed(page) == []
    assert page.get_by_text("No word matches").is_visible()


def test_any_spelling_finds_a_word(page):
    for spelling in ("できる", "デキル", "ﾃﾞｷﾙ", "出来る"):
        page.get_by_role("searchbox").fill(spelling)
        assert (listed(page), page.locator("td.word").count()) == (["出来る"], 2)


def test_words_keep_the_order_of_the_heading_during_a_search(page):
    page.get_by_role("button", name="Uses").click()
    assert listed(page) == ["親", "関数", "出来る", "投げる", "デタッチ"]
    page.get_by_role("button", name="Score").click()
    page.get_by_role("searchbox").fill("関")
    assert listed(page) == ["投げる", "関数"]
    assert page.locator("h2").inner_text() == "関数"
    page.get_by_role("button", name="Score").click()
    assert listed(page) == ["関数", "投げる"]


def test_examples_sort_by_the_column_that_is_clicked(page):
    group = page.locator(".group").first
    group.get_by_role("button", name="Show all 8").click()
    group.get_by_role("button", name="Word").click()
    assert group.locator("td.word").all_inner_texts() == ["なげる"] * 2 + ["投げ"] * 4 + ["投げる"] * 2
    group.get_by_role("button", name="Place").dblclick()
    assert group.locator("td.place").first.inner_text() == "manual.md:8:29"
    group.get_by_role("button", name="Rank").click()
    assert group.locator("td.place").first.inner_text() == "manual.md:1:7"


def test_the_concordance_is_aligned_on_the_word(page):
    edges = (
        "(cells, side) => new Set(cells.map((cell) => Math.round(cell.getBoundingClientRect()[side]))).size"
    )
    group = page.locator(".group").first
    assert group.locator("td.left bdi").evaluate_all(edges, "right") == 1
    assert group.locator("td.right bdi").evaluate_all(edges, "left") == 1


@pytest.mark.parametrize("width", [400, 820, 1280])
def test_whole_examples_and_places_are_in_view(page, found, width):
    page.set_viewport_size({"width": width, "height": 720})
    page.get_by_role("button", name="出来る").click()
    hidden_characters = """(parts) => parts.flatMap((part) => [...part.textContent].filter((_, at) => {
        const range = new Range();
        range.setStart(part.firstChild, at);
        range.setEnd(part.firstChild, at + 1);
        part.scrollIntoView({ block: "center" });
        const box = range.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) !== part;
    }))"""
    parts = page.locator(".concordance bdi")
    assert parts.all_inner_texts() == [
        text for use in found.long for text in (use.left, use.word, use.right, use.path, ":1:81")
    ]
    assert parts.evaluate_all(hidden_characters) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_keyboard_goes_from_a_word_to_its_sense_and_on(page):
    page.get_by_role("button", name="親").press("Enter")
    page.keyboard.insert_text("上位")
    assert page.locator(".label").all_inner_texts() == ["上位"] * 3
    page.keyboard.press("Enter")
    assert page.locator(":focus").inner_text() == page.locator("h2").inner_text() == "出来る"
    for key in ("Enter", "Escape", "ArrowUp"):
        page.keyboard.press(key)
    assert page.locator(":focus").inner_text() == page.locator("h2").inner_text() == "親"


def test_the_plot_shows_known_and_new_uses(page):
    assert page.locator("circle.hue-known").count() == 2
    assert page.locator("circle.hue-0").count() == 8
    page.locator("circle.hue-ordinary").hover()
    assert page.locator("figcaption").inner_text() == "ボールを投げた。"


def test_markup_in_the_corpus_stays_text(page, found):
    page.get_by_role("button", name="親").click()
    page.get_by_role("textbox").fill(found.markup)
    page.reload()
    for selector in (".context li", ".used-like li", "td.right", ".label"):
        assert page.locator(selector).last.text_content() == found.markup
    assert page.locator("img").count() == 0
    assert page.title() == "New senses"


def test_a_comparison_shows_both_sides_in_japanese(show, found):
    with speaking(Language.JAPANESE):
        page = show(found.comparison)
    assert (page.title(), page.locator("html").get_attribute("lang")) == ("用法の違い", "ja")
    assert page.locator("h3").inner_text() == "グループ1：Aの80%、Bの3%"
    assert page.locator("caption").all_inner_texts() == ["A：8例（80%、2文書）", "B：1例（3%、1文書）"]
    assert page.locator(".concordance").last.locator("td.left").all_inner_texts() == ["ボールを"]
    assert page.locator(".used-like li").all_inner_texts() == ["返す", "送る"]


def test_the_exact_headword_comes_first_and_into_view(show, found):
    first, second = found.discovery.findings[:2]
    fillers = [replace(first, word=f"空く{number}") for number in range(60)]
    words = [replace(first, word="開く", spellings=["空く"]), *fillers, replace(second, word="空く")]
    page = show(replace(found.discovery, findings=words))
    page.get_by_role("button", name="空く59").click()
    page.get_by_role("searchbox").fill("空く")
    assert listed(page)[:3] == ["空く", "開く", "空く0"]
    assert page.locator("#words [aria-current=true]").bounding_box()["y"] > 100
    assert page.locator("#words .spelling mark").all_inner_texts() == ["空く"]
    page.keyboard.press("Enter")
    page.keyboard.insert_text("あく")
    assert page.locator(".named button").all_inner_texts() == ["空く"]


def test_matches_are_marked_across_the_word_and_in_any_width(page):
    page.get_by_role("searchbox").fill("ﾎﾞｰﾙを投")
    assert page.locator(".concordance mark").all_inner_texts() == ["ボールを", "投"]
    assert page.locator("td.word").inner_text() == "投げ"


def test_words_sort_by_their_reading(show, found):
    readings = ["ナゲル", "オヤ", "デキル", "カンスウ"]
    words = [
        replace(each, reading=kana) for each, kana in zip(found.discovery.findings, readings, strict=True)
    ]
    page = show(replace(found.discovery, findings=words))
    page.locator("#words").get_by_role("button", name="Word").click()
    assert listed(page) == ["親", "関数", "出来る", "投げる", "デタッチ"]


def test_a_share_is_the_same_wherever_it_stands(show, found):
    first = found.discovery.findings[0]
    word = replace(first, uses=19, unusual=17, groups=[replace(first.groups[0], size=17, share=0.895)])
    page = show(replace(found.discovery, findings=[word]))
    assert page.locator(".known-words td").last.inner_text() == "89%"
    assert "17 uses (89%)" in page.locator("h3").first.inner_text()


@pytest.mark.parametrize("width", [400, 701, 820, 1000, 1100, 1280])
def test_a_line_holds_ten_characters_of_context_at_any_width(page, width):
    page.set_viewport_size({"width": width, "height": 720})
    page.get_by_role("button", name="出来る").click()
    assert page.locator("td.right bdi").first.bounding_box()["width"] >= 10 * 15


def test_repeats_are_explained(show, found):
    last = found.discovery.findings[-1]
    word = replace(last, ordinary=[replace(found.long[0], repeats=2)])
    assert show(replace(found.discovery, findings=[word])).get_by_text("2 uses in this phrase").is_visible()


def test_a_comparison_names_its_corpora(show, found):
    assert show(found.comparison).locator("#corpora").inner_text() == "A 2025 B 2015, <b>, c and 2 more"


def test_an_empty_report_says_why(show, found):
    empty = replace(found.discovery, findings=[], new_words=[], scored=0, new_scored=0, min_uses=5)
    for discovery, cause in [
        (empty, "No word is used 5 times or more"),
        (replace(empty, new_scored=3), "--new-words"),
        (replace(empty, characters=0), "No Japanese text"),
    ]:
        assert cause in show(discovery).get_by_role("main").inner_text()
