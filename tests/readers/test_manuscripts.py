"""LaTeX, reStructuredText, AsciiDoc and Re:VIEW, and ruby in any format."""

import pytest


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("\\section*[略]{題}\\label{札}本文\\textbf{の{\\em 続}}き", ["略", "題", "本文の続き"]),
        ("会% 注釈\n  員\n%注釈\nは5\\%だ。% 注釈", ["会員は5%だ。"]),
        ("一。\n%注釈\n\n二。\\par 三。", ["一。", "二。", "三。"]),
        ("$x$と\\(y\\)と\\verb|%例|と\\url{a%b}と\\texttt{例}と{\\tt 例}だ", ["XとXとXとXとXとXだ"]),
        ("図\\ref{札}の\\LaTeX{}と\\TeX は\\figref{a}だ", ["図XのXとXはXだ"]),
        ("会員\\footnote{注\\emph{記}。}\\index{かいいん@会員}は", ["会員は", "注記。"]),
        (
            "山田ら\\cite{a}は述べた\\cite[p.1]{b}。詳細は\\cite{c}を見よ。",
            ["山田らは述べた。詳細はXを見よ。"],
        ),
        ("\\ruby{会員}{かいいん}の\\textcolor{赤}{赤}い\\href{a%b}{頁}", ["会員の赤い頁"]),
        ("\\term[a]{red}{用語}{ようご}は", ["用語は", "ようご"]),
        (
            "解は\n\\[ \\text{例} \\]\nである。\n\\begin{align*}\n例\n\\end{align*}\n次に",
            ["解はXである。", "次に"],
        ),
        ("\\begin{itemize}\\item 一\\item[二] 三\\end{itemize}", ["一", "二", "三"]),
        (
            "\\begin{tabular}{|l|l|}\\hline 一 & 二の \\\\[1mm] 三 & 四\\end{tabular}",
            ["一", "二の", "三", "四"],
        ),
        ("\\begin{lstlisting}\n例 $ {\n\\end{lstlisting}\n\\iffalse 例 \\fi 本文", ["本文"]),
        ("\\newcommand{\\be}{\\begin{equation}}\\newcommand\\a[1]{例}\\def\\b#1{例}本文", ["本文"]),
        ("\\mbox{\\tt 例 & 本文}", ["本文"]),
        ("``一''と``二''", ["“一”と“二”"]),
        ("本文\\end{document}\n下書き", ["本文"]),
        ("\\begin{example}\\end{document}\\end{example}本文\\end{document}\n下書き", ["本文"]),
        ("\\if0 例 \\fi 本文", ["本文"]),
        (
            "\\MakeShortVerb{\\|}\n\n|\\begin{verbatim}|と|%例|と$a|b$と$c|d$と\\verb+|+と|例|だ",
            ["XとXとXとXとXとXだ"],
        ),
        ("%\\MakeShortVerb{\\|}\n一|二|三", ["一|二|三"]),
        ("値は$xである。次に$y$を見る。", ["値はxである。次にXを見る。"]),
        ("\\textbf{一。\n\n\\begin{equation}\n二。}}", ["一。", "二。"]),
    ],
)
def test_latex(texts, saved, expected):
    assert texts("a.tex", saved) == expected


GRID = """\
+------+--------+
| 意外 | 会員意 |
|      | 外は   |
+------+--------+
| 意外 | 意外   |
+------+--------+
"""


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (
            "====\n題名\n====\n\n長い見出し\n----\n\n会員\\ **だけ**\\ が\n入る。",
            ["題名", "長い見出し", "会員だけが入る。"],
        ),
        ("会員 *だけ* が ``例`` と :math:`x` と |名| を使う。", ["会員だけがXとXとXを使う。"]),
        (
            ":ref:`札` と :doc:`手引き <a>` と :term:`用語` と `頁 <https://a.example>`_ だ",
            ["Xと手引きと用語と頁だ"],
        ),
        ("会員 [#注]_ は\n\n.. [#注] 注。", ["会員は", "注。"]),
        (
            "次のように::\n\n    例\n\nとする。\n\n>>> '例'\n\n.. 注釈\n   注釈\n\n.. _札:",
            ["次のように:", "Xとする。"],
        ),
        (".. note:: 一の\n   続き。\n   :name: 札\n\n   二::\n\n      例", ["一の続き。", "二:"]),
        (".. code-block:: c\n   :caption: 題\n\n   例\n\n.. include:: 例.rst", ["題"]),
        (
            ".. figure:: 図.png\n   :alt: 代替\n\n   説明。\n\n.. py:function:: f(例)\n\n   本文。",
            ["説明。", "本文。"],
        ),
        (
            ".. only:: html\n\n   題名\n   ====\n\n   .. column:: 余談\n\n      本文。",
            ["題名", "余談", "本文。"],
        ),
        ('.. csv-table:: 題\n\n   一, "二, 三"\n   四, 五', ["題", "一", "二, 三", "四", "五"]),
        (
            "* 一\n* 二\n\n用語\n\t説明\n\n:欄: 値\n\n| 三\n| 四",
            ["一", "二", "用語", "説明", "欄", "値", "三", "四"],
        ),
        ("==== ====\n一   二\n\n三   四\n==== ====", ["一", "二", "三", "四"]),
        (GRID, ["意外", "会員意外は", "意外", "意外"]),
    ],
)
def test_restructured_text(texts, saved, expected):
    assert texts("a.rst", saved) == expected


def test_places_in_restructured_text_that_repeats_itself(places):
    assert places("a.rst", GRID) == [(2, 3), (2, 10), (5, 3), (5, 8)]
    assert places("a.rst", ":意外: 意外\n\n.. [#意外] 意外") == [(1, 2), (1, 6), (3, 10)]
    assert places("a.rst", "* 意外::\n\n    意外\n\n" * 300) == [(1 + 4 * n, 3) for n in range(300)]


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("= 題\n:toc-title: 目次\n\n// 注釈\n会員**だけ**が\n// 注釈\n_入る_ 。", ["題", "会員だけが入る。"]),
        (
            "題名\n--\n\n本文。\n----\n例\n----\n////\n例\n////\n\n 例\n\n[source,c]\n例\n\n後",
            ["題名", "本文。", "後"],
        ),
        ("`例` と stem:[x] と {name} と <<札>> と image:a.png[例] だ", ["XとXとXとXとXだ"]),
        ("<<a,手引き>>と https://a.example/_a_[頁^] と[.red]#赤#とC++とC++", ["手引きと頁と赤とC++とC++"]),
        ("{site}/a[手引き]と{name}の[注]", ["手引きとXの[注]"]),
        ("会員footnote:[注。](((索引)))は((用語))[[札]]だ", ["会員は用語だ", "注。"]),
        (
            ".題\n* 一の\n  続き\n** 二\n\n用語:: 説明\n語::\n  三\n\nNOTE: 四",
            ["題", "一の続き", "二", "用語", "説明", "語", "三", "四"],
        ),
        (
            "[NOTE]\n====\n一\n====\n|===\n|二 2+|三の\n続き\na|\n----\n例\n----\n|===",
            ["一", "二", "三の続き"],
        ),
        (",===\n一,二\n三,四\n,===\n\ninclude::例.adoc[]", ["一", "二", "三", "四"]),
    ],
)
def test_asciidoc(texts, saved, expected):
    assert texts("a.adoc", saved) == expected


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("==[column]{札} 題\n会員@<b>{だけ}が\n#@# 注釈\n入る。", ["題", "会員だけが入る。"]),
        ("@<code>{a\\}例}と@<m>$x_{1}$と@<img>{札}と@<href>{http://a}だ", ["XとXとXとXだ"]),
        (
            "@<ruby>{会員,かいいん}@<fn>{札}@<hidx>{索引}の@<href>{http://a, 頁}と@<b>{@<tt>{a}}",
            ["会員の頁とX"],
        ),
        (
            "//list[札][題]{\n例\n//}\n//footnote[札][注\\]。]\n//note[余談]{\n本文。\n//}",
            ["題", "注]。", "余談", "本文。"],
        ),
        (
            "//table[札][題]{\n一\t二\n------------\n三\t四\n//}\n * 五の\n   続き\n * 六",
            ["題", "一", "二", "三", "四", "五の続き", "六"],
        ),
        (" : 用語\n    説明\n 1. 一\n 2. 二", ["用語", "説明", "一", "二"]),
    ],
)
def test_review(texts, saved, expected):
    assert texts("a.re", saved) == expected


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        ("a.tex", "\\begin{verbatim}\n本文。", "\\begin{verbatim} is not closed"),
        ("a.tex", "\\label{a\n本文。", "\\label{a is not closed"),
        ("a.tex", "\\includegraphics[a\n本文。\n\n", "\\includegraphics[a is not closed"),
        ("a.adoc", "----\n本文。", "---- is not closed"),
        ("a.re", "//cmd{\n本文。", "//cmd{ is not closed"),
        ("a.re", "//cmd{\n本文。\n//cmd{\nls\n//}", "//cmd{ is not closed"),
        ("a.rst", "====\n本文\n----", "this block was not read (Title overline & underline mismatch)"),
    ],
)
def test_what_cannot_be_read_is_named(problem, name, saved, cause):
    read, error = problem(name, f"前置き。\n\n{saved}")
    assert read == ["前置き。"]
    assert error.startswith(f"{name}: line 3: {cause}")


def test_nesting_past_the_limit_of_docutils_is_named(problem):
    read, error = problem("a.rst", "前置き。\n\n" + "* " * 2000 + "本文")
    assert read == ["前置き。"] and "nested too deeply" in error


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.tex", "% {}"),
        ("a.rst", ".. {}"),
        ("a.adoc", "// {}"),
        ("a.re", "#@# {}"),
        ("a.mdx", "{{/* {} */}}"),
        ("a.md", "% {}"),
        ("a.md", "[//]: # ({})"),
        ("a.qmd", "<!-- {} -->"),
    ],
)
def test_comments_turn_the_check_off(places, name, comment):
    blocks = [
        "意外",
        "newsense-disable-next-line 引用",
        "意外",
        "意外",
        "newsense-disable",
        "意外",
        "newsense-enable",
        "意外",
    ]
    saved = "\n\n".join(comment.format(each) if "newsense" in each else each for each in blocks)
    assert places(name, saved) == [(1, 1), (7, 1), (15, 1)]


@pytest.mark.parametrize(
    ("name", "comment"), [("a.tex", "% {}"), ("a.re", "@<comment>{{{}}}"), ("a.mdx", "{{/* {} */}}")]
)
def test_a_comment_turns_its_own_line_off(places, name, comment):
    assert places(name, f"意外{comment.format('newsense-disable-line')}\n意外") == [(2, 1)]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.rst"])
@pytest.mark.parametrize(
    "saved",
    [
        "会員《かいいん》意外は",
        "｜会員《メンバー》意外は",
        "|会員《常連》意外は",
        "会員（かいいん）意外は",
        "《《会員》》意外は",
        "会員［＃「会員」に傍点］意外は",
        "{会員|かいいん}意外は",
        "{会員|かい|いん}意外は",
        "[会員]{かいいん}意外は",
        "[[rb:会員 > かいいん]]意外は",
    ],
)
def test_ruby_leaves_its_base(texts, places, name, saved):
    assert texts(name, saved) == ["会員意外は"]
    assert places(name, saved) == [(1, saved.index("意外") + 1)]


@pytest.mark.parametrize(
    "saved", ["映画《七人の侍》を", "これは《ことば》だ", "{はい|いいえ}を選ぶ", "模擬（シミュレーション）"]
)
def test_brackets_that_are_no_ruby_stay(texts, saved):
    assert texts("a.txt", saved) == [saved]


def test_a_character_that_aozora_describes_is_a_placeholder(texts):
    assert texts("a.txt", "その※［＃「木＋世」、第3水準1-85-56］《かい》を漕ぐ") == ["そのXを漕ぐ"]
