"""The rules in the component, `check`, `fix`, baselines and an editor's open file."""

import json
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_newsense.checking import jobs
from spacy_newsense.checking.open_file import OpenFile
from spacy_newsense.checking.settings import SettingsFinder
from spacy_newsense.cli import app

INCONSISTENT = ("--typo-kind", "inconsistent")


def run(*arguments, answers=None):
    return CliRunner().invoke(app, arguments, input=answers)


def found(*arguments):
    return [json.loads(line) for line in run("check", "--format", "json", *arguments).stdout.splitlines()]


@pytest.fixture
def printers(write):
    write("a.md", "プリンターを買った。\n\nプリンターは二階にある。\n")
    write("b.md", "プリンタの紙を替える。\n")


def test_the_component_reports_style_only_on_request_and_counts_each_doc():
    texts = ["プリンターとプリンタを少しづつ運ぶ。", "プリンタなら見れる。"]

    def flagged(**config):
        nlp = spacy.blank("ja")
        nlp.add_pipe("newsense", config=config)
        return [[(span.text, span._.typo_kind) for span in doc.spans["typos"]] for doc in nlp.pipe(texts)]

    assert flagged() == [[("少しづつ", "spelling")], []]
    assert flagged(typo_kinds=["usage", "inconsistent"]) == [
        [("プリンタ", "inconsistent")],
        [("見れる", "usage")],
    ]
    assert flagged(allow=["少しづつ"]) == [[], []]


def test_check_counts_over_all_files_with_any_number_of_workers(printers, monkeypatch):
    assert found() == found("b.md", *INCONSISTENT) == []
    (flag,) = found(*INCONSISTENT)
    assert flag["variants"] == {
        "written": "プリンタ",
        "written_count": 1,
        "usual": "プリンター",
        "usual_count": 2,
    }
    assert "(inconsistent spelling: 1 of プリンタ and 2 of プリンター)" in run("check", *INCONSISTENT).stdout
    assert found(*INCONSISTENT, "--allow", "プリンタ") == []
    monkeypatch.setattr(jobs, "_PARALLEL_CHARACTERS", 0)
    monkeypatch.setattr(jobs, "_BATCH_CHARACTERS", 1)
    assert found(*INCONSISTENT, "--workers", "2") == [flag]


def test_fix_counts_as_check_does(printers):
    assert run("fix", *INCONSISTENT, answers="1\n").exit_code == 0
    assert Path("b.md").read_text("utf-8") == "プリンターの紙を替える。\n"


def test_a_baseline_keeps_a_line_that_rests_on_other_files(printers):
    options = ("--baseline", "accepted", *INCONSISTENT)
    for paths in ([], ["b.md"]):
        run("check", *paths, *options, "--update-baseline")
        assert Path("accepted").read_text("utf-8") == "b.md: 【プリンタ】の紙を替える。 (typo/inconsistent)\n"
    assert found(*options) == []


def test_fix_mends_and_allows_default_kinds(write):
    write("a.md", "明日は休みです。。\n\n新しいグッツを買う。\n")
    assert run("fix", answers="1\na\n").exit_code == 0
    assert Path("a.md").read_text("utf-8") == "明日は休みです。\n\n新しいグッツを買う。\n"
    assert found() == []


def test_an_edit_elsewhere_changes_an_open_files_flags(write):
    file, finder = OpenFile(write("a.md", "")), SettingsFinder(typo_kinds=["punctuation", "inconsistent"])

    def flagged(text):
        file.check(text, finder)
        return [each.place.text for each in file.findings]

    first = "父は言った。「プリンタを買おう。\n\n"
    assert flagged(first) == ["「プリンタを買おう"]
    assert flagged(first + "プリンターは安いし、プリンターは便利だ。」") == ["プリンタ"]
    assert flagged(first + "きっと便利だ。」") == []
