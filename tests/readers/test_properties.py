"""Whatever a file holds, a reader gives true places or an InputError."""

import json
import re
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_newsense.errors import InputError
from spacy_newsense.readers import read_text
from spacy_newsense.readers.labels import read_labels
from spacy_newsense.readers.passage import JAPANESE

quick = settings(
    max_examples=50, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
KANJI = re.compile("[\u4e00-\u4eff]")
COMMON = [
    *"\n\n\r\t \u3000。、はｶﾞ\u3099\u200b😀*_`[]()<>{}&|\\#-!\"',;=$%",
    "\n\n",
    "\r\n",
    "    ",
    "《よみ》",
]
HTML = '<p>¦<b>¦</b>¦<br>¦<rt>¦<code>¦</code>¦<pre>¦<script>¦<a b="¦<!--¦-->¦<![¦&amp;¦&#¦http://'
MARKDOWN = (
    f"{HTML}¦> ¦- ¦1. ¦```¦---\n¦](¦[^¦]: ¦\n|-|-|\n¦\n: ¦<!-- newsense-disable-next-line -->¦\n:::¦"
    '\n!!! a ¦\n=== "a"\n¦\n```{note}¦\n```{eval-rst}\n¦{ref}`¦$$¦^[¦]{.a}¦[@a]¦'
    "\n<Tab>\n¦</Tab>¦{/*¦*/}¦\nexport a¦\n% "
)
SYNTAX = {
    "a.txt": "｜¦《¦》¦［＃¦］¦|よみ}¦http://",
    "a.html": HTML,
    "a.md": MARKDOWN,
    "a.mdx": MARKDOWN,
    "a.rst": "::\n\n ¦\n.. ¦note:: ¦code::¦csv-table::\n\n ¦\n====\n¦:ref:`¦``¦**¦`_¦\n- ¦\n:a: ¦\n| ¦[#a] ¦"
    "\n\n+--+--+\n|語|語|\n+--+--+\n¦\n\n== ==\n語 語\n== ==\n¦\n  :caption: ",
    "a.adoc": "\n----\n¦\n|===\n¦\n== ¦\n* ¦\n.¦:: ¦\n// ¦footnote:[¦link:a[¦<<a,¦>>¦**¦"
    " +\n¦\n[source]\n¦((¦))",
    "a.re": "@<b>{¦@<code>{¦@<ruby>{¦@<m>$¦\n//list[a][¦]{\n¦\n//}\n¦\n//table{\n¦\n= ¦\n * ¦\n : ¦\n#@# ",
    "a.tex": r"\textbf{¦\footnote{¦\label{¦\cite{a}¦\foo¦\item¦\\¦\[¦\]¦\begin{a}¦\end{a}¦\verb|¦{\tt ¦~¦"
    r"\begin{verbatim}¦\end{verbatim}¦\ruby{¦}{",
    "a.po": '\nmsgid "a"\nmsgstr "¦"\n"¦"\n¦\\n¦\\"¦%s¦<b>¦``¦\n# ',
    "a.json": '"¦", "¦": "¦\\n¦\\u3042¦%s¦<b>',
    "a.py": '\n# ¦"""¦f"{¦}"¦\\n¦\\u3042¦%s¦" \n"',
    "a.tsx": "// ¦/*¦*/¦`${¦}`¦<p>¦</p>¦\n * ",
    "a.sh": '\n# ¦"$a¦${a}¦$(¦<<E\n¦\nE\n',
    "a.yml": "\na: ¦\n- ¦\n  ¦: |\n ¦: >\n ¦''¦ # ¦\n---\n¦&a ¦? ",
    "a.csv": ',"¦",¦""¦"\n',
    "a.vtt": "\n\n00:01.000 --> 00:02.000\n¦<v a>¦<rt>¦\n- ¦（¦）¦：¦→¦\nNOTE ¦{\\an8}",
}


@st.composite
def documents(draw, name="a.md"):
    """Each kanji occurs once, so that a place that is off by one occurrence shows."""
    fragments = st.one_of(
        st.just("語"),
        st.sampled_from(COMMON),
        st.sampled_from(SYNTAX[name].split("¦")),
        st.sampled_from(["語", "語を"]) | st.characters(codec="utf-8", max_codepoint=0x2EFF, min_codepoint=1),
    )
    kanji = map(chr, count(0x4E00))
    return re.sub("語", lambda _: next(kanji), "".join(draw(st.lists(fragments, min_size=5, max_size=40))))


def readable(name, saved):
    """The passages that come before any error."""
    passages = []
    with suppress(InputError):
        passages.extend(read_text(saved, name))
    return passages


def escaped(text):
    return json.dumps(text)[1:-1]


def notebook(markdown, **options):
    cell = {"cell_type": "markdown", "source": markdown.splitlines(keepends=True)}
    return json.dumps({"cells": [cell]}, indent=1, **options)


def assert_true_places(name, saved):
    lines = re.split("\r\n|\r|\n", saved)
    seen = []
    for passage in readable(name, saved):
        for kanji in KANJI.finditer(passage.text):
            place = passage.locate(*kanji.span())
            assert kanji[0] in lines[place.line - 1][place.column - 1 : place.end_column - 1]
            assert place.text == kanji[0]
            seen.append(kanji[0])
    assert len(seen) == len(set(seen))


@pytest.mark.parametrize("name", SYNTAX)
@quick
@given(st.data())
def test_places_are_true(name, data):
    assert_true_places(name, data.draw(documents(name)))


@quick
@given(documents())
def test_places_are_true_inside_json(text):
    assert_true_places("a.jsonl", json.dumps({"text": text}, ensure_ascii=False))
    assert_true_places("a.ipynb", notebook(text, ensure_ascii=False))


@pytest.mark.parametrize("name", [*SYNTAX, "a.ipynb"])
@settings(quick, max_examples=25)
@given(st.data())
def test_an_edit_changes_only_the_wanted_characters(corrected, name, data):
    saved = data.draw(documents("a.md" if name == "a.ipynb" else name)).replace("\r", "")
    saved = notebook(saved) if name == "a.ipynb" else saved
    try:
        before = "".join(passage.text for passage in read_text(saved, name))
    except InputError:
        return
    for kanji in KANJI.findall(before)[:3]:
        for meant in ("替", f"{kanji}替"):
            if (edited := corrected(name, saved, kanji, meant)) is not None:
                after = "".join(passage.text for passage in read_text(edited, name))
                # Whether lines are joined depends on their lengths, and a joint may be a space or an address.
                assert JAPANESE.findall(after) == JAPANESE.findall(before.replace(kanji, meant))
                assert edited in (saved.replace(kanji, meant), saved.replace(escaped(kanji), escaped(meant)))


@quick
@given(st.text(st.characters(min_codepoint=1, codec="utf-8") | st.sampled_from('あ\\n\n"')))
def test_json_escapes_change_nothing(texts, text):
    escaped, plain = (json.dumps({"text": text}, ensure_ascii=each) for each in (True, False))
    assert texts("a.jsonl", escaped) == texts("a.jsonl", plain)


@pytest.mark.parametrize(
    "name", [*SYNTAX, "a.ipynb", "a.eml", "a.jsonl", "a.jsonl.gz", "a.docx", "a.pdf", "a.epub"]
)
@settings(quick, max_examples=8)
@given(st.binary())
def test_any_bytes_give_prose_or_an_input_error(texts, name, content):
    with suppress(InputError):
        assert all(texts(name, content))


@quick
@given(documents())
def test_any_sheet_gives_true_labels_or_an_input_error(write, text):
    with suppress(InputError):
        for label in read_labels(write("a.csv", f"left,word,sense,right\n,{text},a,{text}")):
            assert label.text[label.start : label.end].strip() and label.sense
