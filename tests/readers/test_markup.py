"""Markdown and HTML."""

import tracemalloc

import pytest

from spacy_newsense.readers import read_text


@pytest.mark.parametrize(
    ("saved", "clean", "place"),
    [
        ("関係者**意外**は", "関係者意外は", (1, 6)),
        ("関係者**意**外は", "関係者意外は", (1, 6)),
        ("**「関係者」**意外は", "「関係者」意外は", (1, 10)),
        ("関係者_意外_は~~別~~", "関係者意外は別", (1, 5)),
        ('[関係者](意外.md "意外")意外は', "関係者意外は", (1, 18)),
        ("[関係者][意外]意外は\n\n[意外]: /a", "関係者意外は", (1, 10)),
        ("`意外`と意外", "Xと意外", (1, 6)),
        ("``a`意外``と意外", "Xと意外", (1, 10)),
        ("![意外](a.png)と<https://example.com/意外>意外", "XとX意外", (1, 38)),
        ("[![意外](a.png)意外](b)", "X意外", (1, 14)),
        (r"\*a_b&amp;&#x610F;外", "*a_b&意外", (1, 11)),
        ("<ruby>関係者<rt>かんけいしゃ</rt></ruby>意外", "関係者意外", (1, 32)),
        ("<code>意外</code>と<b>意</b>外", "Xと意外", (1, 20)),
        ("関係者[^1]意外", "関係者意外", (1, 8)),
        ("> 1. 関係者\n>    意\n> 外は", "関係者意外は", (2, 6)),
        ("-\t関係者\n\t意外は", "関係者意外は", (2, 2)),
        ("## 関係者意外 ##", "関係者意外", (1, 7)),
        ("[^注]: 関係者意外", "関係者意外", (1, 10)),
        ("!!! note\n    関係者意外", "関係者意外", (2, 8)),
        ("> <p>\n> 関係者意外</p>", "関係者意外", (2, 6)),
        ("---\nslug: 意外\n---\n意外", "意外", (4, 1)),
        ('+++\nslug = "意外"\n+++\n意外', "意外", (4, 1)),
        ("```\n意外\n```\n\n    意外\n\n意外", "意外", (7, 1)),
        ("<!-- 意外 -->\n\n意外", "意外", (3, 1)),
    ],
)
def test_markdown(texts, places, saved, clean, place):
    assert texts("a.md", saved) == [clean]
    assert places("a.md", saved) == [place]


def test_markdown_blocks_stay_apart(texts, places):
    saved = "# 見出し\n本文\n- 項目\n- 項目\n\n| 意外 | a\\|意外 | 意外 |\n|--|--|--|\n| 右<br>左 |"
    assert texts("a.md", saved) == ["見出し", "本文", "項目", "項目", "意外", "a|意外", "意外", "右", "左"]
    assert places("a.md", saved) == [(6, 3), (6, 11), (6, 16)]


@pytest.mark.parametrize(
    ("name", "saved", "expected"),
    [
        ("a.md", "ここに<script>を書く。\n\n次の段落。", ["ここにXを書く。", "次の段落。"]),
        ("a.md", "<pre>の用途\n\n本文。\n\n<pre>\n例\n\n例\n</pre>", ["Xの用途", "本文。"]),
        ("a.md", "<pre>の用途\n\n本文。\n\n`</pre>`で閉じる。", ["Xの用途", "本文。", "Xで閉じる。"]),
        ("a.md", "<script>の用途\n\n`</script>`で閉じる。", ["Xの用途", "Xで閉じる。"]),
        ("a.html", "<script>a = `例`</script>本文。", ["本文。"]),
        ("a.mdx", "{ 開いたまま\n\n本文。\n\n}", ["{ 開いたまま", "本文。"]),
        ("a.mdx", 'import A from "./例"\n本文。', ["本文。"]),
        ("a.md", "<!-- 閉じ忘れ\n\n本文。", ["<!-- 閉じ忘れ", "本文。"]),
        ("a.md", "<path>を指定する。", ["Xを指定する。"]),
        ("a.md", "<div><pre>\n例\n\n例</pre></div>\n\n本文。", ["本文。"]),
        ("a.html", "<div><pre>ls</div><p>本文。</p><pre>例</pre>", ["本文。"]),
        ("a.html", "<p><code>ls を使う。</p>", ["Xls を使う。"]),
        ("a.html", '<a href="a>前の頁</a>と<a href="/b">次の頁</a>', ["前の頁と次の頁"]),
        ("a.html", '<p id="a\n<p>本文。<a href="b">', ["本文。"]),
        ("a.html", "<p class='a>本文。</p>", ["本文。"]),
        ("a.html", '<p title="甲 > 乙" id="a==">本文。<a href="b" title="<b>説明</b>">次</a>', ["本文。次"]),
        ("a.html", "<p>a<bのとき真になる。</p>", ["a<bのとき真になる。"]),
        ("a.html", "<script>write('<script src=例><\\/script>')</script>本文。", ["本文。"]),
    ],
)
def test_markup_that_is_left_open_hides_no_prose(texts, name, saved, expected):
    assert texts(name, saved) == expected


@pytest.mark.parametrize(
    ("name", "opening", "rest"),
    [
        ("a.html", "<script>", "\n<p>本文。"),
        ("a.html", "<!--", "\n<p>本文。"),
        ("a.md", "```sh", "\nls\n\n本文。"),
        ("a.md", "```sh", "\nls\n\n本文。\n\n```sh\npwd\n```\n"),
        ("a.md", ":::{math}", "\nx\n\n本文。"),
    ],
)
def test_or_else_it_is_named(problem, name, opening, rest):
    read, error = problem(name, f"前置き。\n\n{opening}{rest}")
    assert read == ["前置き。"]
    assert error == f"{name}: line 3: {opening} is not closed, so the text after it was not read"


def test_an_open_block_without_japanese_loses_nothing(texts):
    assert texts("a.md", "本文。\n\n```sh\nls") == ["本文。"]


@pytest.mark.parametrize("nested", [lambda depth: "  " * depth + "- ", lambda depth: "> " * depth + "# "])
def test_any_depth_is_read(places, nested):
    saved = "".join(f"{nested(depth)}意外\n" for depth in range(120))
    assert places("a.md", saved) == [(depth + 1, len(nested(depth)) + 1) for depth in range(120)]


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("|甲|乙|\n|-|-|\n|`a|b`を使う|本文|", ["甲", "乙", "Xを使う", "本文"]),
        ("|甲|\n|-|\n|一|余り|\n|{値|あたい}だ|", ["甲", "一", "余り", "値だ"]),
        ("---\n本文。\n\n---\n次。", ["本文。", "次。"]),
        ("---\n# 見出し\n- 項目\n\n---\n次。", ["見出し", "項目", "次。"]),
        ("---\n# 注釈\n題: 表題\ntags:\n- 札\n---\n本文。", ["本文。"]),
        ("+++\n前。\n\n本文。\n\n+++\n\n次。", ["前。", "本文。", "次。"]),
        ('+++\nsummary = """\n要約\n"""\n+++\n本文。', ["要約", "本文。"]),
        ("持ち物\n・雨具\n・弁当", ["持ち物", "・雨具", "・弁当"]),
        ("- 甲\n- 乙\n\nの二つ。\n\n`ls`\n\nを打つ。", ["甲", "乙", "Xの二つ。", "Xを打つ。"]),
        ("用語\n:   説明。\n\n    続き。", ["用語", "説明。", "続き。"]),
        ("> [!NOTE]\n> 本文。\n\n- [x] 項目", ["本文。", "項目"]),
        (
            "次のように\n\n```\nls\n```\n\nとします。\n\n```\nls\n```\nところで",
            ["次のように", "Xとします。", "ところで"],
        ),
    ],
)
def test_markdown_keeps_all_prose_and_keeps_it_apart(texts, saved, expected):
    assert texts("a.md", saved) == expected


def test_a_large_table_takes_little_memory():
    list(read_text("|甲|\n|-|\n", "a.md"))
    saved = "|甲|乙|\n|-|-|\n" + "|あ|い|\n" * 2000
    tracemalloc.start()
    count = sum(1 for _ in read_text(saved, "a.md"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4002
    assert peak < 50 * len(saved.encode())


@pytest.mark.parametrize(
    ("saved", "clean", "place"),
    [
        ("<p>関係者<b>意</b>外は</p>", "関係者意外は", (1, 10)),
        ("<p title='意外'>\n  関係者\n  意\n  外</p>", "関係者意外", (3, 3)),
        ("&lt;&#24847;&#x5916;&gt; &# & 後", "<意外> &# & 後", (1, 5)),
        ("<ruby>意<rp>(<rt>い<rp>)</rp>外<rt>がい</ruby>だ", "意外だ", (1, 7)),
        ("<svg><title>意外</title></svg>と意外", "Xと意外", (1, 30)),
        ('係<sup><a href="#n">1</a></sup>意外の\\(x\\)', "係意外のX", (1, 31)),
        ("<kbd>意外</kbd>と意外", "Xと意外", (1, 15)),
        ("<script>'<p>意外'</script><style>意外</style>\n意外", "意外", (2, 1)),
        ("<pre><code>意外</code><div>意外</div></pre>\n意外", "意外", (2, 1)),
        ("<![意外]><!DOCTYPE html><!-- 意外 -->\n意外", "意外", (2, 1)),
        ("関係者<br>意外は入れません。", "関係者意外は入れません。", (1, 8)),
    ],
)
def test_html(texts, places, saved, clean, place):
    assert texts("a.html", saved) == [clean]
    assert places("a.html", saved) == [place]


def test_html_blocks_stay_apart(texts):
    saved = "<title>題</title><h1>見出し</h1><ul><li>一<li>二</ul><table><tr><td>三<td><code>x<td>四</table>"
    assert texts("a.html", saved) == ["題", "見出し", "一", "二", "三", "四"]


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("saved", "checked_lines"),
    [
        ("意外\n意外 <!-- newsense-disable-line -->\n意外", [1, 3]),
        ("意外\n<!-- newsense-disable-next-line 引用 -->\n意外\n意外", [1, 4]),
        ("<!-- newsense-disable-next-line -->\n\n意外\n意外", [4]),
        ("意外\n<!-- newsense-disable -->\n意外\n\n意外\n<!--newsense-enable-->\n意外", [1, 7]),
        ("意外\n<!-- newsense-disable -->\n意外\n\n意外", [1]),
        ("意外\n<!-- newsense-disable-next-line -->", [1]),
        ("<!-- newsense-disable-next-line: 引用 -->\n意外\n意外", [3]),
        ("<!-- no newsense-disable -->\n意外", [2]),
    ],
)
def test_comments_turn_the_check_off(places, name, saved, checked_lines):
    assert [line for line, _ in places(name, saved)] == checked_lines


def test_a_comment_shown_as_code_turns_nothing_off(places):
    assert places("a.md", "`<!-- newsense-disable -->`\n\n意外") == [(3, 1)]
