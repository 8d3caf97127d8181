"""The report in a browser: naming senses, and keeping, saving and opening the work."""

from collections import Counter
from dataclasses import replace

import pytest

from spacy_newsense.readers.labels import read_labels
from spacy_newsense.reports.concordance import concordance_csv

HEADER = "left,word,right,sense"


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save labels").click()
    return download.value.path()


def senses(page):
    return Counter(label.sense for label in read_labels(saved(page)))


def name(page, sense, word=None):
    if word:
        page.get_by_role("button", name=word).click()
    page.get_by_role("textbox").first.fill(sense)


def open_sheet(page, content):
    page.evaluate("document.querySelector('#notice').textContent = ''")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a CSV").click()
    chooser.value.set_files({"name": "old.csv", "mimeType": "text/csv", "buffer": content})
    return page.locator("#notice:not(:empty)").inner_text()


def ticks(page):
    return (
        page.locator(".group")
        .first.get_by_role("checkbox")
        .evaluate_all("(all) => all.map((box) => +box.checked)")
    )


def test_the_saved_sheet_is_guarded_as_the_csv_is(page, found, rows_of):
    assert page.get_by_role("button", name="Save labels").is_disabled()
    name(page, "=上位", "親")
    sheet = saved(page).read_bytes().decode()
    written = [row for row in rows_of(concordance_csv(found.discovery)) if row["word"] == "親"]
    assert rows_of(sheet) == [dict(list(row.items())[:7], sense="'=上位") for row in written]
    assert (sheet[0], sheet.count("\r\n")) == ("\ufeff", 4)


def test_work_survives_a_reload_and_the_next_save_holds_old_and_new(page):
    name(page, "送出")
    assert senses(page) == {"送出": 8}
    page.reload()
    assert page.get_by_role("textbox").first.input_value() == "送出"
    name(page, "上位", "親")
    assert senses(page) == {"送出": 8, "上位": 3}


def test_unticked_rows_are_kept_before_any_sense_is_named(page):
    page.get_by_role("checkbox").nth(1).uncheck()
    page.reload()
    assert ticks(page) == [1, 0, 1, 1, 1, 1]
    name(page, "送出")
    assert senses(page) == {"送出": 7}


def test_work_is_kept_when_the_download_is_blocked(page):
    name(page, "送出")
    page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {}; }")
    page.get_by_role("button", name="Save labels").click()
    page.reload()
    assert senses(page) == {"送出": 8}


def test_a_browser_that_keeps_nothing_says_so_and_warns_even_after_a_save(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    name(page, "送出")
    assert "cannot keep your work" in page.get_by_role("alert").inner_text()
    assert senses(page) == {"送出": 8}
    dialogs = []
    page.once("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    page.reload()
    assert dialogs == ["beforeunload"]


def test_work_outlasts_a_new_run_and_stays_with_its_corpus(show, found):
    name(show(found.discovery), "上位", "親")
    page = show(replace(found.discovery, corpus_key="another"))
    assert page.get_by_role("button", name="Save labels").is_disabled()
    page = show(replace(found.discovery, findings=found.discovery.findings[:1]))
    name(page, "送出")
    assert page.get_by_role("status").inner_text() == "11 examples labelled (3 not in this report)"


def test_two_tabs_share_the_work(page):
    other = page.context.new_page()
    other.goto(page.url)
    name(other, "上位", "親")
    name(page, "送出")
    page.get_by_text("11 examples labelled").wait_for()
    other.close()


def test_a_saved_sheet_opens_in_an_empty_report(page):
    name(page, "=上位", "親")
    sheet = saved(page).read_bytes()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear").click()
    page.reload()
    assert page.get_by_role("button", name="Save labels").is_disabled()
    assert open_sheet(page, sheet) == "Took 3 labels from old.csv."
    assert page.get_by_role("textbox").input_value() == "=上位"
    assert saved(page).read_bytes() == sheet
    name(page, "送出", "投げる")
    assert senses(page) == {"=上位": 3, "送出": 8}


def test_a_sheet_opens_as_spreadsheets_save_it_and_loses_no_row_or_column(page, rows_of):
    lines = [
        "語義の表",
        "Left,Word,Right,Sense,メモ",
        "関数が例外を,投げる,。あ,送出 ,①",
        ",,,,",
        '"匙,を",投げ,た,諦める',
    ]
    text = "\r\n".join(lines)
    for content in (
        text.encode("cp932"),
        text.replace(",", "\t").replace("匙\t", "匙,").encode("utf-16"),
        text.replace(",", ";").replace("匙;", "匙,").replace("\r\n", "\n").encode("utf-8-sig"),
    ):
        assert open_sheet(page, content) == "Took 2 labels from old.csv."
    assert page.locator(".group").first.locator(".label").all_inner_texts() == ["送出"] + [""] * 5
    rows = rows_of(saved(page).read_bytes().decode())
    assert [(row["left"], row["sense"], row["メモ"]) for row in rows] == [
        ("関数が例外を", "送出", "①"),
        ("匙,を", "諦める", ""),
    ]


def test_a_bad_sheet_is_refused_whole_with_the_cause(page):
    for content, cause in [
        (b"a,b\n1,2\n", "columns left, word"),
        (f'{HEADER}\n石を,投げ,た,甲\n"球を,投げ,た,甲\n'.encode(), "Row 3 has a stray quote"),
        (f"{HEADER}\n1,000個を,投げ,た,甲\n".encode(), "Row 2"),
        (b"PK\x03\x04\xff\xfe\xfd", "Save the sheet as CSV"),
    ]:
        assert cause in open_sheet(page, content)
    assert page.get_by_role("button", name="Save labels").is_disabled()


@pytest.mark.parametrize(
    ("answer", "expected"), [("accept", {"送出": 7, "発生": 1}), ("dismiss", {"送出": 8})]
)
def test_the_reader_decides_between_a_sheet_and_the_work(page, answer, expected):
    name(page, "送出")
    page.once("dialog", lambda dialog: getattr(dialog, answer)())
    open_sheet(page, f"{HEADER}\n関数が例外を,投げる,。あ,発生\n".encode())
    assert senses(page) == expected


def test_naming_unfolds_the_rows_that_it_labels(page):
    assert len(ticks(page)) == 6
    name(page, "送出")
    assert page.locator(".label:visible").all_inner_texts() == ["送出"] * 8


def test_a_name_reaches_only_the_rows_that_a_search_shows(page):
    page.get_by_role("searchbox").fill("エラーを投げ")
    name(page, "送出")
    assert page.get_by_text("The search hides 7 rows").is_visible()
    assert senses(page) == {"送出": 1}
    page.get_by_role("searchbox").fill("なげる。")
    name(page, "発生")
    page.get_by_role("searchbox").fill("")
    page.locator(".names li", has_text="発生").get_by_role(
        "button", name="Label the other 5 rows too"
    ).click()
    assert senses(page) == {"送出": 1, "発生": 7}


def name_two_in_a_search(page):
    page.get_by_role("searchbox").fill("なげる。")
    name(page, "発生")
    page.get_by_role("searchbox").fill("")


def test_another_name_goes_to_the_rest_and_changes_no_label(page):
    name_two_in_a_search(page)
    assert page.get_by_placeholder("Name the other 6 rows").input_value() == ""
    page.get_by_role("textbox").first.press_sequentially("throw")
    assert senses(page) == {"発生": 2, "throw": 6}
    page.get_by_role("button", name="Rename").click()
    page.keyboard.insert_text("生起")
    assert senses(page) == {"生起": 2, "throw": 6}


def test_showing_the_hidden_rows_turns_the_field_to_them(page):
    page.get_by_role("searchbox").fill("なげる。")
    name(page, "発生")
    page.get_by_role("button", name="Show them").click()
    name(page, "送出")
    assert senses(page) == {"発生": 2, "送出": 6}


def test_each_step_can_be_undone(page):
    name_two_in_a_search(page)
    page.get_by_role("textbox").first.press_sequentially("throw")
    page.get_by_role("checkbox").first.uncheck()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear").click()
    for expected in ({"発生": 2, "throw": 5}, {"発生": 2, "throw": 6}, {"発生": 2}):
        page.get_by_role("button", name="Undo").click()
        assert senses(page) == expected
    page.keyboard.press("Control+z")
    assert page.get_by_role("button", name="Undo").is_disabled()
    assert page.get_by_role("button", name="Save labels").is_disabled()


def test_a_save_has_the_places_of_the_new_run(show, found, rows_of):
    name(show(found.discovery), "上位", "親")
    word = found.discovery.findings[1]
    moved = [replace(use, line=use.line + 40) for use in word.groups[0].examples]
    page = show(
        replace(found.discovery, findings=[replace(word, groups=[replace(word.groups[0], examples=moved)])])
    )
    assert [row["line"] for row in rows_of(saved(page).read_bytes().decode())] == ["41", "42", "43"]


def test_another_corpuss_labels_can_be_seen_and_removed(page):
    name(page, "送出")
    open_sheet(page, f"{HEADER}\n匙を,投げ,た,諦める\n<b>,投げ,た,甲\n球を,投げ,た,乙\n".encode())
    assert page.locator(".elsewhere td.left").all_inner_texts() == ["匙を", "<b>", "球を"]
    page.get_by_role("button", name="Remove this label").nth(1).click()
    assert senses(page) == {"送出": 8, "諦める": 1, "乙": 1}
    page.get_by_role("button", name="親").click()
    page.get_by_role("button", name="2 not in this report").click()
    page.get_by_role("button", name="Remove them all").click()
    assert senses(page) == {"送出": 8}


def test_the_page_shows_what_is_in_no_file_and_asks_before_it_closes(page):
    dialogs = []

    def answer(dialog):
        dialogs.append(dialog.type)
        dialog.accept()

    page.on("dialog", answer)
    name(page, "送出", "投げる")
    saved(page)
    page.reload()
    assert (dialogs, page.locator(".unsaved:visible").count()) == ([], 0)
    name(page, "上位", "親")
    assert page.locator(".unsaved").all_inner_texts() == ["3 not yet in a file", *["上位"] * 3]
    page.reload()
    page.remove_listener("dialog", answer)
    assert dialogs == ["beforeunload"]


def test_a_few_keys_save(page):
    name(page, "上位", "親")
    with page.expect_download():
        page.keyboard.press("Control+s")
    for key in ["Escape", *["Shift+Tab"] * 7]:
        page.keyboard.press(key)
    assert page.locator(":focus").inner_text() == "Save labels as CSV"


def test_a_dictionary_sense_can_be_picked_as_the_label(page):
    page.get_by_text("Nearest of 1 dictionary sense").click()
    page.get_by_role("button", name="投げる(なげる)#1").click()
    assert senses(page) == {"投げる(なげる)#1": 8}


def test_an_imes_text_counts_once_it_is_confirmed(page):
    ime = page.context.new_cdp_session(page)

    def compose(text):
        ime.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
        )
        for key in ("Escape", "Enter"):
            ime.send(
                "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
            )

    page.get_by_role("searchbox").focus()
    compose("おy")
    assert page.locator("#words td button").count() == 5
    ime.send("Input.insertText", {"text": "親"})
    assert page.locator("#words td button").all_inner_texts() == ["親"]
    page.keyboard.press("Enter")
    compose("じょうい")
    assert (page.locator(":focus").input_value(), page.locator("#labelled").inner_text()) == ("じょうい", "")
    ime.send("Input.insertText", {"text": "上位"})
    assert page.locator(":focus").input_value() == "上位"
    assert senses(page) == {"上位": 3}
