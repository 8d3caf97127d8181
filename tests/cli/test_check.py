import json
import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_newsense.checking.jobs import batches_of
from spacy_newsense.checking.settings import SettingsFinder
from spacy_newsense.cli import app

WRONG = "関係者意外は立ち入り禁止です。"
RIGHT = WRONG.replace("意外", "以外")


pytestmark = pytest.mark.usefixtures("write")


def check(*arguments, stdin=None):
    return CliRunner().invoke(app, ["check", *arguments], input=stdin, catch_exceptions=False)


def records(*arguments, stdin=None):
    return [
        json.loads(line) for line in check("--format", "json", *arguments, stdin=stdin).stdout.splitlines()
    ]


def places(*arguments, stdin=None):
    return [
        (Path(each["path"]).as_posix(), each["line"], each["column"])
        for each in records(*arguments, stdin=stdin)
    ]


def test_a_typo_is_shown_in_its_line(write):
    write("a.md", f"# 掲示\n\n- {WRONG}\n")
    result = check()
    assert result.exit_code == 1
    assert result.stdout.startswith("a.md:3:6: possible typo: 意外 → 以外")
    assert result.stdout.splitlines()[1:3] == [f"  3 | - {WRONG}", "    |         ^^^^"]
    assert result.stderr == "Found 1 possible typo in 1 file.\n"


def test_clean_text_exits_with_0():
    result = check("-", stdin=RIGHT)
    assert (result.exit_code, result.stdout) == (0, "")


def test_json_keys():
    [record] = records("-", stdin=WRONG)
    assert list(record) == ["path", "line", "column", "text", "suggestions", "score", "kind"]
    assert (record["path"], record["text"], record["suggestions"][0]) == ("-", "意外", "以外")
    assert record["kind"] == "conversion"


@pytest.mark.parametrize(
    "saved",
    [
        WRONG.encode("cp932"),
        unicodedata.normalize("NFD", WRONG).encode("utf_16"),
        WRONG.replace("意", "意\r\n").encode("euc_jp"),
        (WRONG + RIGHT * 1200).encode(),
    ],
    ids=["Shift_JIS", "NFD", "wrapped", "long line"],
)
def test_findings_do_not_depend_on_how_a_file_is_saved(saved, listed_typos):
    assert records("-", stdin=saved) == records("-", stdin=WRONG) != []


def test_other_files_are_checked_after_an_unreadable_one(write):
    write("a.txt", b"\0\1\2")
    write("c.txt", WRONG)
    result = check("a.txt", "b\x1b.txt", "c.txt")
    assert result.exit_code == 2
    assert "error: a.txt: a binary file" in result.stderr
    assert "error: b\\x1b.txt: No such file" in result.stderr
    assert "c.txt:1:4:" in result.stdout


def test_standard_input_can_be_named():
    text = f"`{WRONG}`\n\n{WRONG} <!-- newsense-disable-line -->\n\n**{WRONG}**"
    assert places("-", "--stdin-filename", "a.md", stdin=text) == [("a.md", 5, 6)]


def test_settings_and_ignored_files(write):
    for name in ("a.md", "ignored.md", "excluded.md", "quotes/a.md", "data.jsonl"):
        write(name, WRONG)
    write(".gitignore", "ignored.md")
    write("pyproject.toml", '[tool.newsense]\nexclude = ["excluded.md"]')
    write("quotes/newsense.toml", 'allow = ["意外"]')
    assert places() == [("a.md", 1, 4)]
    assert places("ignored.md", "excluded.md") == [("ignored.md", 1, 4), ("excluded.md", 1, 4)]
    assert check("--force-exclude", "excluded.md").exit_code == check("--allow", "意外").exit_code == 0


@pytest.mark.parametrize("arguments", [["--model", "nowhere"], ["--config", "nowhere"]])
def test_a_bad_model_or_config_is_one_line(arguments):
    result = check("-", *arguments, stdin=WRONG)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "nowhere" in result.stderr


def test_notes_leave_out_typos_and_do_not_change_the_exit_code():
    options = ["-", "--new-senses", "--new-sense-threshold", "0"]
    assert check(*options, stdin=RIGHT).exit_code == 0
    found = records(*options, stdin=WRONG + "本を読む時間がない。")
    assert [each.get("note") for each in found if each["text"] == "意外"] == [None]
    assert [each.get("note") for each in found if each["text"] == "時間"] == ["new-sense"]


def test_sarif_and_github():
    assert json.loads(check("-", "--format", "sarif", stdin=RIGHT).stdout)["runs"][0]["results"] == []
    assert check("-", "--format", "github", stdin=WRONG).stdout.startswith("::warning ")


def test_workers_give_the_same_findings_in_order(monkeypatch):
    monkeypatch.setattr("spacy_newsense.checking.jobs._BATCH_CHARACTERS", 20)
    monkeypatch.setattr("spacy_newsense.checking.jobs._PARALLEL_CHARACTERS", 20)
    text = f"{WRONG}\n" * 9
    assert records("-", "--workers", "2", stdin=text) == records("-", "--workers", "1", stdin=text)
    assert places("-", "--workers", "1", stdin=text) == [("-", line, 4) for line in range(1, 10)]


def test_kinds_are_chosen(write, listed_typos):
    write("a.md", f"{WRONG}設定をを保存する。無効なっている。")
    write("chat/b.md", f"{WRONG}設定をを保存する。")

    def kinds(*arguments):
        return [each["kind"] for each in records(*arguments)]

    assert kinds("a.md") == ["conversion", "extra", "dropped"]
    assert kinds("a.md", "--typo-kind", "extra", "--typo-kind", "dropped") == ["extra", "dropped"]
    write("newsense.toml", 'typo_kinds = ["conversion", "extra"]\nper-file-ignores = {"chat/" = ["extra"]}')
    assert kinds() == ["conversion", "extra", "conversion"]
    write("newsense.toml", "typo_kinds = []")
    assert kinds() == []


def test_a_word_is_allowed_in_one_phrase_only(write):
    write("a.md", f"{WRONG}\n\nシステム管理者意外は停止できません。")
    assert places() == [("a.md", 1, 4), ("a.md", 3, 8)]
    assert places("--allow", "関係者意外") == [("a.md", 3, 8)]
    assert places("--allow", "理者意外は") == [("a.md", 1, 4)]
    assert places("--allow", "外") == places()


def test_a_cell_that_a_table_repeats_is_judged_once_and_flagged_everywhere(write, listed_typos):
    write("a.md", "|関係者意外|可|\n|-|-|\n|可|関係者意外|\n|関係者意外|<!-- newsense-disable-line -->|\n")
    assert places() == [("a.md", 1, 5), ("a.md", 3, 7)]
    assert listed_typos == ["関係者意外", "可"]


def test_a_batch_holds_a_bounded_number_of_short_passages(write):
    path = write("a.txt", "可\t否\n\n" * 1200)
    batches = batches_of([path], SettingsFinder(), "-", pytest.fail)
    assert [len(batch.passages) for batch in batches] == [1000, 1000, 400]


def test_the_document_is_the_file_whatever_the_batches(write, listed_typos, monkeypatch):
    write("a.txt", "処理を移譲する。\n\n権限を移譲した。\n\n移譲の例を示す。")
    write("b.txt", "処理を移譲する。\n\n処理を移譲する。\n\n権限を移譲した。")
    expected = [("b.txt", line, 4) for line in (1, 3, 5)]
    assert places() == expected
    monkeypatch.setattr("spacy_newsense.checking.jobs._BATCH_CHARACTERS", 1)
    assert places() == expected


@pytest.mark.parametrize(
    "arguments",
    [
        *(["--typo-threshold", value] for value in ("70", "-1", "nan", "inf", "high")),
        *(["--new-sense-threshold", value] for value in ("99", "nan")),
        *(["--workers", value] for value in ("0", "1.5", "10000")),
        ["--typo-kind", "droped"],
    ],
    ids=" ".join,
)
def test_a_value_out_of_range_is_refused(arguments):
    result = check("-", *arguments, stdin=WRONG)
    assert (result.exit_code, result.stdout) == (2, "")
    assert arguments[0] in result.stderr


@pytest.mark.parametrize(
    ("files", "path", "named"),
    [
        ({"docs/a.png": "PNG", "docs/b.png": "PNG"}, "docs", ".png (2)"),
        ({"docs/a.md": WRONG, "docs/.gitignore": "*.md"}, "docs", ".gitignore"),
        ({"a.ini": "title: 6Zai5L+C"}, "a.ini", "a.ini"),
        ({"docs/.keep": ""}, "docs", "no file"),
    ],
)
def test_paths_that_give_nothing_to_read_are_an_error(write, files, path, named):
    for name, text in files.items():
        write(name, text)
    result = check(path)
    assert result.exit_code == 2
    assert named in result.stderr
    assert "no typos" not in result.stderr
    [run] = json.loads(check(path, "--format", "sarif").stdout)["runs"]
    assert run["invocations"][0]["executionSuccessful"] is False


def test_what_was_not_read_is_named_beside_a_clean_result(write):
    write("a.md", RIGHT)
    write("b.png", "PNG")
    result = check(".")
    assert result.exit_code == 0
    assert ".png (1)" in result.stderr
    assert result.stderr.endswith("Found no typos in 1 file.\n")


def test_excluding_everything_or_giving_no_path_is_no_error(write):
    assert check().exit_code == 0
    write("newsense.toml", 'exclude = ["drafts/"]')
    write("drafts/a.md", WRONG)
    piped = ["-", "--stdin-filename", "drafts/b.md", "--force-exclude"]
    for arguments in (["drafts"], ["drafts/a.md", "--force-exclude"], piped):
        result = check(*arguments, stdin=WRONG)
        assert (result.exit_code, result.stderr) == (
            0,
            "Nothing was checked, since all the files are excluded.\n",
        )


@pytest.mark.parametrize(
    ("name", "heading"), [("newsense.toml", ""), ("pyproject.toml", "[tool.newsense]\n")]
)
def test_the_settings_file_is_no_document_that_went_unread(write, name, heading):
    write(f"book/{name}", f'{heading}exclude = ["*.md"]')
    assert check("book").exit_code == 2
    write("book/a.md", WRONG)
    result = check("book")
    assert (result.exit_code, result.stderr) == (
        0,
        "Nothing was checked, since all the files are excluded.\n",
    )
