"""`doc.spans["entries"]`, and the headword, reading and tags of tokens and spans."""

from itertools import pairwise

import pytest
import spacy
from spacy.tokens import DocBin

TEXT = "しかし、彼女にとって三月の自動販売機は高いかもしれない。昔の歌を思い出すと腹も立つ。"


def entries(doc):
    return [(span.text, span._.sense_entry) for span in doc.spans["entries"]]


def test_the_entries_are_in_order_and_cover_the_words(nlp):
    doc = nlp(TEXT)
    spans = list(doc.spans["entries"])
    assert all(before.end <= after.start for before, after in pairwise(spans))
    assert {token.i for span in spans for token in span} == {token.i for token in doc if not token.is_punct}
    assert {"しかし", "彼女", "にとって", "三月", "かもしれない", "腹も立つ"} <= {span.text for span in spans}


def test_both_split_modes_give_the_same_entries(nlp):
    short = spacy.blank("ja")
    short.add_pipe("newsense")
    assert entries(short(TEXT)) == entries(nlp(TEXT))
    assert {token._.sense for token in short("歌を思い出す")[2:]} == {"思い出す(おもいだす)#1"}


def test_a_token_takes_the_sense_of_its_grammar_pattern_and_a_lone_particle_none(nlp):
    doc = nlp("旅行について話す。")
    assert [token._.sense_headword for token in doc] == ["旅行", *["について"] * 3, "話す", None]
    doc = nlp("本を手にとって見る。")
    assert "にとって" not in [span._.sense_headword for span in doc.spans["entries"]]
    assert doc[1]._.sense is None
    assert doc.spans["entries"][1]._.sense.startswith("を")


@pytest.mark.parametrize(
    ("marked", "headword", "reading"),
    [
        ("昼は[カレー]を食べた。", "カレー", "カレー"),
        ("手紙を[読ん]だ。", "読む", "よむ"),
        ("[ねこ]が鳴く。", "猫", "ねこ"),
    ],
)
def test_the_headword_is_as_people_write_it(nlp, word, marked, headword, reading):
    token = word(nlp, marked)
    assert (token._.sense_headword, token._.sense_reading) == (headword, reading)


def test_tags_are_always_a_list_also_when_stored(nlp):
    stored = DocBin(store_user_data=True, docs=[nlp("メモリ不足でサーバーが落ちた。")])
    (doc,) = DocBin().from_bytes(stored.to_bytes()).get_docs(nlp.vocab)
    assert [token._.sense_tags for token in doc[-3:]] == [["comp"], [], []]
    assert doc.spans["entries"][-2]._.sense_tags == ["comp"]
    assert doc[:4]._.sense_tags == []


def test_targets_limit_the_entries(pipeline):
    doc = pipeline(targets=["腹", "歌"])(TEXT)
    assert [span.text for span in doc.spans["entries"]] == ["歌", "腹も立つ"]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "。", "abc", "X", "25", "😀"])
def test_a_text_without_words(nlp, text):
    doc = nlp(text)
    assert not any(token._.is_new_sense for token in doc)
    assert not doc.spans["entries"]
