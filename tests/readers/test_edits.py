import pytest

from spacy_newsense.readers import edits_for, read_passages, read_text


def corrected(name, saved, written, meant):
    [passage] = [each for each in read_text(saved, name) if written in each.text]
    start = passage.text.index(written)
    edits = edits_for(passage, start, start + len(written), meant)
    if edits is None:
        return None
    lines = saved.split("\n")
    for edit in reversed(edits):
        line = lines[edit.line - 1]
        assert line[edit.column - 1 : edit.end_column - 1] == edit.old
        lines[edit.line - 1] = line[: edit.column - 1] + edit.new + line[edit.end_column - 1 :]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "saved", "written", "meant", "expected"),
    [
        ("a.txt", "会員意外は不可。", "意外", "以外", "会員以外は不可。"),
        ("a.md", "会員**意**外は", "意外", "以外", "会員**以**外は"),
        ("a.md", "> 品質を補\n> 償する", "補償", "保証", "> 品質を保\n> 証する"),
        ("a.md", "> 承\n> る", "承る", "受け賜る", "> 受け賜\n> る"),
        ("a.md", "**受**け賜る", "受け賜る", "承る", None),
        ("a.txt", "お願いしす。", "しす", "します", "お願いします。"),
        ("a.md", "設定**を**を変える", "設定を", "設定", None),
        ("a.md", "設定をを変える", "をを", "を", "設定を変える"),
        ("a.md", "`a`変える", "X変える", "Xを変える", "`a`を変える"),
        ("a.md", "`a`を変える", "Xを", "値を", None),
        ("a.md", "[設定](a)ます", "設定ます", "設定します", "[設定](a)します"),
        ("a.html", "<ruby>値<rt>あたい</ruby>変更", "値変更", "値の変更", None),
        ("a.html", "&#24847;外", "意外", "以外", "&#x4EE5;外"),
        ("a.html", "意外", "意外", "<以外>", None),
        ("a.jsonl", r'{"text": "\u610f\u5916"}', "意外", "以外", r'{"text": "\u4ee5\u5916"}'),
        ("a.txt", "こんにちか\u3099", "が", "は", "こんにちは"),
    ],
)
def test_only_what_differs_is_changed(name, saved, written, meant, expected):
    assert corrected(name, saved, written, meant) == expected


def test_word_is_never_edited(tmp_path):
    import docx

    document = docx.Document()
    document.add_paragraph("会員意外")
    document.save(tmp_path / "a.docx")
    [passage] = read_passages(tmp_path / "a.docx")
    assert edits_for(passage, 2, 4, "以外") is None


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_text_in_memory_reads_as_its_file_does(write, name):
    saved = "\ufeff# 題\r\n\r\n会員<b>意外</b>は、\r入れません。\u2028\n"
    path = write(name, saved)
    assert list(read_text(saved, str(path))) == list(read_passages(path))
