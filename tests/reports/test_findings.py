"""The reports of `check`."""

import io
import json

import pytest

from spacy_newsense.readers import read_text
from spacy_newsense.reports import github, json_lines, sarif, terminal
from spacy_newsense.reports.records import Finding
from spacy_newsense.reports.rules import TYPO_RULES
from spacy_newsense.typos.kinds import TypoKind

PLAIN = terminal.style_for(io.StringIO())


def finding(path="a.md", before="関係者", after="は", kind=TypoKind.CONVERSION, suggestions=("以外",)):
    [passage] = read_text("\n" * 11 + "意外", "a.txt")
    passage = passage._replace(path=path, source=f"{before}意外{after}", origin=passage.origin - len(before))
    return Finding(passage, 0, 2, kind, list(suggestions), 0.9, "意外")


def test_terminal():
    assert terminal.finding_block(finding(), PLAIN).splitlines() == [
        "a.md:12:4: possible typo: 意外 → 以外 (conversion error) (score 0.900)",
        "  12 | 関係者意外は",
        "     |       ^^^^",
    ]


@pytest.mark.parametrize(
    ("before", "width"),
    [("abc", 3), ("ﾃﾞｰﾀ", 4), ("か\u3099", 2), ("😀", 2), ("\t", 1), ("\x1b", 4), ("あ" * 500, 43)],
    ids=lambda value: ascii(value)[:20],
)
def test_the_underline_follows_display_width(before, width):
    assert (
        terminal.finding_block(finding(before=before), PLAIN).splitlines()[2] == f"     | {' ' * width}^^^^"
    )


@pytest.mark.parametrize(
    "render",
    [
        lambda each: terminal.finding_block(each, PLAIN).replace("\n  ", "").strip(),
        lambda each: terminal.sentence_block(each, (each.place.path,) * 3, PLAIN).replace("\n  ", ""),
        json_lines.finding_line,
        github.command,
        lambda each: sarif.log([each], [each.place.path], [each.place.path]),
    ],
)
def test_control_characters_never_pass_raw(render):
    hostile = "\x1b[2J\x07\x9b\r\n::error::\u202e\u2028\udc80"
    assert render(finding(hostile, hostile, hostile, suggestions=[hostile])).isprintable()


def test_json_keeps_an_odd_name_exact():
    assert json.loads(json_lines.finding_line(finding("a\n\x9b.md"))) == {
        "path": "a\n\x9b.md",
        "line": 12,
        "column": 4,
        "text": "意外",
        "suggestions": ["以外"],
        "score": 0.9,
        "kind": "conversion",
    }


def test_github():
    assert github.command(finding("a,b:%.md")) == (
        "::warning title=newsense (typo/conversion),file=a%2Cb%3A%25.md,line=12,col=4,endLine=12,endColumn=6"
        "::a,b:%25.md:12:4: 意外 → 以外 (conversion error)"
    )
    assert github.command(finding(kind=None)).startswith("::notice ")


@pytest.mark.parametrize("kind", TypoKind)
def test_every_report_names_the_kind(kind):
    each = finding(kind=kind)
    [result] = json.loads(sarif.log([each], [], []))["runs"][0]["results"]
    assert result["ruleId"] == TYPO_RULES[kind].id == f"typo/{kind}"
    assert f"title=newsense (typo/{kind})" in github.command(each)
    assert f"({kind} " in terminal.finding_block(each, PLAIN)


def test_a_suggestion_to_delete_is_visible():
    assert finding(kind=TypoKind.EXTRA, suggestions=[""]).message == "意外 → (nothing) (extra character)"


def test_sarif():
    log = json.loads(sarif.log([finding("文 a.md"), finding(kind=None)], ["b.md: a binary file"], []))
    [run] = log["runs"]
    assert log["version"] == "2.1.0"
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [
        ("typo/conversion", "warning"),
        ("new-sense", "note"),
    ]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [
        *(f"typo/{kind}" for kind in TypoKind),
        "new-sense",
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%E6%96%87%20a.md"},
        "region": {"startLine": 12, "startColumn": 4, "endLine": 12, "endColumn": 6},
    }
    assert run["invocations"][0]["executionSuccessful"] is False
