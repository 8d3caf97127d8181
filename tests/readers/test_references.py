import json
from pathlib import Path
from urllib.parse import quote

import pytest

from spacy_newsense.readers import edits_for, read_text
from spacy_newsense.readers.references import References

NAME = "会員意外の利用"
RULE = "=" * 14
GLOSSARY = f".. glossary::\n\n   {NAME}\n      説明です。\n"


@pytest.fixture
def refusals(tmp_path):
    """For each 意外 in the prose of a file, why it may not be corrected."""

    def refusals(name, text, **options):
        references = References(tmp_path / name, text, **options)
        return [
            references.refusal(passage, edits_for(passage, start, start + 2, "以外"))
            for passage in read_text(text, name)
            for start in range(len(passage.text))
            if passage.text.startswith("意外", start)
        ]

    return refusals


def notebook(*cells, **options):
    cells = [{"cell_type": "markdown", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": cells}, **options)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"[{NAME}]を見る。\n\n[{NAME}]: b.html"),
        ("a.md", f"[{NAME}][]を見る。\n\n> [{NAME}]: b.html"),
        ("a.md", "[会員**意外**の\n利用]を見る。\n\n[会員**意外**の 利用]: b.html"),
        ("a.md", f"[[{NAME}]]と[[{NAME}|こちら]]を見る。"),
        ("a.md", f"{{term}}`{NAME}`を見る。"),
        ("a.ipynb", notebook(f"[{NAME}]を見る。\n\n[{NAME}]: b.html")),
        ("a.rst", f"`{NAME}`_ を見る。\n\n.. _{NAME}: b.html"),
        ("a.rst", f"まず {NAME}_ を見る。\n\n.. _{NAME}: b.html"),
        ("a.rst", f":term:`{NAME}` を見る。"),
        ("a.po", 'msgid "a"\nmsgstr ":te"\n"rm:`会員意"\n"外の利用` を見る。"'),
        ("a.tex", rf"\Gls{{{NAME}}}と\vpageref{{{NAME}}}を見る。"),
    ],
)
def test_the_words_by_which_a_reference_finds_its_target_stay(refusals, name, text):
    assert set(refusals(name, text)) == {"a reference finds its target by these words"}


@pytest.mark.parametrize(
    ("name", "target", "other", "reference"),
    [
        ("a.md", f"## {NAME}\n", "b.md", f"[説明](a.md#{NAME})"),
        ("a.md", f"## 1. `X`と{NAME}！ <!-- 未定 -->\n", "b.md", f"[説明]: #1-x{quote('と' + NAME)}-1"),
        ("a.md", f"{NAME}\n---\n", "b.html", f'<a href="a/#{NAME}">説明</a>'),
        ("a.md", f"<h2>{NAME}</h2>\n", "b.md", f"[[a#{NAME}|説明]]"),
        ("a.md", f"```{{glossary}}\n{NAME}\n  説明です。\n```", "b.md", f"{{term}}`語 <{NAME}>`"),
        ("a.qmd", f"# {NAME}\n", "b.qmd", f"[説明][{NAME}]"),
        ("a.ipynb", notebook("前の文。", f"# {NAME}", "次の文。"), "b.ipynb", notebook(f"[説明](#{NAME})")),
        ("a.ipynb", notebook(f"{NAME}\n===\n", indent=1, ensure_ascii=False), "b.md", f"[説明](a#{NAME})"),
        ("a.rst", f"{NAME}\n{RULE}\n", "b.rst", f":ref:`a:{NAME}`"),
        ("a.rst", f"{RULE}\n{NAME}\n{RULE}\n", "b.rst", f"`説明 <{NAME}_>`_"),
        ("a.rst", f"{NAME}\n{RULE}\n", "b.rst", f".. _別名: {NAME}_"),
        ("a.rst", f"ここが _`{NAME}` です。", "b.rst", f"`{NAME}`_"),
        ("a.rst", f"`{NAME} <b.html>`_ です。", "b.rst", f"`{NAME}`_"),
        ("a.rst", GLOSSARY, "b.rst", f":term:`語 <{NAME}>`"),
        ("a.rst", GLOSSARY.replace(NAME, f"{NAME} : か"), "b.md", f"{{term}}`{NAME}`"),
        ("a.po", f'msgid "a"\nmsgstr "{NAME}"', "b.po", f'msgid "b"\nmsgstr ":term:`{NAME}`"'),
        ("a.adoc", f"== {NAME}\n", "b.adoc", f"<<{NAME}>>"),
        ("a.adoc", f"== {NAME}\n", "b.adoc", f"xref:a.adoc#_{NAME}[説明]"),
        ("a.re", f"== {NAME}\n", "b.re", f"@<hd>{{a|概要|{NAME}}}"),
    ],
)
def test_a_name_stays_only_if_something_refers_to_it(refusals, write, name, target, other, reference):
    assert refusals(name, target) == [None]
    path = write(other, reference)
    assert refusals(name, target) == [f"{path} refers to this by its name"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"[{NAME}](#{NAME})と[{NAME}][{NAME}]を見る。\n\n[{NAME}]: b.html"),
        ("a.md", f"[{NAME}]は、ただの括弧です。\n\n[別名]: b.html"),
        ("a.md", f"## {NAME} {{#{NAME}}}\n\n[説明](#{NAME})"),
        ("a.md", f"_{NAME}_ はC#でも{NAME}です。"),
        ("a.html", f'<h2 id="{NAME}">{NAME}</h2><a href="#{NAME}">説明</a>'),
        ("a.rst", f"`{NAME}`__ と :term:`{NAME} <語>` と `語`_ は、{NAME}です。"),
        ("a.adoc", f"<<{NAME},{NAME}>>を見る。"),
        ("a.tex", rf"\href{{b.html}}{{{NAME}}}\label{{{NAME}}}"),
    ],
)
def test_text_that_is_only_shown_may_change(refusals, name, text):
    assert set(refusals(name, text)) == {None}


def test_where_references_are_looked_for(refusals, write, tmp_path):
    heading, link = f"# {NAME}\n", f"[説明](a.md#{NAME})"
    far = write("other/b.md", link)
    write("docs/broken.md", b"\0")
    assert refusals("docs/a.md", heading) == [None]
    assert "a.md refers" in refusals("docs/a.md", f"{heading}\n{link}")[0]
    assert "b.md refers" in refusals("docs/a.md", heading, others=[far])[0]
    assert "c.md refers" in refusals("docs/a.md", heading, unsaved={Path("c.md"): link})[0]
    (tmp_path / ".git").mkdir()
    assert "b.md refers" in refusals("docs/a.md", heading)[0]
    assert refusals("docs/a.md", heading, unsaved={far: ""}) == [None]
