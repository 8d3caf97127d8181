import bz2
import gzip
import io
import lzma
import unicodedata

import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.readers import opening, read_passages

LINE = "関係者以外は立ち入り禁止です。"


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 100, b"abc\0def", bytes(range(256)), b"\x81\x02\xff\xfd"],
)
def test_a_binary_file_is_named_as_such(texts, content):
    with pytest.raises(InputError, match=r"a\.txt: a binary file"):
        texts("a.txt", content)


@pytest.mark.parametrize("encoding", ["utf_8", "cp932", "euc_jp", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("sample", [100, 101, 102])
def test_the_encoding_is_told_from_the_start_of_a_large_file(texts, monkeypatch, encoding, sample):
    monkeypatch.setattr(opening, "_SAMPLE_BYTES", sample)
    mark = "\ufeff" if "16" in encoding else ""
    assert texts("a.txt", (mark + f"{LINE}\n" * 20).encode(encoding)) == [LINE] * 20


def test_an_encoding_that_changes_later_is_an_error(texts, monkeypatch):
    monkeypatch.setattr(opening, "_SAMPLE_BYTES", 100)
    with pytest.raises(InputError, match="begins as utf_8 text"):
        texts("a.txt", f"{LINE}\n".encode() * 20 + LINE.encode("cp932"))


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_damaged_archives(texts, suffix, module):
    whole = module.compress(LINE.encode() * 100)
    for damaged in (whole[:-10], b"no archive at all", whole[:20] + bytes(10) + whole[30:]):
        with pytest.raises(InputError, match="damaged archive"):
            texts(f"a.txt.{suffix}", damaged)


def test_an_archive_that_expands_too_far_gives_no_text(write, monkeypatch):
    monkeypatch.setattr(opening, "_EXPANSION_FLOOR", 1000)
    with pytest.raises(InputError, match="expands past the limit"):
        next(read_passages(write("a.txt.bz2", bz2.compress(f"{LINE}\n".encode() * 3000))))


def test_a_file_past_its_limit_is_refused(write):
    path = write("a.md")
    with path.open("wb") as file:
        file.truncate(opening.LARGEST_DOCUMENT + 1)
    with pytest.raises(InputError, match="larger than the limit of 50 MB"):
        next(read_passages(path))


@pytest.mark.parametrize("sample", [10, 10_000])
def test_a_line_past_the_limit_is_refused(texts, monkeypatch, sample):
    monkeypatch.setattr(opening, "LONGEST_LINE", 100)
    monkeypatch.setattr(opening, "_SAMPLE_BYTES", sample)
    with pytest.raises(InputError, match="longer than the limit of 100 characters"):
        texts("a.txt", LINE * 100)


@pytest.mark.parametrize("encoding", ["utf_8", "cp932", "euc_jp"])
@pytest.mark.parametrize(
    "text", ["ｻｰﾊﾞｰのｴﾗｰﾛｸﾞ", "以外は", "の場合", "また、この", "С言語", "<meta charset=utf-8>値の型"]
)
def test_short_text_that_several_encodings_accept(texts, encoding, text):
    assert texts("a.txt", text.encode(encoding)) == [unicodedata.normalize("NFKC", text)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LINE, "iso2022_jp"),
        ("Plain English. " * 300 + LINE, "iso2022_jp"),
        ("ｻｰﾊﾞｰを止める。", "iso2022_jp_ext"),
        ("手順①を終えてから、②に進む。", "euc_jis_2004"),
        ("手順①を終えてから、②に進む。", "cp932"),
        ("\x1b[31m失敗しました。\x1b[0m", "utf_8"),
    ],
    ids=lambda value: value[-14:],
)
def test_rarer_encodings(texts, text, encoding):
    assert texts("a.txt", text.encode(encoding)) == [text.replace("ｻｰﾊﾞｰ", "サーバー")]
    assert text.encode(opening.encoding_of(io.BytesIO(text.encode(encoding)))) == text.encode(encoding)


def test_damaged_iso_2022_is_not_taken_for_ascii(texts):
    with pytest.raises(InputError, match="not text in"):
        texts("a.txt", b"\x1b$B\x7e\x7e\x1b(B")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Größe ändern, Menü", "latin_1"),
        ('\\"ä\\" ändern', "latin_1"),  # Valid Shift_JIS, in which the quote has lost its backslash.
        ("«\xa0déjà validé\xa0» – l’été", "cp1252"),
        ("Źródło żądań", "iso8859_2"),
        ("Открыть файл", "cp1251"),
    ],
)
def test_another_language_in_its_own_encoding_has_no_passages(texts, text, encoding):
    assert texts("a.po", f'msgid "a"\nmsgstr "{text}"\n'.encode(encoding)) == []


@pytest.mark.parametrize("encoding", ["utf_8", "cp932", "euc_jp"])
def test_japanese_with_a_damaged_byte_is_not_taken_for_another_language(texts, encoding):
    with pytest.raises(InputError, match="not text in"):
        texts("a.txt", b"caf\xe9 \x81 \n" + LINE.encode(encoding))
