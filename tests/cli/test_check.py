import json
import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_newsense.cli import app

WRONG = "関係者意外は立ち入り禁止です。"
RIGHT = WRONG.replace("意外", "以外")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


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


def test_a_typo_is_shown_in_its_line():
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
    assert list(record) == ["path", "line", "column", "text", "suggestions", "score"]
    assert (record["path"], record["text"], record["suggestions"][0]) == ("-", "意外", "以外")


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
def test_findings_do_not_depend_on_how_a_file_is_saved(saved):
    assert records("-", stdin=saved) == records("-", stdin=WRONG) != []


def test_other_files_are_checked_after_an_unreadable_one():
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


def test_settings_and_ignored_files():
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
