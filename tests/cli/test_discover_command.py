import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_newsense.cli import app

MANUAL = Path(__file__).parents[2] / "examples" / "manual.md"


def run(*arguments, **options):
    return CliRunner().invoke(app, ["discover", *map(str, arguments)], **options)


def test_the_table_is_the_default():
    result = run(MANUAL)
    assert result.exit_code == 0
    assert "【投げ" in result.stdout
    assert "Listed" in result.stderr


def test_json_lines_are_all_that_standard_output_holds():
    result = run("-", "--stdin-filename", "a.md", "--format", "json", "--top", 4, input=MANUAL.read_bytes())
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert len(records) == 4
    assert all(record.keys() >= {"word", "score", "uses", "groups"} for record in records)
    assert records[0]["groups"][0]["examples"][0]["path"] == "a.md"


def test_one_run_writes_several_files_by_their_suffixes(tmp_path):
    assert run(MANUAL, "-o", tmp_path / "a.html", "-o", tmp_path / "a.CSV").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.CSV", "a.html"]
    assert (tmp_path / "a.html").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    assert (tmp_path / "a.CSV").read_bytes() == run(MANUAL, "--format", "csv").stdout_bytes


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.xlsx", "give --format"), ("no/a.csv", "folder that exists"), ("in.txt", "replace an input")],
)
def test_a_bad_output_is_refused(tmp_path, name, message):
    (tmp_path / "in.txt").write_text("本を読む。", encoding="utf-8")
    result = run(tmp_path / "in.txt", "-o", tmp_path / name)
    assert result.exit_code == 2
    assert message in result.stderr
    assert (tmp_path / "in.txt").read_text(encoding="utf-8") == "本を読む。"


def test_a_failed_write_leaves_the_earlier_file(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    result = run(MANUAL, "-o", tmp_path / "a.csv")
    assert result.exit_code == 2
    assert "a.csv: No space left" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_other_files_are_read_when_one_is_unreadable(tmp_path):
    result = run(tmp_path / "missing.txt", MANUAL)
    assert result.exit_code == 2
    assert "missing.txt" in result.stderr
    assert "投げる" in result.stdout


@pytest.mark.parametrize(
    ("text", "reason"), [("本を読む。", "no word has 5 uses"), ("Hello.", "no Japanese")]
)
def test_an_empty_result_says_why(text, reason):
    result = run("-", input=text.encode())
    assert (result.exit_code, result.stdout) == (0, "")
    assert reason in result.stderr


def test_progress_goes_to_standard_error(monkeypatch):
    monkeypatch.setattr(sys.modules["spacy_newsense.cli.discover"], "_SECONDS_BETWEEN_LOG_LINES", 0)
    result = run(MANUAL, "--top", 2)
    assert "Described 2 of 2 words" in result.stderr
    assert "Described" not in result.stdout
