"""Expressions, through the component with the bundled model."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_newsense import lookup


@pytest.fixture(scope="module", params=["A", "C"])
def either_mode(request):
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": request.param}}})
    nlp.add_pipe("newsense")
    return nlp


def spans(doc):
    return [
        (span.text, span._.sense, span._.sense_gloss, span._.sense_entry, span._.sense_confidence)
        for span in doc.spans["expressions"]
    ]


def uses(doc, expression):
    (entry,) = lookup(expression)
    return [span.text for span in doc.spans["expressions"] if span._.sense_entry == entry["entry"]]


@pytest.mark.parametrize(
    ("marked", "expression"),
    [
        ("息子の嘘に[腹が立っ]た。", "腹が立つ"),
        ("この問題には[手を焼い]ている。", "手を焼く"),
        ("使いに出た店員が[油を売っ]ている。", "油を売る"),
        ("後輩の[足を引っ張る]な。", "足を引っ張る"),
        ("あの言い方には[腹も立つ]。", "腹が立つ"),
        ("本当に[腹の立つ]話だ。", "腹が立つ"),
        ("その態度に[腹がひどく立っ]た。", "腹が立つ"),
        ("あの態度には[はらが立つ]。", "腹が立つ"),
        ("同僚に[足を引っ張ら]れた。", "足を引っ張る"),
        ("強敵には[歯が立ちません]でした。", "歯が立たない"),
        ("値段が高くて[手が出ない]。", "手が出ない"),
        ("難しくて[手も足も出なかっ]た。", "手も足も出ない"),
        ("[猫の手も借りたい]ほど忙しい。", "猫の手も借りたい"),
        ("机の上の本が[目に入っ]た。", "目に入る"),
        ("皿の料理を[口にし]た。", "口にする"),
    ],
)
def test_an_expression_is_found_however_it_is_worded(either_mode, marked, expression):
    doc = either_mode(marked.replace("[", "").replace("]", ""))
    assert uses(doc, expression) == [marked[marked.index("[") + 1 : marked.index("]")]]


@pytest.mark.parametrize(
    "text",
    [
        "その店は食用の油を売っている。",
        "風呂場で足を洗った。",
        "包丁で手を切った。",
        "転んで腕の骨が折れた。",
        "ポケットに手を入れて歩く。",
        "窓から山が見える。",
        "先生に質問した。",
        "旅行に行く話があった。",
        "そこを突かれた。",
        "腕がだいぶ太くなった。",
        "問題はその腹。が立つ",
        "問題はその腹が\n\n立つ",
    ],
)
def test_literal_uses_and_look_alikes_are_not_expressions(either_mode, text):
    assert spans(either_mode(text)) == []


@pytest.mark.parametrize(
    ("figure", "gloss", "literal"),
    [
        ("せっかくの話に水を差すな。", "hinder", "花瓶に水を差す。"),
        ("その発言が議論に火をつけた。", "spark", "マッチでろうそくに火をつけた。"),
        ("権力者に尻尾を振る評論家だ。", "flatter", "犬が尻尾を振っている。"),
    ],
)
def test_an_entry_that_starts_with_the_literal_sense_gives_only_the_figure(nlp, figure, gloss, literal):
    ((_, _, found, _, _),) = spans(nlp(figure))
    assert gloss in found
    assert spans(nlp(literal)) == []


def test_a_span_names_its_entry_and_sense(nlp):
    doc = nlp("息子の嘘に腹が立った。")
    ((_, sense, gloss, entry, confidence),) = spans(doc)
    assert (sense, entry) == ("腹が立つ(はらがたつ)#1", lookup("腹が立つ")[0]["entry"])
    assert "angry" in gloss
    assert 0.5 < confidence <= 1


def test_the_longer_of_two_is_kept(nlp):
    doc = nlp("腹を割って話そう。")
    assert (uses(doc, "腹を割って話す"), uses(doc, "腹を割る")) == (["腹を割って話そう"], [])


@pytest.mark.parametrize(
    "marked",
    ["息子の嘘に[腹]が立った。", "この問題には手を[焼い]ている。", "店員がどこかで[油]を売っている。"],
)
def test_its_words_are_neither_confidently_literal_nor_new(pipeline, word, marked):
    token = word(pipeline(new_sense_threshold=0), marked)
    assert token._.sense_confidence < 0.5
    assert not token._.is_new_sense


def test_a_literal_word_keeps_its_confidence(nlp, word):
    token = word(nlp, "その店は食用の[油]を売っている。")
    assert "oil" in token._.sense_gloss
    assert token._.sense_confidence > 0.5


def test_targets_choose_expressions_by_their_words(pipeline):
    doc = pipeline(targets=["腹"])("息子の嘘に腹が立ち、手を焼いている。")
    assert [span.text for span in doc.spans["expressions"]] == ["腹が立ち"]


def test_a_second_run_replaces_them(nlp, pipeline):
    doc = pipeline(targets=["息子"]).get_pipe("newsense")(nlp("息子の嘘に腹が立った。"))
    assert spans(doc) == []
    assert (doc[4:7].text, doc[4:7]._.sense, doc[4:7]._.sense_entry) == ("腹が立っ", None, 0)


def test_they_survive_a_doc_bin(nlp):
    doc = nlp("息子の嘘に腹が立った。")
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (read,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert spans(read) == spans(doc) != []


PIECES = st.sampled_from(
    ["腹", "が", "も", "立つ", "立た", "ない", "手を", "焼く", "気に", "し", "。", "\n", "とても"]
)


@given(st.lists(st.lists(PIECES, max_size=8).map("".join), max_size=5))
def test_they_do_not_depend_on_the_batch(nlp, texts):
    texts = [*texts, "腹が", "立つ", "腹が立つ"]
    assert [spans(doc) for doc in nlp.pipe(texts)] == [spans(nlp(text)) for text in texts]
