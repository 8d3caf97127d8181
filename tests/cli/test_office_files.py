"""How the commands treat files whose places have parts, and files that are read only on request."""

import json
import re
from pathlib import Path

import openpyxl
import pytest
import yaml

from spacy_newsense.readers import formats

pytestmark = pytest.mark.usefixtures("listed_typos")
WRONG = "関係者意外は立ち入り禁止です。"


@pytest.fixture
def workbook(write):
    def save(cell="B3"):
        workbook = openpyxl.Workbook()
        workbook.active[cell] = WRONG
        workbook.save("a.xlsx")

    save()
    return save


def test_every_output_names_the_part(newsense, workbook):
    def output(*arguments):
        return newsense("check", "a.xlsx", *arguments).stdout

    assert output().startswith("a.xlsx (cell Sheet!B3):1:4: possible typo")
    assert output("--lang", "ja").startswith("a.xlsx (セル Sheet!B3):1:4:")
    assert json.loads(output("--format", "json", "--lang", "ja"))["part"] == "cell Sheet!B3"
    assert "file=a.xlsx::a.xlsx (cell Sheet!B3):1:4: 意外" in output("--format", "github")
    [result] = json.loads(output("--format", "sarif"))["runs"][0]["results"]
    assert result["locations"][0]["logicalLocations"] == [{"name": "cell Sheet!B3"}]
    assert result["message"]["text"].startswith("cell Sheet!B3:1:4: 意外")
    assert "a.xlsx (cell Sheet!B3),1," in newsense("senses", "a.xlsx", "--format", "csv").stdout


@pytest.mark.parametrize("output_format", ["text", "json", "csv", "html"])
def test_discover_names_the_part(newsense, write, output_format):
    workbook = openpyxl.Workbook()
    for subject in "猫犬鳥牛馬羊":
        workbook.active.append([f"{subject}が例外を投げる。"])
    workbook.save("a.xlsx")
    result = newsense("discover", "a.xlsx", "--top", "1", "--min-uses", "3", "--format", output_format)
    assert "Sheet!A" in result.stdout


def test_a_baseline_holds_when_a_cell_moves(newsense, workbook):
    newsense("check", "--baseline", "b", "--update-baseline")
    workbook("D9")
    assert "hid 1 flag" in newsense("check", "--baseline", "b").stderr


def test_fix_says_that_it_cannot_write_and_changes_nothing(newsense, workbook):
    before = Path("a.xlsx").read_bytes()
    result = newsense("fix", "a.xlsx", stdin="1\n")
    assert (result.exit_code, Path("a.xlsx").read_bytes()) == (1, before)
    assert "this format are only read" in result.stdout


def test_without_the_extra_only_a_named_file_fails(newsense, write, workbook, monkeypatch):
    write("b.md", "正しい文です。")
    newsense("check", "--baseline", "b", "--update-baseline")
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    for path, code in [(".", 0), ("a.xlsx", 2)]:
        result = newsense("check", path)
        assert (result.exit_code, 'pip install "spacy-newsense[office]"' in result.stderr) == (code, True)
    newsense("check", "--baseline", "b", "--update-baseline")
    assert "a.xlsx" in Path("b").read_text("utf-8")


@pytest.mark.parametrize("suffix", [".doc", ".xls", ".ppt"])
def test_an_old_format_is_told_how_to_be_converted(newsense, write, suffix):
    write("b.md", "正しい文です。")
    for path, code in [(str(write(f"a{suffix}", b"\0")), 2), (".", 0)]:
        result = newsense("check", path)
        assert (result.exit_code, f"save it as {suffix}x" in result.stderr) == (code, True)


def test_programs_and_data_are_read_in_folders_only_if_included(newsense, write):
    for name in ("src/a.py", "src/old/b.py", "c.yml", "d.csv"):
        write(name, f"# {WRONG}" if name.endswith("py") else WRONG)

    def paths(*command):
        return {
            json.loads(line)["path"] for line in newsense(*command, "--format", "json").stdout.splitlines()
        }

    assert paths("check") == set()
    write("newsense.toml", 'include = ["src/**/*.py", "*.yml"]\nexclude = ["old/"]')
    assert paths("check") == paths("senses", ".") == {str(Path("src/a.py")), "c.yml"}


def test_the_hooks_take_what_a_folder_gives_and_only_one_needs_the_extra(monkeypatch):
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8"))
    suffixes = formats.SUFFIXES - formats.JSON_LINES_SUFFIXES

    def readable():
        return {suffix for suffix in suffixes if not formats.obstacle(f"a{suffix}")}

    plain, office = ({suffix for suffix in suffixes if re.search(hook["files"], suffix)} for hook in hooks)
    assert plain | office == readable()
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    assert plain == readable()
