"""No prose is skipped in silence, and no lines are joined that a reader sees apart."""

import pytest

PROSE = "会員意外は入れません"


@pytest.mark.parametrize("suffix", ["txt", "html", "md", "rst", "adoc", "re", "srt"])
@pytest.mark.parametrize(
    "text",
    [
        f"記号（`）を打ちます。{PROSE}。また（`）を打ちます。",
        f"「`」では{PROSE}が「`」は使えます",
        f"残念(´・ω・`){PROSE}(´・ω・`)",
        f"よし(`・ω・´){PROSE}(`・ω・´)",
    ],
)
def test_stray_backticks_hide_nothing(texts, suffix, text):
    assert PROSE in "".join(texts(f"a.{suffix}", text))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", f"`a と打ちます。{PROSE}。`b`も同じ。", f"`a と打ちます。{PROSE}。Xも同じ。"),
        ("a.txt", '`print("こんにちは")`と書く。', "Xと書く。"),
        ("a.md", "`)`と`ひらがな`を書く。", "XとXを書く。"),
        ("a.adoc", f"``main'' と呼ぶ。{PROSE}。 `ls` を使う。", f"mainと呼ぶ。{PROSE}。Xを使う。"),
        ("a.adoc", f"`main' なら{PROSE}が `dev' は別。", f"mainなら{PROSE}がdevは別。"),
        ("a.adoc", f'彼は "`{PROSE}`" と言う。', f"彼は{PROSE}と言う。"),
        ("a.adoc", "`it's` と `a = 'b'` と ``c = ''`` を書く。", "XとXとXを書く。"),
    ],
)
def test_code_is_told_from_quotes(texts, name, text, expected):
    assert texts(name, text) == [expected]


@pytest.mark.parametrize(
    "head",
    [
        f"---\ntitle: {PROSE}\nslug: 名前\ntags:\n  - 分類\n---",
        f"---\ntitle: {PROSE} # 下書き\n---",
        f'---\n"title": "{PROSE}"\n---',
        f"---\ndescription: '{PROSE}'\n---",
        "---\ndescription: >-\n  会員意外は\n  入れません\nauthor: 山田\n---",
        f"---\ndescription: | \n  {PROSE}\n---",
        "---\ndescription:\n  会員意外は\n  入れません\n---",
        f"---\nseo:\n  description: {PROSE}\n  image: 写真\n---",
        f"+++\ntitle = '{PROSE}'\ntags = ['分類']\n+++",
        f'+++\ndescription = """\n{PROSE}\n"""\n+++',
    ],
)
def test_the_title_and_description_in_front_matter_are_read(texts, corrected, head):
    saved = f"{head}\n本文。"
    assert texts("a.md", saved) == [PROSE, "本文。"]
    assert corrected("a.md", saved, "意外", "以外") == saved.replace("意外", "以外")


def test_front_matter_takes_comments(places):
    assert places("a.md", "---\n# newsense-disable-next-line\ntitle: 意外\nsummary: 意外\n---") == [(4, 10)]


def test_the_description_of_asciidoc_is_read(texts):
    assert texts("a.adoc", "= 題\n:description: 会員意外は \\\n  入れません\n:author: 山田\n") == [
        "題",
        PROSE,
    ]


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.md", "<!-- {} -->"),
        ("a.mdx", "{{/* {} */}}"),
        ("a.html", "<!-- {} -->"),
        ("a.rst", ".. {}"),
        ("a.adoc", "// {}"),
        ("a.re", "#@# {}"),
        ("a.tex", "% {}"),
        ("a.po", "# {}"),
        ("a.vtt", "NOTE {}"),
    ],
)
@pytest.mark.parametrize(
    "written", ["newsense-enble", "newsence-enable", "Newsense enable", "newsense_enable"]
)
def test_a_misspelt_directive_is_named(problem, name, comment, written):
    _, error = problem(name, "\n\n".join(map(comment.format, ["newsense-disable", written])) + "\n")
    assert error == f"{name}: line 3: the comment {written} has no effect; did you mean newsense-enable?"


@pytest.mark.parametrize(
    "comment", ["newsense checks this", "markdownlint-disable", "textlint-enable", "news"]
)
def test_other_comments_are_no_directives(texts, comment):
    assert texts("a.md", f"<!-- {comment} -->\n\n本文。") == ["本文。"]


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "rst", "adoc", "re", "tex", "srt"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["See you again soon", "再会を祈ります"], ["再会を祈ります"]),
        (["Thanks", "御礼申し上げる", "Yes, we go on.", "先へ進む"], ["御礼申し上げる", "先へ進む"]),
        (["明日の朝は", "In the morning we will"], ["明日の朝は"]),
        (["감사합니다", "御礼を言う、何度も"], ["御礼を言う、何度も"]),
        (["谢谢你们，再见", "御礼を言う、何度も"], ["谢谢你们，再见", "御礼を言う、何度も"]),
        (["編集には", "Visual Studio", "を使います。"], ["編集にはVisual Studioを使います。"]),
        (
            ["変換するなら", "strings.ToUpper", "関数を呼びます。"],
            ["変換するならstrings.ToUpper関数を呼びます。"],
        ),
        (["┏━━━━━━━━┓", "┃本日は、休業┃", "┃明日は、営業┃"], ["┃本日は、休業┃", "┃明日は、営業┃"]),
        (["＿人人人人人＿", "＞突然の雨＜", "￣Y^Y^Y￣"], ["＿人人人人人＿", "＞突然の雨＜"]),
    ],
)
def test_translations_and_drawings_are_not_joined(texts, suffix, lines, expected):
    assert texts(f"a.{suffix}", "\n".join(lines)) == expected
