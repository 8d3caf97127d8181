import codecs
import csv
import json
import re

from typer.testing import CliRunner

from spacy_newsense import lookup
from spacy_newsense.cli import app

TEXT = "空港まで二時間かかる。\n本を読む時間がない。\n"


def senses(*arguments):
    return CliRunner().invoke(app, ["senses", *arguments], input=TEXT, catch_exceptions=False)


def test_json():
    result = senses("-", "--format", "json", "--target", "時間")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["line"], each["column"], each["sense"]) for each in records] == [
        (1, 6, "時間(じかん)#2"),
        (2, 5, "時間(じかん)#1"),
    ]
    assert (
        " ".join(records[0])
        == "path line column text sense gloss confidence new_sense_score entry is_expression "
        "headword reading tags kind is_entry"
    )


def test_explain():
    shown = senses("-", "--explain", "--target", "時間").stdout
    assert shown.startswith("-:1:6:")
    assert all(part in shown for part in ("supervised LOF", "generative", "context: ", "時間(じかん)#1"))
    record = json.loads(senses("-", "--explain", "--format", "json").stdout.splitlines()[0])
    assert {"lof", "generative", "senses", "context"} <= set(record["explanation"])


def test_each_copy_of_a_paragraph_has_its_own_place(newsense):
    result = newsense("senses", "-", "--format", "json", "--target", "時間", stdin=f"{TEXT}\n　{TEXT}")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["line"], each["column"]) for each in records] == [(1, 6), (2, 5), (4, 7), (5, 5)]
    assert [each["sense"][-2:] for each in records] == ["#2", "#1", "#2", "#1"]


def test_an_unreadable_file_gives_2_after_the_rest():
    result = senses("missing.txt", "-")
    assert result.exit_code == 2
    assert "空港" in result.stdout


def test_an_expression_comes_before_its_words(newsense):
    result = newsense("senses", "-", "--format", "json", stdin="息子の嘘に腹が立った。\n")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["text"], each["is_expression"]) for each in records if each["column"] >= 6] == [
        ("腹が立っ", True),
        ("腹", False),
        ("が", False),
        ("立っ", False),
        ("た", False),
    ]
    assert [each["entry"] for each in records] == [lookup(each["sense"])[0]["entry"] for each in records]
    shown = newsense("senses", "-", stdin="息子の嘘に腹が立った。\n").stdout
    assert re.search(r"-:1:6: +腹が立っ +腹が立つ\(はらがたつ\)#1 +\d\.\d\d +expression", shown)


def test_csv_holds_what_json_does(newsense, write):
    write("a,b.txt", TEXT + "息子の嘘に腹が立った。\n")
    sheet = newsense("senses", "a,b.txt", "--format", "csv").stdout_bytes
    lines = newsense("senses", "a,b.txt", "--format", "json").stdout.splitlines()
    assert sheet.startswith(codecs.BOM_UTF8)
    assert sheet.count(b"\r\n") == len(lines) + 1

    def cell(value):
        if isinstance(value, list):
            return " ".join(value)
        return value if isinstance(value, str) else "" if value is None else json.dumps(value)

    assert list(csv.DictReader(sheet.decode("utf-8-sig").splitlines())) == [
        {key: cell(value) for key, value in json.loads(line).items()} for line in lines
    ]


def test_csv_starts_no_formula(newsense, write):
    write("=1+1.txt", TEXT)
    sheet = newsense("senses", "=1+1.txt", "--format", "csv").stdout_bytes.decode("utf-8-sig")
    assert {row["path"] for row in csv.DictReader(sheet.splitlines())} == {"'=1+1.txt"}


def test_csv_refuses_explanations(newsense):
    result = newsense("senses", "-", "--format", "csv", "--explain", stdin=TEXT)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--format json" in result.stderr


def test_words_explained_together_get_what_each_gets_alone(newsense, nlp, monkeypatch):
    monkeypatch.setattr("spacy_newsense.annotations.annotator._EXPLAINED_AT_ONCE", 8)
    text = "引数が不正なときは例外を投げる。山田さんは駅まで二時間かけて歩いた。"
    result = newsense("senses", "-", "--explain", "--format", "json", stdin=text)
    records = [each for each in map(json.loads, result.stdout.splitlines()) if each.get("explanation")]
    doc, component = nlp(text), nlp.get_pipe("newsense")
    tokens = {token.idx + 1: token for token in doc}
    words = [each for each in records if tokens[each["column"]].text == each["text"]]
    assert len(words) > 5
    assert [each["explanation"] for each in words] == [
        component.explain(tokens[each["column"]]) for each in words
    ]


def test_a_typo_is_not_marked_as_a_new_sense(newsense):
    text = "雨が降る。\n\n管理者意外は停止できません。\n"
    lines = newsense("senses", "-", "--new-sense-threshold", "0", stdin=text).stdout.splitlines()
    is_marked = {line.split()[1]: bool(re.search(r"new \S+\*", line)) for line in lines}
    assert (is_marked["雨"], is_marked["意外"], is_marked["停止"]) == (True, False, True)


def test_a_target_without_uses_is_named():
    result = senses("-", "--target", "空港,時間")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "warning: found no use of '空港,時間'\n"
    assert senses("-", "--target", "時間").stderr == ""
