import json

from typer.testing import CliRunner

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
        == "path line column text sense gloss confidence new_sense_score entry is_expression"
    )


def test_explain():
    shown = senses("-", "--explain", "--target", "時間").stdout
    assert shown.startswith("-:1:6:")
    assert all(part in shown for part in ("supervised LOF", "generative", "context: ", "時間(じかん)#1"))
    record = json.loads(senses("-", "--explain", "--format", "json").stdout.splitlines()[0])
    assert {"lof", "generative", "senses", "context"} <= set(record["explanation"])


def test_an_unreadable_file_gives_2_after_the_rest():
    result = senses("missing.txt", "-")
    assert result.exit_code == 2
    assert "空港" in result.stdout
