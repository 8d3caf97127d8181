"""Whatever a file holds, a reader gives true places or an InputError."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_newsense.errors import InputError
from spacy_newsense.readers import read_passages
from spacy_newsense.readers.labels import read_labels

quick = settings(
    max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
SYNTAX = [
    *"\n\r\t \u3000。、ｶﾞ\u3099\u200b😀*_`[]()<>&|\\#-!\"',;=",
    *"\n\n|\r\n|> |- |1. |    |```|---\n|](|[^|]: |<p>|<b>|</b>|<br>|<rt>|<code>|<!--|-->|<![|&amp;|&#|http://".split(
        "|"
    ),
    "\n|-|-|\n",
    "<!-- newsense-disable-next-line -->",
]
FRAGMENTS = st.one_of(
    st.just("語"),
    st.sampled_from(SYNTAX),
    st.characters(codec="utf-8", max_codepoint=0x2EFF, min_codepoint=1),
)


@st.composite
def documents(draw):
    """Each kanji occurs once, so that a place that is off by one occurrence shows."""
    pieces = draw(st.lists(FRAGMENTS, max_size=40))
    return "".join(chr(0x4E00 + index) if piece == "語" else piece for index, piece in enumerate(pieces))


def assert_true_places(path, saved):
    lines = re.split("\r\n|\r|\n", saved)
    seen = []
    for passage in read_passages(path):
        for kanji in re.finditer("[\u4e00-\u4eff]", passage.text):
            place = passage.locate(*kanji.span())
            assert kanji[0] in lines[place.line - 1][place.column - 1 : place.end_column - 1]
            assert place.text == kanji[0]
            seen.append(kanji[0])
    assert seen == sorted(set(seen))


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@quick
@given(documents())
def test_places_are_true(write, name, saved):
    assert_true_places(write(name, saved), saved)


@quick
@given(documents())
def test_places_are_true_in_json_lines(write, text):
    saved = json.dumps({"text": text}, ensure_ascii=False)
    assert_true_places(write("a.jsonl", saved), saved)


@quick
@given(st.text(st.characters(min_codepoint=1, codec="utf-8") | st.sampled_from('あ\\n\n"')))
def test_json_escapes_change_nothing(texts, text):
    escaped, plain = (json.dumps({"text": text}, ensure_ascii=each) for each in (True, False))
    assert texts("a.jsonl", escaped) == texts("a.jsonl", plain)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.jsonl", "a.jsonl.gz", "a.docx"])
@settings(quick, max_examples=30)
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
