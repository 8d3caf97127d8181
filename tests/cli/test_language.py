import json
import os
import re
import sys
from types import SimpleNamespace

import pytest
import typer.core
from rich.cells import cell_len

from spacy_newsense.cli import app

WRONG = "関係者意外は立ち入り禁止です。"
COMMANDS = [each.callback.__name__ for each in app.registered_commands]


@pytest.mark.parametrize(
    ("environment", "arguments", "is_japanese"),
    [
        ({}, ["check", "x"], False),
        ({"LANG": "ja_JP.UTF-8"}, ["check", "x"], True),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, ["check", "x"], False),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "de:ja:en"}, ["check", "x"], True),
        ({"LANG": "ja_JP.UTF-8"}, ["check", "x", "--lang", "en"], False),
        ({}, ["--lang", "ja", "check", "x"], True),
        ({}, ["check", "--lang=ja", "x"], True),
        ({}, ["check", "--", "--lang=ja"], False),
    ],
)
def test_the_option_or_else_the_locale_chooses(newsense, monkeypatch, environment, arguments, is_japanese):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    result = newsense(*arguments)
    assert result.exit_code == 2
    assert result.stderr.startswith("エラー: x: ファイルや" if is_japanese else "error: ")


def test_findings_are_translated_but_what_programs_read_is_not(newsense, listed_typos):
    def both(output):
        return [
            newsense("check", "-", "--format", output, "--lang", each, stdin=WRONG) for each in ("en", "ja")
        ]

    english, japanese = both("text")
    assert english.exit_code == japanese.exit_code == 1
    assert japanese.stdout.startswith("-:1:4: 誤字の可能性: 意外 → 以外, 遺骸（誤変換）")
    assert japanese.stderr == "1個のファイルを調べ、誤字の可能性が1件見つかりました。\n"
    english, japanese = both("json")
    assert english.stdout == japanese.stdout != ""
    for result in both("sarif"):
        assert json.loads(result.stdout)["runs"][0]["results"][0]["ruleId"] == "typo/conversion"


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_is_japanese_and_fits_the_terminal(newsense, command):
    result = newsense(*command, "--help", "--lang", "ja")
    assert result.exit_code == 0
    assert result.stdout.startswith("使い方: newsense")
    assert "--lang ja|en" in result.stdout
    assert not re.search(r"\b(the|of|and|default|required) [a-z]", result.stdout)
    assert max(map(cell_len, result.stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "コマンドを指定"),
        ("chek", "'chek' というコマンドはありません。'check' の誤り"),
        ("zzz", "'zzz' というコマンドはありません。"),
        ("senses", "引数 'PATH' を指定"),
        ("info a b", "余分な引数"),
        ("check --alow", "--alow というオプションはありません（候補: --allow"),
        ("check -z", "-z というオプションはありません"),
        ("check --model", "'--model' には値が必要"),
        ("check --force-exclude=1", "値は指定できません"),
        ("check --format x", "'--format' の値が正しくありません: 'x' は使えません"),
        ("check --typo-kind x", "'x' は使えません"),
        ("check --workers 0", "1以上に"),
        ("check --workers 999", "256以下に"),
        ("check --workers x", "整数を"),
        ("check --typo-threshold x", "数を指定"),
    ],
)
def test_usage_errors_are_japanese(newsense, arguments, message):
    result = newsense("--lang", "ja", *arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_an_unknown_language_is_refused(newsense):
    result = newsense("check", "--lang", "fr")
    assert (result.exit_code, "'--lang'" in result.stderr) == (2, True)


def test_no_arguments_give_the_help(newsense):
    result = newsense()
    assert (result.exit_code, result.stdout) == (2, newsense("--help").stdout)


@pytest.mark.parametrize("language", [[], ["--lang", "ja"]])
def test_wildcards_are_expanded_on_windows(write, listed_typos, monkeypatch, capsys, language):
    write("docs/a.md", WRONG)
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["newsense", "check", "docs/*.md", *language])
    with pytest.raises(SystemExit, match="1"):
        typer.main.get_command(app).main(prog_name="newsense")
    output = capsys.readouterr().out
    assert "a.md:1:4:" in output
    assert ("誤変換" in output) == bool(language)


def test_a_wrong_choice_is_told_in_plain_english(newsense):
    assert "'--typo-kind': 'x' is not one of 'conversion'," in newsense("check", "--typo-kind", "x").stderr
