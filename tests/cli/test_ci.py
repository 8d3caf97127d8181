"""The output, as CI services read it."""

import json
import os
import re
from pathlib import Path

import pytest

from spacy_newsense.reports.escaping import without_commands

pytestmark = pytest.mark.usefixtures("listed_typos")
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, and any character in a name")
WRONG = "関係者意外は立ち入り禁止です。"


@pytest.fixture(params=["github", "sarif"])
def placed(request, newsense):
    def paths(*arguments, **options):
        output = newsense("check", "--format", request.param, *arguments, **options).stdout
        return re.findall(r'(?:,file=|"uri": ")([^,"]+)', output)

    return paths


def test_paths_start_at_the_repositorys_root(write, placed, monkeypatch):
    write("site/.git", "gitdir: elsewhere")
    file = write("site/docs/a.md", WRONG).absolute()
    write("site/b.md", WRONG)
    assert placed("site/docs") == ["docs/a.md"]
    monkeypatch.chdir("site/docs")
    assert placed() == placed(str(file)) == ["docs/a.md"]
    assert placed("../b.md") == ["b.md"]
    assert placed("-", "--stdin-filename", "c.md", stdin=WRONG) == ["docs/c.md"]


def test_without_git_they_start_at_the_workspace(write, placed, monkeypatch, tmp_path):
    write("docs/a.md", WRONG)
    monkeypatch.chdir("docs")
    assert placed() == ["a.md"]
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert placed() == ["docs/a.md"]


@posix
def test_a_link_gives_way_to_the_real_name(write, placed, tmp_path, tmp_path_factory):
    write(".git/HEAD", "")
    Path("README.md").symlink_to(write("docs/a.md", WRONG))
    Path("linked").symlink_to("docs")
    outside = tmp_path_factory.mktemp("outside")
    (outside / "project").symlink_to(tmp_path)
    for name in ("README.md", "linked", str(outside / "project/README.md")):
        assert placed(name) == ["docs/a.md"]
    Path("b.md").symlink_to(write(outside / "target.md", WRONG))
    assert placed("b.md") == ["b.md"]


def test_every_sarif_rule_has_help(newsense):
    result = newsense("check", "-", "--format", "sarif", stdin=WRONG)
    rules = json.loads(result.stdout)["runs"][0]["tool"]["driver"]["rules"]
    assert {rule["help"]["text"].startswith(rule["fullDescription"]["text"]) for rule in rules} == {True}
    assert result.stderr == "Found 1 possible typo in 1 file.\n"


@pytest.mark.parametrize("count", [10, 11])
def test_flags_that_github_hides_are_summed_up(write, newsense, monkeypatch, count):
    write("[a](b).md", f"{WRONG}\n\n" * count)
    page = write("summary", "An earlier command's text")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(page))
    result = newsense("check", "[a](b).md", "--format", "github")
    total = f"Found {count} possible typos in 1 file."
    assert (result.exit_code, result.stderr, result.stdout.count("::warning ")) == (1, f"{total}\n", count)
    assert result.stdout.startswith(f"::notice title=newsense::{total}") == (count > 10)
    lines = page.read_text("utf-8").splitlines()
    assert lines[:5] == ["An earlier command's text", "### newsense", "", total, ""]
    assert [line.split(":")[0] for line in lines[5:]] == ["    [a](b).md"] * count


def test_a_long_summary_is_cut_and_an_unwritable_one_is_no_error(write, newsense, monkeypatch):
    monkeypatch.setattr("spacy_newsense.reports.github._LONGEST_LIST", 70)
    for page in ("summary", "missing/summary"):
        monkeypatch.setenv("GITHUB_STEP_SUMMARY", page)
        result = newsense("check", "-", "--format", "github", stdin=f"{WRONG}\n\n" * 3)
        assert result.exit_code == 1
    assert (
        Path("summary")
        .read_text("utf-8")
        .endswith("-:1:4: 意外 → 以外, 遺骸 (conversion error)\n\nThe log has the rest.\n")
    )
    assert "summary was not written" in result.stderr


@posix
@pytest.mark.parametrize(
    "start", ["::error::", "  ::error::", "\u3000::error::", "###[error]", "##vso[task.x]"]
)
@pytest.mark.parametrize("command", ["check", "fix", "senses"])
def test_names_and_text_start_no_command(write, newsense, command, start):
    write(f"{start}a.txt", start + WRONG)
    write(f"{start}binary.txt", b"\0\1")
    write(f"{start}english.txt", "Hello")
    result = newsense(command, ".", stdin="s\n")
    assert "a.txt:1:" in result.stdout and "binary.txt" in result.stderr
    assert not re.search(r"^\s*::|##\w*\[", result.stdout + result.stderr, re.MULTILINE)


def test_json_and_wrapped_tables_start_no_command(write, newsense):
    write("##[error]a.txt", WRONG)
    output = newsense("check", "--format", "json").stdout
    assert ("##[" in output, json.loads(output)["path"]) == (False, "##[error]a.txt")
    assert without_commands("a::b\n\n   ::error::c\n") == "a::b\n\n   \\x3a:error::c\n"
