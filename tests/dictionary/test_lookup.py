"""`lookup`, `sense_entry`, and Matcher patterns on the extensions."""

import json

import pytest
from spacy.matcher import Matcher

from spacy_newsense import InputError, ModelError, lookup

TIME = 1315920
TEXT = "田中さんは空港まで二時間かかると言い、本を読む時間がないと嘆いた。"


def test_an_entry_is_plain_values():
    entry = lookup("時間")[0]
    assert (entry["entry"], entry["spellings"], entry["readings"]) == (TIME, ["時間"], ["じかん"])
    hour = entry["senses"][1]
    assert (hour["sense"], hour["glosses"]) == ("時間(じかん)#2", ["hour"])
    assert "n" in hour["pos"]
    assert json.loads(json.dumps(entry)) == entry


def test_tags_name_the_field():
    assert any("comp" in sense["tags"] for entry in lookup("ドライバー") for sense in entry["senses"])


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("じかん", "時間"),
        (" 時間\n", "時間"),
        ("時間(じかん)", "時間"),
        ("時間(じかん)#2", "時間"),
        ("食べました", "食べる"),
        ("勉強している", "勉強"),
        ("腹が立つ", "腹が立つ"),
        ("腹が立ちました", "腹が立つ"),
    ],
)
def test_words_expressions_and_names_are_found(text, spelling):
    assert spelling in lookup(text)[0]["spellings"]


def test_a_spelling_gives_all_its_entries():
    assert {"からい", "つらい"} <= {entry["readings"][0] for entry in lookup("辛い")}


@pytest.mark.parametrize(
    "text", ["", " ", "ぽぽぽぽぽん", "時間(じかん)#99", "時間(とき)#1", "#", "\0", "\ud800"]
)
def test_what_the_dictionary_lacks_gives_nothing(text):
    assert lookup(text) == []


def test_errors(tmp_path):
    with pytest.raises(InputError, match="needs a string"):
        lookup(None)
    with pytest.raises(ModelError, match="no model folder"):
        lookup("時間", model_path=tmp_path / "missing")


def test_each_sense_leads_to_its_entry(nlp):
    doc = nlp(TEXT + "バスに乗って、もうボタンを押した。")
    named = [each for each in [*doc, *doc.spans["expressions"]] if each._.sense]
    assert len(named) > 10
    for each in named:
        (entry,) = lookup(each._.sense)
        assert entry["entry"] == each._.sense_entry
        assert each._.sense in [sense["sense"] for sense in entry["senses"]]
    assert {token._.sense_entry for token in doc if not token._.sense} == {0}


def test_a_taught_sense_has_no_entry(pipeline, word, users_model):
    token = word(pipeline(model_path=users_model), "引数が不正なときは例外を[投げる]。")
    assert (token._.sense, token._.sense_entry) == ("送出する", 0)


def matches(doc, *extensions):
    matcher = Matcher(doc.vocab)
    matcher.add("found", [[{"_": each} for each in extensions]])
    return [(span.start_char, span.text) for span in matcher(doc, as_spans=True)]


@pytest.mark.parametrize("entry", [TIME, {"IN": [TIME, 1]}, {"==": TIME}])
def test_matcher_compares_the_entry(nlp, entry):
    assert matches(nlp(TEXT), {"sense_entry": entry}) == [(10, "時間"), (23, "時間")]


def test_matcher_finds_every_word_with_an_entry(nlp):
    doc = nlp(TEXT)
    assert matches(doc, {"sense_entry": {">": 0}}) == [(each.idx, each.text) for each in doc if each._.sense]


def test_matcher_finds_one_sense(nlp):
    assert matches(nlp(TEXT), {"sense": {"IN": ["時間(じかん)#2"]}}) == [(10, "時間")]


@pytest.mark.parametrize(
    "pattern", [{"sense": "時間(じかん)#2"}, {"sense": {"REGEX": "."}}, {"new_sense_score": {">": 0.9}}]
)
def test_the_patterns_that_the_manual_warns_of_do_raise(nlp, pattern):
    with pytest.raises(TypeError):
        matches(nlp(TEXT), pattern)


def test_matcher_finds_new_senses(pipeline):
    doc = pipeline(new_sense_threshold=0.2)("引数が不正なときは例外を投げる。")
    expected = [(span.start_char, span.text) for span in doc.spans["new_senses"]]
    assert matches(doc, {"is_new_sense": True}) == expected != []
