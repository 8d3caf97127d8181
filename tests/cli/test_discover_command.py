import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_newsense.cli import app
from spacy_newsense.discovery import search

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


def test_unlisted_shows_only_groups_whose_sense_jmdict_lacks():
    def listings(*options):
        lines = run(MANUAL, "--format", "json", *options).stdout.splitlines()
        return {group["in_dictionary"] for line in lines for group in json.loads(line)["groups"]}

    assert (True in listings(), listings("--unlisted")) == (True, {False})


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


@pytest.fixture
def docs(tmp_path):
    folder = tmp_path / "docs"
    folder.mkdir()
    sentences = [f"{who}が例外を投げる。" for who in ("関数", "処理", "接続", "検証", "変換")]
    (folder / "a.md").write_text("\n\n".join(sentences), encoding="utf-8")
    return folder


@pytest.mark.parametrize("suffix", ["txt", "jsonl", "csv", "html"])
def test_an_earlier_output_is_replaced_only_while_it_is_unedited(docs, suffix):
    output = docs / f"found.{suffix}"
    assert run(docs, "-o", output, "--min-uses", 99).exit_code == 0
    assert run(docs, "-o", output).exit_code == 0
    first = output.read_bytes()
    assert run(docs, "-o", output).exit_code == 0
    assert output.read_bytes() == first, "the earlier output was read as part of the corpus"
    for edited in (first.replace("例外".encode(), "異常".encode(), 1), first + b"note\n", first[1:]):
        output.write_bytes(edited)
        result = run(docs / "a.md", "-o", output)
        assert (result.exit_code, output.read_bytes()) == (2, edited)
        assert "--force" in result.stderr
    assert run(docs / "a.md", "-o", output, "--force").exit_code == 0
    assert run(docs / "a.md", "-o", output).exit_code == 0


def test_an_input_is_kept_however_it_is_reached(docs, tmp_path):
    (tmp_path / "link.txt").hardlink_to(docs / "a.md")
    before = (docs / "a.md").read_bytes()
    for arguments in ([docs, "-o", docs / "a.md"], [MANUAL, "--against", docs, "-o", tmp_path / "link.txt"]):
        result = run(*arguments, "--format", "csv")
        assert (result.exit_code, (docs / "a.md").read_bytes()) == (2, before)
        assert "replace an input" in result.stderr


def test_a_sheet_that_is_filled_in_during_the_run_is_kept(docs, tmp_path, monkeypatch):
    sheet, discover = tmp_path / "labels.csv", search.discover

    def slowly(*arguments, **options):
        sheet.write_text("work")
        return discover(*arguments, **options)

    monkeypatch.setattr(search, "discover", slowly)
    result = run(docs, "-o", sheet, "-o", tmp_path / "report.html")
    assert (result.exit_code, sheet.read_text(), (tmp_path / "report.html").exists()) == (2, "work", True)


def test_a_failed_write_or_a_mistyped_path_leaves_the_earlier_file(docs, tmp_path, monkeypatch):
    def fill_the_disk(descriptor):
        raise OSError(28, "No space left on device")

    output = tmp_path / "a.csv"
    run(docs, "-o", output)
    earlier = output.read_bytes()
    assert run(tmp_path / "dcos", "-o", output).exit_code == 2
    monkeypatch.setattr("os.fsync", fill_the_disk)
    result = run(docs, "-o", output, "--top", 1)
    assert result.exit_code == 2
    assert "a.csv: No space left" in result.stderr
    assert (sorted(tmp_path.iterdir()), output.read_bytes()) == ([output, docs], earlier)


def test_excluded_files_are_left_out_and_skipped_ones_named(docs):
    (docs / "newsense.toml").write_text('exclude = ["drafts/"]')
    (docs / "drafts").mkdir()
    (docs / "drafts" / "b.md").write_text("石を投げる。", encoding="utf-8")
    (docs / "c.png").write_text("")
    result = run(docs, "--format", "json")
    assert {record["uses"] for record in map(json.loads, result.stdout.splitlines())} == {5}
    assert ".png (1)" in result.stderr


def test_a_folder_with_nothing_to_read_is_an_error_that_leaves_the_earlier_report(docs, tmp_path):
    output = tmp_path / "a.csv"
    assert run(docs, "-o", output).exit_code == 0
    earlier = output.read_bytes()
    (docs / "a.md").rename(docs / "a.png")
    result = run(docs, "-o", output)
    assert (result.exit_code, output.read_bytes(), ".png (1)" in result.stderr) == (2, earlier, True)


def test_new_words_follow_unless_top_sets_the_number_of_lines():
    def known(*options):
        text = "端末をリシャーディングして試す。".encode()
        result = run("-", "--format", "json", "--min-uses", 1, *options, input=text)
        return [json.loads(line)["known"] for line in result.stdout.splitlines()]

    assert known() == known("--top", 0) == [True, True, True, False]
    assert known("--top", 1) == [True]
    assert known("--top", 1, "--new-words", 1) == [True, False]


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
