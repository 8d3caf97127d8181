import json
import os
import unicodedata
from pathlib import Path

import pytest

from spacy_newsense.checking.settings import Settings

pytestmark = pytest.mark.usefixtures("listed_typos")
OLD = "本日は休みです。関係者意外は立ち入り禁止となっています。"
NEW = "管理者意外は停止できません。"
LINE = "関係者【意外】は立ち入り禁止となっ"
EXTRA = "設定をを保存する。"
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, and any character in a name")


def accepted():
    return Path("accepted.txt").read_text("utf-8").splitlines()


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


@pytest.mark.parametrize(
    "options",
    [["--typo-kind", "extra"], ["--allow", "意外"], ["--config", "narrow.toml"], ["--config", "allow.toml"]],
    ids=" ".join,
)
def test_a_narrowed_update_keeps_what_it_did_not_look_for(write, check, options):
    write("narrow.toml", 'per_file_ignores = {"*.md" = ["conversion"]}')
    write("allow.toml", 'allow = ["意外"]')
    write("a.md", f"{OLD}\n\n{OLD}\n\n{NEW}\n\n{EXTRA}")
    check("--update-baseline")
    assert "match" not in check(*options).stderr
    write("a.md", f"{OLD}\n\n{OLD}\n\n画面をを閉じる。")
    result = check(*options, "--update-baseline")
    assert result.stderr.endswith("now accepts 3 flags. Removed 2 lines that matched nothing.\n")
    assert accepted() == ["a.md: 画面【をを】閉じる。", f"a.md: {LINE}", f"a.md: {LINE}"]


def test_a_line_without_a_flag_stays_after_another_threshold_or_model(write, check, tiny_model):
    write("a.md", "本日は休みです。")
    write("accepted.txt", "a.md: 本日は【休み】です。")
    for options in (["--typo-threshold", "0.99"], ["--model", str(tiny_model)]):
        check(*options, "--update-baseline")
        assert accepted() == ["a.md: 本日は【休み】です。"]
    check("--update-baseline")
    assert accepted() == []


def test_a_kind_that_is_off_by_default_outlives_a_default_update(write, check, newsense, monkeypatch):
    class Defaults(Settings):
        def __init__(self, typo_kinds=("conversion",), **others):
            super().__init__(typo_kinds=typo_kinds, **others)

    for module in ("settings", "baseline"):
        monkeypatch.setattr(f"spacy_newsense.checking.{module}.Settings", Defaults)
    write("a.md", OLD + EXTRA)
    check("--typo-kind", "extra", "--update-baseline")
    check("--update-baseline")
    assert accepted() == ["a.md: 設定【をを】保存する。 (typo/extra)", f"a.md: {LINE}"]
    assert "match" not in check().stderr
    assert check("--typo-kind", "extra").exit_code == 0
    write("a.md", OLD)
    check("--update-baseline")
    assert accepted() == [f"a.md: {LINE}"]


def test_notes_outlive_an_update_without_them(write, check):
    write("a.md", "空港まで二時間かかる。")
    check("--new-senses", "--new-sense-threshold", "0", "--update-baseline")
    notes = accepted()
    assert notes and all(line.endswith(" (new-sense)") for line in notes)
    check("--update-baseline")
    assert accepted() == notes


def test_lines_that_match_nothing_are_counted(write, check):
    write("a.md", OLD)
    write("unchecked.md", "")
    write("accepted.txt", "".join(f"{name}.md: {LINE}\n" for name in ("a", "a", "deleted", "unchecked")))
    result = check("a.md")
    assert result.exit_code == 0
    assert "hid 1 flag. 2 lines of the baseline match nothing" in result.stderr
    assert "Removed 2 lines" in check("a.md", "--update-baseline").stderr
    assert "match" not in check("a.md").stderr


@posix
@pytest.mark.parametrize(
    "name", [unicodedata.normalize("NFD", "ガイド/ボタン.md"), "a\x1b.md", " a.md", "::##[a.md"]
)
def test_an_unchecked_file_keeps_its_lines_however_its_name_is_spelt(write, check, shown, name):
    write(name, OLD)
    write("b.md", OLD)
    check("--update-baseline")
    check("b.md", "--update-baseline")
    assert (len(accepted()), shown()) == (2, [])


@posix
def test_a_file_is_the_same_through_a_link(write, check, shown):
    write("docs/a.md", OLD)
    Path("link.md").symlink_to("docs/a.md")
    Path("linked").symlink_to("docs")
    names = ["link.md", "linked/a.md", "docs/a.md"]
    for name in names:
        check(name, "--update-baseline")
        assert accepted() == [f"docs/a.md: {LINE}"]
        assert [shown(each) for each in names] == [[], [], []]


@posix
def test_lines_that_0_2_0_wrote_through_links_hold(write, shown):
    write("docs/a.md", f"{OLD}\n\n{OLD}")
    Path("link.md").symlink_to("docs/a.md")
    Path("accepted.txt").symlink_to(write("ci/real.txt", f"link.md: {LINE}\n"))
    assert shown("docs/a.md") == shown("link.md") == [3]
    write("ci/real.txt", f"docs/a.md: {LINE}\nlink.md: {LINE}\n")
    assert shown("docs/a.md") == [3]


@posix
def test_a_baseline_is_the_same_through_a_link(write, check, newsense):
    write("a.md", OLD)
    Path("accepted.txt").symlink_to(write("ci/real.txt", ""))
    check("--update-baseline")
    assert newsense("check", "--baseline", "ci/real.txt").exit_code == 0


@posix
def test_a_link_that_leaves_the_project_keeps_its_name(write, check, tmp_path_factory):
    outside = write(tmp_path_factory.mktemp("store") / "1f3a.md", OLD)
    Path("a.md").symlink_to(outside)
    check("--update-baseline")
    assert accepted() == [f"a.md: {LINE}"]


def test_a_file_on_another_drive_has_its_absolute_path(write, check, shown, monkeypatch):
    def relpath(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    file = write("a.md", OLD).resolve()
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", relpath)
        check("--update-baseline")
        assert (accepted(), shown()) == ([f"{file.as_posix()}: {LINE}"], [])
