"""The values on Docs that are cut, exported, or spelt in unusual characters."""

import json
import unicodedata

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_newsense.pipeline.docs import _EXTENSIONS
from spacy_newsense.readers.labels import read_labels
from spacy_newsense.readers.passage import normalize

UNUSUAL = [
    "彼の葛\U000e0100藤は長く続いた。",
    "辻\U000e0100褄が合わない話に腹が立つ。",
    "ｻｰﾊﾞｰのﾃﾞｰﾀを保存してﾎﾞｰﾙを投げる｡",
    unicodedata.normalize("NFD", "学校でボールを投げたので、腹が立った。"),
    "本を読む時\u200b間がない。",
    "\ufeff⽇本語の⽂章を書く❤\ufe0f",
]


def by_word(doc):
    """A word that the tokenizer has split has its values on each part."""
    values = [(t._.sense, t._.sense_confidence, t._.new_sense_score) for t in doc]
    return [each for each in dict.fromkeys(values) if any(each)]


def expressions(doc):
    return [(normalize(span.text), span._.sense) for span in doc.spans["expressions"]]


@pytest.mark.parametrize("text", UNUSUAL)
def test_unusual_characters_give_the_command_lines_results(nlp, newsense, write, text):
    doc, clean = nlp(text), nlp(normalize(text))
    assert (by_word(doc), expressions(doc)) == (by_word(clean), expressions(clean))
    printed = newsense("senses", str(write("a.txt", text)), "--format", "json").stdout
    senses = {json.loads(line)["sense"] for line in printed.splitlines()}
    assert {token._.sense for token in doc} - {None} <= senses
    assert by_word(doc)


def test_a_doc_of_mode_a_stays_in_mode_a():
    nlp = spacy.blank("ja")
    nlp.add_pipe("newsense")
    assert by_word(nlp("運転手がﾊﾞｽを止めた。")) == by_word(nlp("運転手がバスを止めた。"))


def test_each_part_of_a_split_word_has_its_sense_and_explanation(pipeline):
    nlp = pipeline(new_sense_threshold=0, targets=["時間"])
    doc = nlp("ﾃﾞｰﾀを読む時\u200b間がない。")
    parts = [token for token in doc if token._.sense]
    assert [token.text for token in parts] == ["時", "間"]
    assert [span.text for span in doc.spans["new_senses"]] == ["時\u200b間"]
    assert {nlp.get_pipe("newsense").explain(token)["word"] for token in parts} == {"時間"}


@pytest.mark.parametrize("text", ["ｶﾞｲﾄﾞ意外は入れない。", "ガイド意\u200b外は入れない。"])
def test_a_suggestion_replaces_its_span(pipeline, listed_typos, text):
    doc = pipeline(typo_kinds=["conversion"])(text)
    (span,) = doc.spans["typos"]
    fixed = text[: span.start_char] + span._.suggestions[0] + text[span.end_char :]
    assert normalize(fixed) == "ガイド以外は入れない。"


def test_initialize_finds_a_label_after_half_width_kana(pipeline):
    nlp, text = pipeline(), "ﾃﾞｰﾀﾍﾞｰｽが例外を投げる。"
    example = Example(nlp.make_doc(text), nlp.make_doc(text))
    example.reference[-2]._.sense = "送出"
    nlp.initialize(lambda: [example])
    rows = nlp.get_pipe("newsense").annotator.model.additions.rows
    assert rows == (("データベースが例外を", "投げる", "。", "送出"),)


def test_a_doc_cut_from_another_keeps_no_stale_value(nlp, pipeline):
    cut = nlp("雨が降る。本を読む時間がない。")[4:].as_doc(copy_user_data=True)
    cut.user_data["mine"] = 1
    again = pipeline(targets=["時間"])(cut)
    assert [token.text for token in again if token._.sense or token._.new_sense_score] == ["時間"]
    assert again.user_data["mine"] == 1


@pytest.mark.parametrize("text", ["", "OK", "時間がない。", "関係者意外は腹が立つ。"])
def test_every_attribute_goes_to_json_and_back(nlp, annotations, text):
    doc = nlp(text)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    for each in (doc, stored):
        exported = json.loads(json.dumps(each.to_json(underscore=sorted(_EXTENSIONS))))
        assert len(exported.get("underscore_span", {}).get("suggestions", [])) == len(doc.spans["typos"])
        assert annotations(Doc(nlp.vocab).from_json(exported)) == annotations(doc)


def test_an_annotated_docbin_gives_the_senses_of_its_words_as_labels(nlp, tmp_path):
    doc = nlp("その態度には例外を投げる。")
    doc[-2]._.sense = "送出する"
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "a.spacy")
    labels = {each.text[each.start : each.end]: each.sense for each in read_labels(tmp_path / "a.spacy")}
    assert labels["投げる"] == "送出する"
    assert labels["例外"] == "例外(れいがい)#1"
    assert labels["には"].startswith("には#")
    assert not {"に", "は", "を"} & labels.keys()


@pytest.mark.filterwarnings("ignore:.W102.")
def test_joined_docs_keep_their_values(nlp):
    def values(*docs):
        tokens = [(each._.sense, each._.sense_tags, each._.new_sense_score) for doc in docs for each in doc]
        return tokens, [(each.text, each._.suggestions) for doc in docs for each in doc.spans["typos"]]

    docs = list(nlp.pipe(["本を読んだ。", "設定をを変更することができます。"]))
    assert all(values(*docs))
    assert values(Doc.from_docs(docs)) == values(*docs)
