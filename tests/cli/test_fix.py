import codecs
import gzip
import io
import os
from importlib import import_module
from pathlib import Path

import docx
import pytest

command = import_module("spacy_newsense.cli.fix")  # As an attribute of the package, this is the function.
pytestmark = pytest.mark.usefixtures("listed_typos")
WRONG = "関係者意外は立ち入り禁止です。"
RIGHT = WRONG.replace("意外", "以外")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def fix(newsense):
    return lambda answers, *arguments: newsense("fix", *arguments, stdin="".join(f"{a}\n" for a in answers))


def test_a_flag_is_shown_in_its_sentence_and_fixed(write, fix):
    file = write("a.md", "前の文。**関係者**意外は\n立ち入り禁止です。次の文。\n")
    result = fix("1", "a.md")
    assert result.stdout.splitlines()[:4] == [
        "a.md:1:12: possible typo: 意外 → 以外, 遺骸 (conversion error) (score 0.900)",
        "  関係者【意外】は立ち入り禁止です。",
        "  1: 以外",
        "  2: 遺骸",
    ]
    assert (result.exit_code, result.stderr) == (0, "Fixed 1, allowed 0, left 0.\n")
    assert file.read_text("utf-8") == "前の文。**関係者**以外は\n立ち入り禁止です。次の文。\n"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n", 2).encode(),
        lambda text: text.replace("\n", "\r").encode("euc_jp"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: codecs.BOM_UTF16_LE + f"𠮷{text}".encode("utf-16-le"),
        lambda text: text.encode("iso2022_jp"),
        lambda text: b"\xfb\xfc\x87\x90" + text.encode("cp932"),  # Python would write 髙≒ with other codes.
        lambda text: text.replace("です", "て\u3099す").replace("設定", "ﾃﾞｰﾀ\f").encode(),
    ],
    ids=["BOM", "mixed line ends", "EUC-JP, CR", "UTF-16BE", "UTF-16LE", "ISO-2022-JP", "Shift_JIS", "NFD"],
)
def test_only_the_chosen_characters_change(write, fix, save):
    file = write("a.txt", save(f"{WRONG}設定をを保存する。無効なっている。\n\n{WRONG}\n\n{WRONG}"))
    assert fix("111s2", "a.txt").exit_code == 1
    last = WRONG.replace("意外", "遺骸")
    assert file.read_bytes() == save(f"{RIGHT}設定を保存する。無効になっている。\n\n{WRONG}\n\n{last}")


def test_markup_inside_a_word_stays(write, fix):
    file = write("a.html", "<p>関係者<b>意</b>外は&amp;禁止</p>")
    fix("1", "a.html")
    assert file.read_text("utf-8") == "<p>関係者<b>以</b>外は&amp;禁止</p>"


@pytest.mark.parametrize("answers", [["1", "q", "1"], ["1"], ["9", "y", "0", " １ ", "", "Ｑ"]])
def test_quitting_keeps_what_was_accepted_and_nothing_else_changes(write, fix, answers):
    first, second = write("a.md", WRONG * 3), write("b.md", WRONG)
    assert fix(answers).exit_code == 1
    assert (first.read_text("utf-8"), second.read_text("utf-8")) == (RIGHT + WRONG * 2, WRONG)
    assert sorted(each.name for each in Path().iterdir()) == ["a.md", "b.md"]


def test_ctrl_c_keeps_what_was_accepted(write, fix, monkeypatch):
    def answer(finding):
        if finding.start > len(WRONG):
            raise KeyboardInterrupt
        return "1"

    monkeypatch.setattr(command, "_answer", answer)
    file = write("a.md", WRONG * 2)
    assert (fix("").exit_code, file.read_text("utf-8")) == (130, RIGHT + WRONG)


def test_an_allowed_word_is_not_asked_about_again(write, fix, newsense):
    write("a.md", f"{WRONG}{WRONG}設定をを保存する。名前をを書く。")
    write("b.md", WRONG)
    result = fix("aas")
    assert result.stdout.count("possible typo") == 3
    assert Path("newsense.toml").read_text("utf-8") == 'allow = ["意外", "設定をを保存"]\n'
    assert newsense("check").stdout.count("possible typo") == 1


def test_the_baseline_and_the_kinds_apply(write, fix, newsense):
    file = write("a.md", WRONG)
    newsense("check", "--baseline", "accepted", "--update-baseline")
    write("a.md", f"{WRONG}設定をを保存する。無効なっている。")
    assert (
        fix("1", "--baseline", "accepted", "--typo-kind", "conversion", "--typo-kind", "dropped").exit_code
        == 0
    )
    assert file.read_text("utf-8") == f"{WRONG}設定をを保存する。無効になっている。"


def test_a_file_that_changed_meanwhile_is_refused(write, fix, monkeypatch):
    file = write("a.md", WRONG * 2)
    monkeypatch.setattr(command, "_answer", lambda finding: write("a.md", f"{WRONG}追記。") and "1")
    result = fix("")
    assert (result.exit_code, file.read_text("utf-8")) == (2, f"{WRONG}追記。")
    assert "a.md: changed by another program" in result.stderr


def test_a_failed_write_leaves_the_file_whole(write, fix, monkeypatch):
    def full(descriptor):
        raise OSError(28, "")

    monkeypatch.setattr(os, "fsync", full)
    file = write("a.md", WRONG)
    result = fix("1")
    assert (result.exit_code, file.read_text("utf-8"), list(Path().iterdir())) == (2, WRONG, [file])
    assert "a.md: No space left" in result.stderr


def word_file():
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph(WRONG)
    document.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.docx.gz", lambda: gzip.compress(word_file()), "only"),
        ("a.txt.gz", lambda: gzip.compress(WRONG.encode()), "only text files"),
        ("a.txt", lambda: "処理を移譲することにしました。".encode("cp932"), "cp932, cannot hold it"),
    ],
)
def test_what_cannot_be_written_is_said(write, fix, name, make, cause):
    saved = make()
    file = write(name, saved)
    result = fix("2", name)
    assert (result.exit_code, file.read_bytes()) == (1, saved)
    assert cause in result.stderr


@posix
def test_permissions_and_links_stay(write, fix):
    file = write("real/a.md", WRONG * 2)
    file.chmod(0o751)
    Path("link.md").symlink_to(file)
    fix("1", "link.md")
    assert (Path("link.md").is_symlink(), file.stat().st_mode & 0o777) == (True, 0o751)
    os.link(file, "hard.md")
    assert "hard links" in fix("1", "hard.md").stderr
    assert file.read_text("utf-8") == Path("hard.md").read_text("utf-8") == RIGHT + WRONG


def test_standard_input_and_missing_files_are_errors(fix):
    assert [fix("1", path).exit_code for path in ("-", "missing.md")] == [2, 2]


def test_a_fix_that_would_break_a_reference_is_refused_with_the_reason(write, fix):
    heading = write("guide/a.md", f"# 関係者意外\n\n{WRONG}\n")
    link = write("other/b.md", "[関係者意外]\n\n[関係者意外]: ../guide/a.md#関係者意外\n")
    before = link.read_bytes()
    result = fix("111", "guide", "other")
    assert "b.md refers to this by its name" in result.stdout
    assert "a reference finds its target by these words" in result.stdout
    assert (heading.read_text("utf-8"), link.read_bytes()) == (f"# 関係者意外\n\n{RIGHT}\n", before)
    assert result.stderr.endswith("Fixed 1, allowed 0, left 2.\n")


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-8-sig"])
def test_answers_typed_in_japanese_are_read_in_the_pipes_encoding(write, newsense, encoding):
    file = write("a.md", f"{WRONG}\n\n設定をを保存する。\n\n処理を移譲する。")
    result = newsense("fix", stdin=b"\xff\x00\n" + "１\r\nｓ\r\nあ\r\n".encode(encoding))
    assert result.stderr.count("Answer with") == 1
    assert result.stderr.endswith("Fixed 1, allowed 1, left 1.\n")
    assert file.read_text("utf-8").startswith(RIGHT)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("「設定をを」と書く。", "設定をを"),
        ("（設定）をを保存する。", "をを保存"),
        ("`name`をを保存する。", "をを保存"),
        ("設定をを、保存する。", "設定をを"),
        ("「をを」と書く。", "「をを」"),  # Without the marks it would hide every doubled を.
    ],
)
def test_an_allowed_phrase_has_no_marks_or_code_unless_it_needs_them(write, fix, newsense, text, phrase):
    write("a.md", f"{text}\n\n名前をを書く。")
    fix("as", "a.md")
    assert Path("newsense.toml").read_text("utf-8") == f'allow = ["{phrase}"]\n'
    assert newsense("check").stdout.count("possible typo") == 1


def test_a_sentence_is_shown_with_the_fixes_so_far(write, fix):
    write("a.md", "名前をを書く。設定をを保存し、無効なった関係者意外は処理を移譲する。")
    assert "  設定を保存し、無効になった関係者意外は処理を【移譲】する。\n" in fix("111ss", "a.md").stdout
