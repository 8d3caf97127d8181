import json
import unicodedata
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("listed_typos")
OLD = "本日は休みです。関係者意外は立ち入り禁止となっています。"
NEW = "管理者意外は停止できません。"
LINE = "関係者【意外】は立ち入り禁止となっ"


@pytest.fixture
def check(newsense):
    return lambda *arguments: newsense("check", "--baseline", "accepted.txt", *arguments)


@pytest.fixture
def shown(check):
    def lines(*arguments):
        result = check("--format", "json", *arguments)
        found = [json.loads(line)["line"] for line in result.stdout.splitlines()]
        assert result.exit_code == bool(found), result.stderr
        return found

    return lines


def test_the_file_is_sorted_and_readable(write, check):
    write("b.md", f"{OLD}設定をを保存する。")
    write("a/c.md", f"{OLD}\n\n{OLD}")
    result = check("b.md", "a", "--update-baseline")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "accepted.txt now accepts 4 flags.\n")
    assert Path("accepted.txt").read_text("utf-8").splitlines() == [
        f"a/c.md: {LINE}",
        f"a/c.md: {LINE}",
        "b.md: 設定【をを】保存する。",
        f"b.md: {LINE}",
    ]
    assert check().stderr == "Found no new typos in 2 files. The baseline hid 4 flags.\n"


@pytest.mark.parametrize(
    ("later", "lines"),
    [
        (f"# 掲示\n\n前置きです。\n\n- {OLD}", []),
        (OLD.replace("本日は休みです", "明日は開きます"), []),
        (OLD.replace("立ち", "\n立ち").replace("関係者", "**関係者**"), []),
        (f"{NEW}\n\n{OLD}", [1]),
        (NEW, [1]),
        (f"{OLD}\n\n{OLD}", [3]),
    ],
    ids=["moved", "another sentence edited", "wrapped and marked up", "new", "replaced", "copied"],
)
def test_only_new_flags_show(write, check, shown, later, lines):
    write("a.md", OLD)
    check("--update-baseline")
    write("a.md", later)
    assert shown() == lines


def test_a_flag_is_accepted_in_its_own_file_from_any_folder(write, newsense, monkeypatch):
    write("newsense.toml", 'baseline = "accepted.txt"')
    file = write("docs/a.md", OLD).absolute()
    newsense("check", "--update-baseline")
    write("docs/b.md", OLD)
    monkeypatch.chdir("docs")
    assert [newsense("check", name).exit_code for name in ("a.md", str(file), "b.md")] == [0, 0, 1]
    assert newsense("check", "-", "--stdin-filename", "a.md", stdin=OLD).exit_code == 0


def test_an_update_keeps_other_files_and_drops_what_is_gone(write, check):
    for name in ("fixed.md", "deleted.md", "other.md"):
        write(name, OLD)
    check("--update-baseline")
    write("fixed.md", OLD.replace("意外", "以外"))
    Path("deleted.md").unlink()
    check("fixed.md", "--update-baseline")
    assert Path("accepted.txt").read_text("utf-8") == f"other.md: {LINE}\n"


def test_an_unreadable_file_leaves_the_baseline_alone(write, check):
    write("a.md", b"\0\1")
    baseline = write("accepted.txt", f"a.md: {LINE}\n")
    assert check("--update-baseline").exit_code == 2
    assert baseline.read_text("utf-8") == f"a.md: {LINE}\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_it_is_read_as_editors_save_it(write, shown, encoding):
    write(unicodedata.normalize("NFD", "ガイド: 1.md"), OLD)
    write("accepted.txt", f"\r\n  ガイド: 1.md: {LINE} \r\n\r\n", encoding)
    assert shown() == []


def test_a_merge_conflict_is_named_and_an_update_resolves_it(write, check, shown):
    write("a.md", OLD)
    write("b.md", OLD)
    write("accepted.txt", f"<<<<<<< HEAD\na.md: {LINE}\n=======\nb.md: {LINE}\n>>>>>>> topic\n")
    assert "accepted.txt: line 1 has a merge conflict" in check().stderr
    check("a.md", "--update-baseline")
    assert shown() == []


def test_mistakes_are_errors_and_overwrite_nothing(write, check, newsense):
    text = write("a.md", OLD)
    assert "no such baseline" in check().stderr
    assert "needs --baseline" in newsense("check", "--update-baseline").stderr
    result = newsense("check", "a.md", "--baseline", "a.md", "--update-baseline")
    assert (result.exit_code, text.read_text("utf-8")) == (2, OLD)
    assert "line 1 is not a baseline's line" in result.stderr
