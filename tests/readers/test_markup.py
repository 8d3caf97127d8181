"""Markdown and HTML."""

import pytest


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
        ("---\ntitle: 意外\n---\n意外", "意外", (4, 1)),
        ('+++\ntitle = "意外"\n+++\n意外', "意外", (4, 1)),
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


def test_a_tag_left_open_hides_only_its_own_paragraph(texts):
    assert texts("a.md", "ここに<script>を書く。\n\n次の段落。") == ["ここに", "次の段落。"]


@pytest.mark.parametrize(
    ("saved", "clean", "place"),
    [
        ("<p>関係者<b>意</b>外は</p>", "関係者意外は", (1, 10)),
        ("<p title='意外'>\n  関係者\n  意\n  外</p>", "関係者意外", (3, 3)),
        ("&lt;&#24847;&#x5916;&gt; &# & 後", "<意外> &# & 後", (1, 5)),
        ("<ruby>意<rp>(<rt>い<rp>)</rp>外<rt>がい</ruby>だ", "意外だ", (1, 7)),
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
        ("<!-- newsense-disabled -->\n意外", [2]),
    ],
)
def test_comments_turn_the_check_off(places, name, saved, checked_lines):
    assert [line for line, _ in places(name, saved)] == checked_lines


def test_a_comment_shown_as_code_turns_nothing_off(places):
    assert places("a.md", "`<!-- newsense-disable -->`\n\n意外") == [(3, 1)]
