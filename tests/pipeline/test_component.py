"""The component with the bundled model."""

import json
import math
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_newsense import InputError
from spacy_newsense.pipeline.docs import tokens_of
from spacy_newsense.readers.passage import normalize
from spacy_newsense.text.tokenizer import tokenize

TYPO = "関係者意外は立ち入り禁止です。"
JARGON = "引数が不正なときは例外を投げる。"
TEXTS = [
    "空港まで二時間かかる。",
    TYPO,
    "",
    JARGON,
    "　",
    "本を読む時間がない。雨が降ったので傘を差して駅まで歩いた。",
]


@pytest.fixture(scope="module")
def ginza():
    nlp = spacy.load("ja_ginza")
    nlp.add_pipe("newsense")
    return nlp


@pytest.fixture(scope="module")
def mode_a():
    nlp = spacy.blank("ja")
    nlp.add_pipe("newsense")
    return nlp


@pytest.mark.parametrize("host", ["ginza", "mode_a"])
@pytest.mark.parametrize(
    ("marked", "sense", "gloss"),
    [
        ("空港まで二[時間]かかる", "時間(じかん)#2", "hour"),
        ("本を読む[時間]がない", "時間(じかん)#1", "time"),
    ],
)
def test_context_decides_the_sense(request, word, host, marked, sense, gloss):
    token = word(request.getfixturevalue(host), marked)
    assert (token._.sense, token._.sense_gloss) == (sense, gloss)
    assert 0.5 < token._.sense_confidence <= 1


def test_ginza_and_the_tokenizer_alone_agree(ginza, nlp, annotations):
    assert [annotations(ginza(text)) for text in TEXTS] == [annotations(nlp(text)) for text in TEXTS]


def test_docs_and_sudachi_give_the_same_tokens(nlp):
    texts = [*TEXTS, "データを 読む。\r\n\r\nAPIの値", "ﾃﾞｰﾀを 読む。\r\n\r\nAPI\u200bの値❤️"]
    ours, theirs = tokenize(map(normalize, texts)), tokens_of([nlp.make_doc(text) for text in texts])
    assert [ours.form(each)[:4] for each in range(len(ours))] == [
        theirs.form(each)[:4] for each in range(len(ours))
    ]
    assert ours.starts.tolist() == theirs.starts.tolist()


@pytest.mark.parametrize(
    ("new", "ordinary"),
    [
        ("引数が不正なときは例外を[投げる]。", "投手が速いボールを[投げる]。"),
        ("アニメの[沼]にはまってグッズを買い集めた。", "森の奥の[沼]で水鳥が泳いでいる。"),
    ],
)
def test_jargon_stands_out(nlp, word, new, ordinary):
    assert word(nlp, new)._.new_sense_score > 0.9
    assert word(nlp, ordinary)._.new_sense_score < 0.6


def test_function_words_and_names_get_nothing(nlp, word):
    for token in (word(nlp, "本[を]読む。"), word(nlp, "[田中]さんが来た。")):
        assert (token._.sense, token._.new_sense_score, token._.is_new_sense) == (None, None, False)


def test_a_typo_has_suggestions(nlp):
    doc = nlp(TYPO)
    (typo,) = doc.spans["typos"]
    assert (typo.text, typo._.suggestions[0]) == ("意外", "以外")
    assert 0.5 < typo._.typo_score <= 1


@pytest.mark.parametrize("config", [{"typos": False}, {"allow": ["意外"]}, {"allow": ["関係者意外"]}])
def test_settings_silence_a_typo(pipeline, config):
    assert len(pipeline(**config)(TYPO).spans["typos"]) == 0


def test_an_allowed_phrase_allows_nothing_else(pipeline):
    assert len(pipeline(allow=["意外性", "管理者意外"])(TYPO).spans["typos"]) == 1


def test_the_threshold_decides_the_span_group(pipeline):
    doc = pipeline(new_sense_threshold=0.5, allow=["例外"])("例外を投げて値を返した。")
    reaching = [token.text for token in doc if (token._.new_sense_score or 0) >= 0.5 and token.text != "例外"]
    assert "投げ" in reaching
    assert [span.text for span in doc.spans["new_senses"]] == reaching
    assert [token.text for token in doc if token._.is_new_sense] == reaching


def test_targets_match_any_spelling_and_replace_earlier_values(nlp, pipeline):
    doc = pipeline(targets=["かかる"]).get_pipe("newsense")(nlp("空港まで時間が掛かった。"))
    assert [token.text for token in doc if token._.sense] == ["掛かっ"]


def test_targets_match_in_mode_a_and_with_suru():
    nlp = spacy.blank("ja")
    nlp.add_pipe("newsense", config={"targets": ["運転手", "勉強する"]})
    annotated = [token.idx for token in nlp("運転手が運転を勉強した。") if token._.sense]
    assert (0 in annotated, 4 in annotated, 7 in annotated) == (True, False, True)


def test_a_line_break_is_nothing_and_a_blank_line_is_a_boundary(nlp, annotations):
    assert annotations(nlp("速いボールを\n投げる")) == annotations(nlp("速いボールを投げる"))
    assert annotations(nlp("速いボールを\n\n投げる"))[0][-1] == annotations(nlp("投げる"))[0][0]
    assert annotations(nlp("速いボールを投げる"))[0][-1] != annotations(nlp("投げる"))[0][0]


def test_explain_names_the_evidence(nlp, word):
    token = word(nlp, "引数が不正なときは例外を[投げる]。")
    explained = nlp.get_pipe("newsense").explain(token)
    assert explained["new_sense_score"] == token._.new_sense_score
    assert explained["senses"][0]["sense"] == explained["sense"] == token._.sense
    literal = nlp.get_pipe("newsense").explain(word(nlp, "投手が速いボールを[投げる]。"))
    assert explained["lof"] > literal["lof"] > 0
    assert explained["generative"] > literal["generative"]
    assert {each["word"] for each in explained["context"]} == {"引数", "不正", "例外"}
    assert json.loads(json.dumps(explained, allow_nan=False)) == explained
    assert nlp.get_pipe("newsense").explain(token.nbor(-1))["senses"] == []


def test_score_compares_with_the_reference(nlp):
    reference = nlp.make_doc(f"本を読む時間がない。{TYPO}")
    reference[3]._.sense, reference[0]._.sense = "時間(じかん)#1", "another"
    reference.spans["typos"] = [reference.char_span(13, 15)]
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert (scores["sense_acc"], scores["typos_f"], scores["new_senses_f"]) == (0.5, 1.0, None)


def test_errors_say_what_to_do(nlp, pipeline):
    with pytest.raises(InputError, match="ja_ginza"):
        spacy.blank("en").add_pipe("newsense")
    with pytest.raises(InputError, match="make_doc"):
        nlp(Doc(nlp.vocab, words=["時間", "が", "ない"]))
    with pytest.raises(InputError, match="from 0 to 1"):
        pipeline(new_sense_threshold=99)


def test_other_pipelines_pay_nothing_for_the_entry_point():
    code = (
        "import spacy, sys; spacy.blank('en'); assert 'spacy_newsense.pipeline.factory' in sys.modules;"
        "assert not {'spacy_newsense.store.folder', 'sklearn', 'gensim'} & set(sys.modules);"
        "assert not spacy.tokens.Token.has_extension('sense')"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


PIECES = st.sampled_from([*TEXTS, "時間", "意外", "を", "\n", "\n\n", " ", "「", "ｶﾞ", "\0", "㍿", "𠮷"])
ANY_TEXT = st.lists(PIECES | st.text(max_size=8), max_size=8).map("".join)


@given(ANY_TEXT)
def test_any_text_gives_finite_values_and_true_offsets(nlp, text):
    doc = nlp(text)
    values = [value for token in doc for value in (token._.sense_confidence, token._.new_sense_score)]
    values += [span._.typo_score for span in doc.spans["typos"]]
    assert all(
        type(value) is float and math.isfinite(value) and 0 <= value <= 1
        for value in values
        if value is not None
    )
    tokens = tokenize([text])
    for position in range(len(tokens)):
        assert text[tokens.starts[position] : tokens.end(position)] == tokens.form(position).surface


@given(st.lists(ANY_TEXT, max_size=6), st.integers(1, 6))
def test_results_do_not_depend_on_the_batch(nlp, annotations, texts, batch_size):
    together = [annotations(doc) for doc in nlp.pipe(texts, batch_size=batch_size)]
    assert together == [annotations(nlp(text)) for text in texts]


def test_a_typo_is_not_a_new_sense_too(pipeline):
    doc = pipeline(new_sense_threshold=0)("管理者意外は停止できません。")
    assert [(span.text, span._.typo_kind) for span in doc.spans["typos"]] == [("意外", "conversion")]
    assert [span.text for span in doc.spans["new_senses"]] == ["管理者", "停止", "でき"]


@pytest.mark.parametrize("typos", [False, True])
@pytest.mark.parametrize("targets", [None, ["時間", "例外"]])
def test_reading_in_windows_changes_no_value(pipeline, monkeypatch, typos, targets):
    nlp = pipeline(typos=typos, targets=targets, new_sense_threshold=0.5)
    texts = [*TEXTS, "".join(TEXTS[number * number % 7 % 6] for number in range(40)), *TEXTS]

    def values():
        return [
            (
                doc.user_data,
                {name: [(span.start, span.end) for span in doc.spans[name]] for name in doc.spans},
            )
            for doc in nlp.pipe(texts)
        ]

    whole = values()
    monkeypatch.setattr("spacy_newsense.text.windows._SIZE", 40)
    assert values() == whole


def test_a_word_in_a_long_doc_is_explained_with_the_values_that_it_has(nlp):
    doc = nlp("".join(TEXTS * 5) + JARGON + "".join(TEXTS * 5))
    token = [each for each in doc if each.text == "投げる"][5]
    explanation = nlp.get_pipe("newsense").explain(token)
    assert (explanation["sense"], explanation["new_sense_score"]) == (token._.sense, token._.new_sense_score)


@pytest.mark.parametrize("mode", ["A", "C"])
@pytest.mark.parametrize(
    ("text", "written", "name"),
    [
        ("早口で聞き取れない。", "聞き取れ", "聞き取る"),
        ("荷物は窓口で受け取れます。", "受け取れ", "受け取る"),
        ("この冬は乗り切れる。", "乗り切れる", "乗り切る"),
        ("切符は売り切れた。", "売り切れ", "売り切れる"),
        ("ボタンが取れた。", "取れ", "取れる"),
    ],
)
def test_the_potential_of_a_compound_verb_is_that_verb(mode, text, written, name):
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": mode}}})
    nlp.add_pipe("newsense")
    doc = nlp(text)
    names = {span.text: span._.sense.partition("(")[0] for span in doc.spans["entries"]}
    assert names.get(written) == name
