import pickle
import textwrap
import unicodedata

import pytest

from spacy_newsense.readers import read_batches, read_passages

SENTENCE = "データの保守は、関係者意外には任せられません。"
LONG = "この手引きでは、サーバーの設定を変える方法と、障害が起きたときに元の状態へ戻す方法を順に説明します。"


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp932", "euc_jp", "utf_16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_read_alike(texts, places, encoding, newline):
    content = f"題名{newline}{newline}{SENTENCE}{newline}".encode(encoding)
    assert texts("a.txt", content) == ["題名", SENTENCE]
    assert places("a.txt", content) == [(3, 12)]


@pytest.mark.parametrize("saved", ["ﾃﾞｰﾀ", unicodedata.normalize("NFD", "データ"), "デー\u200bタ"])
def test_other_spellings_are_normalised_and_keep_their_columns(write, saved):
    [passage] = read_passages(write("a.txt", SENTENCE.replace("データ", saved)))
    assert passage.text == SENTENCE
    assert passage.locate(11, 13)[1:6] == (1, 13, 1, 15, "意外")
    assert passage.locate(0, 3).text == saved.replace("\u200b", "")


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_half_width_kana_in_legacy_encodings(texts, encoding):
    assert texts("a.txt", SENTENCE.replace("データ", "ﾃﾞｰﾀ").encode(encoding)) == [SENTENCE]


@pytest.mark.parametrize("width", [1, 2, 3, 5, 7, 12, 20, 40])
def test_wrapped_lines_are_joined_even_inside_a_word(texts, width):
    assert texts("a.txt", "\n".join(textwrap.wrap(LONG, width))) == [LONG]


def test_a_word_across_two_lines(write):
    [passage] = read_passages(write("a.txt", "  関係者意\n  外は入れません。"))
    assert passage.locate(3, 5)[1:6] == (1, 6, 2, 4, "意外")
    assert passage.excerpt(3, 5) == ("  関係者", "意", "")


def test_latin_words_keep_a_space_at_the_joint(texts):
    assert texts("a.txt", "編集には Visual\nStudio を使います。") == ["編集には Visual Studio を使います。"]


@pytest.mark.parametrize(
    "lines",
    [
        ["会議", "資料", "議事録", "予算"],
        ["持ち物", "筆記用具", "雨具", "忘れずに持ってきてください。"],
        ["・会場の予約", "・資料の印刷", "・出欠の確認、集計。"],
        ["1. 会場の予約", "2. 資料の印刷。"],
        ["■注意事項", "館内は禁煙です。"],
        ["はじめに", LONG],
        ["資料を送りました", "確認をお願いします。"],
        ["今日は朝からずっと雨で洗濯物がまったく乾かない", "駅前に新しいパン屋ができたらしい", "眠い"],
    ],
)
def test_headings_and_items_stay_apart(texts, lines):
    assert texts("a.txt", "\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("詳細はhttps://example.com/a?b=1を参照。", "詳細はXを参照。"),
        ("詳細はhttps://example.com/を参照。", "詳細はXを参照。"),
        ("詳細は https://example.com/wiki/関係者意外 を参照。", "詳細は X を参照。"),
        ("変数`意外`を使う。", "変数Xを使う。"),
    ],
)
def test_addresses_and_code_become_a_placeholder(texts, saved, clean):
    assert texts("a.txt", saved) == [clean]


@pytest.mark.parametrize("saved", ["氏名\t所属\n山田\t総務。", "| 氏名 | 所属 |\n| 山田 | 総務。 |"])
def test_cells_stay_apart(texts, saved):
    assert texts("a.txt", saved) == ["氏名", "所属", "山田", "総務。"]


def test_a_very_long_line_is_cut_between_sentences(texts, places):
    assert all(text.endswith("。") and len(text) < 6000 for text in texts("a.txt", SENTENCE * 1000))
    assert places("a.txt", SENTENCE * 1000) == [(1, 12 + len(SENTENCE) * n) for n in range(1000)]


@pytest.mark.parametrize("content", ["", "\ufeff", "\n\n", "Only English."])
def test_a_file_without_japanese_has_no_passages(texts, content):
    assert texts("a.txt", content) == []


def test_batches_go_on_past_an_unreadable_file(write, tmp_path):
    files = [
        write("a.txt", f"{SENTENCE}\n" * 3),
        tmp_path / "missing.txt",
        write("b.txt", f"{SENTENCE}\n" * 2),
    ]
    errors = []
    batches = list(read_batches(files, 2 * len(SENTENCE), errors.append))
    assert [len(batch) for batch in batches] == [2, 2, 1]
    assert [str(error) for error in errors] == [f"{files[1]}: No such file or directory"]
    assert pickle.loads(pickle.dumps(batches)) == batches
