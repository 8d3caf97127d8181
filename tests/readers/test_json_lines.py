import bz2
import gzip
import json
import lzma

import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.readers import read_passages


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)],
)
@pytest.mark.parametrize("escaped", [False, True])
def test_a_newline_separates_paragraphs(texts, suffix, compress, escaped):
    line = json.dumps({"id": 1, "text": '見出し\r\n\n"本文"😀は\\n続く'}, ensure_ascii=escaped)
    assert texts(f"a.jsonl{suffix}", compress(f"\n{line}\n".encode())) == ["見出し", '"本文"😀は\\n続く']


def test_columns_count_the_line_as_saved(places):
    assert places("a.jsonl", '{"text": ""}\n{"a": {"text": "意外だ"}, "text": "\\"\\u3042\\n意外"}') == [
        (2, 43)
    ]


def test_escapes_are_shown_as_text(write):
    [passage] = read_passages(write("a.jsonl", json.dumps({"text": "関係者意外は"})))
    assert passage.locate(3, 5)[1:6] == (1, 29, 1, 41, "意外")
    assert passage.excerpt(3, 5) == ("関係者", "意外", "は")


def test_half_a_surrogate_pair_is_replaced(texts):
    assert texts("a.jsonl", '{"text": "あ\\ud83dい"}') == ["あ?い"]


@pytest.mark.parametrize(
    "bad", ['{"text": "あ', "[1]", '{"body": "あ"}', '{"text": null}', "[" * 100_000, "1" * 5000], ids=len
)
def test_bad_lines_are_named_after_the_rest_is_read(write, bad):
    read = []
    with pytest.raises(InputError, match=r"a\.jsonl: line 2: .*\(2 bad lines in all\)"):
        read.extend(read_passages(write("a.jsonl", f'{{"text": "前"}}\n{bad}\n{bad}\n{{"text": "後"}}\n')))
    assert [passage.text for passage in read] == ["前", "後"]
