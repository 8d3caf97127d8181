"""Markdown as MDX, MkDocs, MyST, Quarto and Jupyter have it."""

import json

import pytest


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ('import A from "./例"\nexport const a = {\n  b: "例",\n\n  c: "例",\n}\n\n本文。', ["本文。"]),
        ("export const A = () => (\n  <p>\n\n    例\n  </p>\n)\n\n本文。", ["本文。"]),
        ("{/* 注釈\n\n注釈 */}\n\n本{/* 注釈 */}文。", ["本文。"]),
        ('<A>\n  <B title="題" on={() => a > "例"}>\n    一。\n\n    二。\n  </B>\n</A>', ["一。", "二。"]),
        ("<A\n  b={[\n    {c: '例'},\n\n  ]}\n/>\n本文。", ["本文。"]),
        (
            "<A>\n    本文。\n    ```js\n    例\n\n    例\n    ```\n    - 一\n    - 二\n</A>",
            ["本文。", "一", "二"],
        ),
        ('<Icon a={1} />を押すと{name + "様"}が<Mark>出</Mark>る。', ["Xを押すとXが出る。"]),
        ("<pre>\n例\n\n例\n</pre>\n\n    本文。", ["本文。"]),
        ("{会員|かいいん}だけ。", ["会員だけ。"]),
    ],
)
def test_mdx(texts, saved, expected):
    assert texts("a.mdx", saved) == expected


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (
            '=== "手動"\n\n    一。\n\n\n    二。\n\n        例\n\n=== "B"\n    三。',
            ["手動", "一。", "二。", "三。"],
        ),
        ('???+ tip inline "題"\n    !!! note\n        本文。\n\n後。', ["題", "本文。", "後。"]),
        ("!!! 注意\n    {% if a %}{% data b %}{% endif %}と{a=1}を", ["注意", "Xと{a=1}を"]),
        ("/// note | 題\n本文。\n///", ["題", "本文。"]),
        ("前\n:::note[題]\n本文\n:::\n後", ["前", "題", "本文", "後"]),
        ("::: tip Vue の場合\n本文。\n:::", ["Vue の場合", "本文。"]),
        ('::: {.callout-note title="題"}\n本文。\n:::', ["本文。"]),
        ("````{admonition} 題\n:name: 名前\n\n本文。\n```\n例\n```\n````\n後。", ["題", "本文。", "後。"]),
        ("```{figure} 図.png\n:alt: 代替\n説明。\n```", ["説明。"]),
        ("```{code-cell}\n例\n```\n:::{code-block} c\n例\n:::\n```{r}\n# 例\n```\n本文。", ["本文。"]),
        ("```{eval-rst}\n.. note:: 本文。\n\n.. 注釈\n```", ["本文。"]),
        ("(札)=\n% 注釈\n{ref}`札`と{doc}`手引き <a>`と{term}`用語`", ["Xと手引きと用語"]),
        ("<Tabs>\n    <Tab>\n        本文。\n    </Tab>\n</Tabs>", ["本文。"]),
        ('{% highlight c %}\n例\n\n例\n{% endhighlight %}\n{{< ref "例" >}}を見る。', ["Xを見る。"]),
        ("$x_1$と$ \\text{あ} $は\\(y\\)だ。", ["XとXはXだ。"]),
        ("解は\n$$\nx\n- \\text{例}\n$$\nである。", ["解は", "Xである。"]),
        ("$HOMEと$PATHは$5と$10。\\[設定\\]を開く。", ["$HOMEと$PATHは$5と$10。[設定]を開く。"]),
        ("# 題 {#sec-a}\n@fig-aと\\@ref(tab:b)は[赤]{.red}い。", ["題", "XとXは赤い。"]),
        ("山田ら[@a]は述べた[@b; @c]。詳細は[@d]を見よ。", ["山田らは述べた。詳細はXを見よ。"]),
        ("会員^[`a`の注。]は`r n`人。", ["会員はX人。", "Xの注。"]),
    ],
)
def test_extensions(texts, saved, expected):
    assert texts("a.md", saved) == texts("a.qmd", saved) == texts("a.Rmd", saved) == expected


def notebook(*cells, **options):
    listed = [
        {"cell_type": kind, "source": source, "outputs": [{"text": ["意外"]}]} for kind, source in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1, **options)


def test_a_notebook_gives_its_markdown_cells(texts, places):
    cells = [
        ("code", ["# 意外"]),
        ("markdown", ['"会員"\n', "**意外**は"]),
        ("raw", "意外"),
        ("markdown", "次"),
    ]
    for escaped in (False, True):
        assert texts("a.ipynb", notebook(*cells, ensure_ascii=escaped)) == ['"会員"意外は', "次"]
    assert places("a.ipynb", notebook(*cells, ensure_ascii=False)) == [(20, 8)]


def test_comments_in_a_notebook_count_the_lines_of_its_markdown(places):
    cells = [
        ("markdown", "<!-- newsense-disable-next-line -->\n意外\n意外\n<!-- newsense-disable -->"),
        ("markdown", "意外"),
    ]
    assert places("a.ipynb", notebook(*cells)) == [(5, 66)]


@pytest.mark.parametrize(
    "saved",
    [
        '{"cells": [',
        "[]",
        "{}",
        '{"cells": [{"cell_type": "markdown", "source": [1]}]}',
        '{"cells": [{"cell_type": "Markdown", "source": "本文。"}]}',
        "[" * 9999,
    ],
    ids=len,
)
def test_a_damaged_notebook_is_named(problem, saved):
    assert problem("a.ipynb", saved)[1].startswith("a.ipynb: not a Jupyter notebook")
