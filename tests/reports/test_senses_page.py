"""The page of `senses`, in a browser."""

from types import SimpleNamespace

import pytest

from spacy_newsense.annotations.furigana import Ruby
from spacy_newsense.checking.jobs import Glossed
from spacy_newsense.dictionary.entries import NamedSense, Sense
from spacy_newsense.entries import Kind
from spacy_newsense.messages import Language, speaking
from spacy_newsense.readers import read_text
from spacy_newsense.reports.senses_html import senses_page

MARKUP = '</script><img src=x onerror="document.title=1"><!--{{ 1 + 1 }}'
LISTED = {
    1: {"腹が立つ#1": Sense(("to get angry",), misc=("id",))},
    2: {"腹#1": Sense(("belly",))},
    3: {
        "草#1": Sense(("grass",)),
        "草#2": Sense(("LOL", "haha"), misc=("net-sl",)),
        "草#3": Sense(("ninja",)),
    },
}
WITHOUT_FURIGANA = """(text) => {
    const copy = text.cloneNode(true);
    copy.querySelectorAll("rt").forEach((kana) => kana.remove());
    return copy.textContent;
}"""


def use(start, end, sense, kind=Kind.WORD, is_new_sense=False):
    values = {"confidence": 0.8, "is_function_word": False, "is_new_sense": is_new_sense}
    return SimpleNamespace(start=start, end=end, sense=sense, kind=kind, **values)


def html():
    first, second = read_text("𠮟られて腹が立った。\n\nそれは草、ぽよ。", "a.txt")
    angry = use(4, 9, NamedSense("腹が立つ#1", "", 1, "腹が立つ", "はらがたつ"), Kind.EXPRESSION)
    belly = use(4, 5, NamedSense("腹#1", "", 2, "腹", "はら"))
    grass = use(3, 4, NamedSense("草#2", "", 3, "草", "くさ"), is_new_sense=True)
    own = use(5, 7, NamedSense(MARKUP, MARKUP))
    rubies = [Ruby(0, 1, "しか"), Ruby(4, 5, "はら"), Ruby(6, 7, "た")]
    passages = [Glossed(first, [angry, belly], rubies, LISTED), Glossed(second, [grass, own], [], LISTED)]
    return senses_page(passages, [])


@pytest.fixture
def page(open_page):
    return open_page(html())


def headwords(page):
    return page.locator("aside h2").evaluate_all("(all) => all.map((each) => each.firstChild.data)")


def test_furigana_stand_over_their_kanji_and_can_be_turned_off(page):
    assert page.locator("ruby").all_text_contents() == ["𠮟しか", "腹はら", "立た"]
    page.get_by_label("Furigana").uncheck()
    assert page.locator(".text").all_inner_texts() == ["𠮟られて腹が立った。", "それは草、ぽよ。"]


def test_expressions_and_new_senses_are_marked(page):
    assert page.locator(".text .expression").evaluate(WITHOUT_FURIGANA) == "腹が立った"
    assert page.locator(".text .new").all_inner_texts() == ["草"]


def test_a_hover_shows_the_chosen_sense_and_the_others(page):
    page.locator(".text .new").hover()
    assert page.locator("aside h2").inner_text() == "草くさ"
    assert page.locator(".chosen").inner_text() == "internet slangLOL; haha\nConfidence 80%"
    assert page.locator("aside li").all_inner_texts() == ["grass", "ninja"]
    assert page.get_by_text("may be a new sense").is_visible()


def test_a_word_that_was_clicked_comes_back_after_a_hover(page):
    page.locator(".text .expression").click()
    page.locator(".text .new").hover()
    assert headwords(page) == ["草"]
    page.locator("aside").hover()
    assert headwords(page) == ["腹が立つ", "腹"]


def test_the_keyboard_goes_from_word_to_word(page):
    page.get_by_label("Furigana").focus()
    steps = [("Tab", "腹が立つ"), ("ArrowDown", "草"), ("ArrowRight", "ぽよ"), ("ArrowRight", "ぽよ")]
    for key, expected in [*steps, ("ArrowLeft", "草"), ("ArrowUp", "腹が立つ")]:
        page.keyboard.press(key)
        assert headwords(page)[0] == expected
    page.keyboard.press("Escape")
    assert headwords(page) == []


def test_a_tap_on_a_phone_shows_the_entry_below_the_word(page):
    phone = page.context.browser.new_page(
        viewport={"width": 400, "height": 400}, has_touch=True, is_mobile=True
    )
    phone.goto(page.url)
    phone.locator(".text .new").tap()
    word, panel = phone.locator(".text .new").bounding_box(), phone.locator("aside").bounding_box()
    assert headwords(phone) == ["草"]
    assert word["y"] + word["height"] <= panel["y"] and panel["width"] == 400
    phone.get_by_role("button", name="Close").tap()
    assert headwords(phone) == []
    phone.close()


def test_the_page_speaks_japanese(open_page):
    with speaking(Language.JAPANESE):
        page = open_page(html())
    page.locator(".text .new").click()
    assert page.get_by_label("ふりがな").is_checked()
    assert page.locator("aside summary").inner_text() == "ほかの語義（2件）"


def test_a_users_own_label_stays_text(page):
    page.get_by_text("ぽよ").click()
    assert page.locator(".chosen [lang]").inner_text() == MARKUP
    assert page.locator("img").count() == 0


def test_the_command_keeps_the_text_whole_and_gives_each_word_its_senses(newsense, open_page):
    text = f"本を読む時間がない。{MARKUP}"
    result = newsense("senses", "-", "--format", "html", stdin=f"{text}\n\n{text}\n")
    page = open_page(result.stdout)
    assert [each.evaluate(WITHOUT_FURIGANA) for each in page.locator(".text").all()] == [text, text]
    assert page.locator("rt").all_inner_texts() == ["ほん", "よ", "じかん"] * 2
    page.locator(".entry", has_text="読").last.click()
    assert (headwords(page), "to read" in page.locator(".chosen").inner_text()) == (["読む"], True)
    assert page.locator("aside li").count() > 1


def test_explanations_are_refused(newsense):
    result = newsense("senses", "-", "--format", "html", "--explain", stdin="本")
    assert (result.exit_code, result.stdout) == (2, "")
