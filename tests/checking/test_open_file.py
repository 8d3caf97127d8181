import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_newsense.checking.open_file import OpenFile
from spacy_newsense.checking.settings import SettingsFinder

pytestmark = pytest.mark.usefixtures("write", "listed_typos")
PARAGRAPHS = [
    "処理を移譲する。",
    "権限を移譲した。",
    "- 移譲の例を示す。",
    "関係者意外は禁止です。",
    "問題のない文です。",
    "```",
    "<!-- newsense-disable -->",
    "<!-- newsense-enable -->",
]


def places(file, *paragraphs):
    file.check("\n\n".join(paragraphs), SettingsFinder())
    return [(each.place.line, each.place.column) for each in file.findings]


def test_only_changed_paragraphs_are_judged_again(listed_typos):
    file = OpenFile(Path("a.md"))
    assert places(file, "問題のない文です。", "関係者意外は禁止です。") == [(3, 4)]
    listed_typos.clear()
    assert places(file, "新しい文です。", "問題のない文です。", "> 関係者意外は禁止です。") == [(5, 6)]
    assert listed_typos == ["新しい文です。"]


def test_an_edit_elsewhere_can_make_a_term_repeated_or_no_longer():
    file = OpenFile(Path("a.md"))
    assert places(file, *PARAGRAPHS[:2]) == [(1, 4), (3, 4)]
    assert places(file, *PARAGRAPHS[:3]) == []
    assert places(file, *PARAGRAPHS[:2]) == [(1, 4), (3, 4)]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.sampled_from(PARAGRAPHS), max_size=6), min_size=2, max_size=4))
def test_any_history_of_edits_ends_as_check_does(newsense, versions):
    file = OpenFile(Path("a.md"))
    last = [places(file, *version) for version in versions][-1]
    result = newsense("check", "-", "--stdin-filename=a.md", "--format=json", stdin="\n\n".join(versions[-1]))
    assert last == [(each["line"], each["column"]) for each in map(json.loads, result.stdout.splitlines())]


@pytest.mark.parametrize("setting", ['allow = ["意外"]', 'exclude = ["*.md"]', 'baseline = "accepted"'])
def test_changed_settings_apply_at_once(write, setting):
    file = OpenFile(Path("a.md"))
    assert places(file, "関係者意外は禁止です。") == [(1, 4)]
    write("accepted", "a.md: 関係者【意外】は禁止です。")
    write("newsense.toml", setting)
    assert places(file, "関係者意外は禁止です。") == []
