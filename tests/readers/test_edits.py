import pytest

from spacy_newsense.readers import edits_for, read_passages, read_text


@pytest.mark.parametrize(
    ("name", "saved", "written", "meant", "expected"),
    [
        ("a.txt", "会員意外は不可。", "意外", "以外", "会員以外は不可。"),
        ("a.txt", "ｼｭﾐﾚｰｼｮﾝを行う", "シュミレーション", "シミュレーション", "ｼﾐｭﾚｰｼｮﾝを行う"),
        ("a.txt", "ﾊﾟｽﾜﾄを入力", "パスワト", "パスワード", "ﾊﾟｽﾜｰﾄﾞを入力"),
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
        ("a.txt", "研修の一貫《いっかん》だ", "一貫", "一環", "研修の一環《いっかん》だ"),
        ("a.txt", "その事《こと》だ", "事", "こと", None),
        ("a.txt", "その値《あたい》", "の値", "の値だ", None),
        ("a.txt", "値《あたい》変える", "値変える", "値を変える", None),
        ("a.tex", r"会員\textbf{意}外は", "意外", "以外", r"会員\textbf{以}外は"),
        ("a.rst", "会員 **意外** は", "意外", "以外", "会員 **以外** は"),
        ("a.tex", r"\LaTeX（第二版を使う", "（", "", None),
        ("a.rst", "値（``x`` を使う", "（", "", None),
        ("a.rst", "**値**）を使う", "）", "", None),
        ("a.md", "https://example.com（別紙を見る", "（", "", None),
        ("a.md", "値（_新版_ を使う", "（", "", None),
        ("a.rst", "値（ ``x`` を使う", "（", "", "値 ``x`` を使う"),
        ("a.rst", "使う。。``x`` も", "。。", "。", "使う。``x`` も"),
        ("a.md", "API（第二版を使う", "（", "", "API第二版を使う"),
        ("a.html", "<p>（第二版を使う", "（", "", "<p>第二版を使う"),
        ("a.rst", "会員意外\n========", "意外", "以外", "会員以外\n========"),
        ("a.rst", "お願いしす\n==========", "しす", "します", None),
        ("a.rst", "+------+\n|しすた|\n+------+", "しす", "します", None),
        ("a.po", 'msgid "a"\nmsgstr "補"\n"償"', "補償", "保証", 'msgid "a"\nmsgstr "保"\n"証"'),
        ("a.po", 'msgid "会員意外は"\nmsgstr ""', "意外", "以外", None),
        ("a.json", r'["\u610f\u5916"]', "意外", "以外", r'["\u4ee5\u5916"]'),
    ],
)
def test_only_what_differs_is_changed(corrected, name, saved, written, meant, expected):
    assert corrected(name, saved, written, meant) == expected


def test_a_word_comment_is_never_edited(tmp_path):
    import docx

    document = docx.Document()
    document.add_comment(document.add_paragraph().add_run(), "会員意外", "Sato")
    document.save(tmp_path / "a.docx")
    [passage] = read_passages(tmp_path / "a.docx")
    assert edits_for(passage, 2, 4, "以外") is None


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_text_in_memory_reads_as_its_file_does(write, name):
    saved = "\ufeff# 題\r\n\r\n会員<b>意外</b>は、\r入れません。\u2028\n"
    path = write(name, saved)
    assert list(read_text(saved, str(path))) == list(read_passages(path))
