import json

import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.readers.labels import read_labels

LABEL = ("データが例外を投げる。", 7, 10, "throw")
HEADER = "left,word,right,sense\n"


@pytest.fixture
def labels(write):
    return lambda content: [label[:4] for label in read_labels(write("labels.csv", content))]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp932", "utf_16"])
@pytest.mark.parametrize(
    "sheet",
    [
        HEADER + "データが例外を,投げる,。,throw",
        "left\tword\tright\tsense\nデータが例外を\t投げる\t。\tthrow\n",
        "sep=;\nleft;word;right;sense\nデータが例外を;投げる;。;throw\n",
        "語義の一覧,,,,\r\n,,,,\r\nSense,RIGHT, Word ,ｌｅｆｔ,備考\r\n"
        "\r\n throw ,。,投げる ,データが例外を,a\r\n,,,,\r\n",
        HEADER + 'ボールを,投げる,。,\nボールを,投げる\n"ﾃﾞｰﾀが例外を","投げる","。","throw",,\n' + HEADER,
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(labels, sheet, encoding):
    assert labels(sheet.encode(encoding)) == [LABEL]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(write):
    path = write("labels.csv", f'題\n\n{HEADER}"二\n行",語,,a\n,語,,b\n')
    assert [label.origin for label in read_labels(path)] == [f"{path} row 4", f"{path} row 5"]


def test_the_formula_guard_is_undone(labels):
    assert labels(HEADER + "'=1を,足す,''a,'-x\n'あ',語,,s") == [
        ("=1を足す'a", 3, 5, "-x"),
        ("'あ'語", 3, 4, "s"),
    ]


@pytest.mark.parametrize("key", ["label", "sense"])
def test_json_lines(labels, key):
    spans = [{"start": 8, "end": 11.0, key: "throw"}, {"start": 0, "end": 4, key: ""}]
    assert labels(f'\n{json.dumps({"text": "ﾃﾞｰﾀが例外を投げる。", "spans": spans})}\n{{"text": "あ"}}') == [
        LABEL
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "missing: left, word, right, sense"),
        ("left,word,right,label\n", r"missing: sense\)"),
        ("left,word,right,sense,Sense\n", "row 1: two columns are named 'sense'"),
        (HEADER + "\n例外を, ,。,throw", "row 3: the sense 'throw' has no word"),
        (HEADER + "1,000円を,投げる,。,throw", "row 2: 5 cells under 4 headings"),
        (HEADER + 'あ,い,う,a\n"例外を,投げる,。,throw\nあ,い,う,a', "row 3: a stray double quote"),
        ('{"text": "あ"}\n{"text"', "line 2: not one JSON object"),
        ('{"text": "あ", "spans": [[0, 1]]}', 'line 1: "spans" must be a list of objects'),
        ('{"text": "あ", "spans": [{"start": 0, "end": 1}]}', 'line 1: a span has no "label"'),
        ('{"text": "あ", "spans": [{"start": 0, "end": 2, "label": "a"}]}', "line 1: start 0 and end 2"),
        (b"PK\x03\x04...", "save the sheet as CSV"),
        (b"x\x9cbroken", "not a DocBin"),
    ],
)
def test_bad_labels_are_named(labels, content, message):
    with pytest.raises(InputError, match=rf"labels\.csv: .*{message}"):
        labels(content)


def test_docbin(labels):
    from spacy.tokens import Doc, DocBin, Span
    from spacy.vocab import Vocab

    words = ["データ", "が", "例外", "を", "投げる", "。"]
    by_token, by_span = (Doc(Vocab(), words, [False] * 6) for _ in range(2))
    by_token.user_data["._.", "sense", 7, None] = "throw"
    by_span.spans["sc"] = [Span(by_span, 4, 5, "throw")]
    by_span.spans["typos"] = [Span(by_span, 2, 3, "TYPO")]
    assert labels(DocBin(docs=[by_token, by_span], store_user_data=True).to_bytes()) == [LABEL, LABEL]
    assert labels(DocBin(docs=[by_span]).to_bytes()) == [LABEL]
    unknown_label = DocBin(docs=[by_span])
    unknown_label.strings.remove("throw")
    with pytest.raises(InputError, match="damaged"):
        labels(unknown_label.to_bytes())
    with pytest.raises(InputError, match="store_user_data=True"):
        labels(DocBin(docs=[by_token]).to_bytes())
