import numpy as np
import pytest

from spacy_newsense.annotations.reading import read
from spacy_newsense.novelty.features import NAMES
from spacy_newsense.novelty.setting import Setting, setting_of
from spacy_newsense.novelty.shapes import shapes_of
from spacy_newsense.store.folder import load_model


@pytest.mark.parametrize(
    "marked",
    [
        "外部のAPIを[叩いて]結果を保存する。",
        "このスクリプトは大量のログを[吐く]。",
        "巨大なファイルを開くとメモリを[食う]。",
    ],
)
def test_jargon_is_flagged(nlp, word, marked):
    assert word(nlp, marked)._.is_new_sense


@pytest.mark.parametrize(
    "text",
    [
        "◆お知らせ",
        "文責：みどり",
        "この掃除機は水洗いもOK！",
        "使わなくなったので先月ジムを退会した。",
        "雲が切れて、丸い月が湖に映った。",
        "新しいサーバーの設定を勉強している。",
        "映画『沼の叩き方』が来月公開される。",
        "彼の失礼な態度に腹が立った。",
    ],
)
def test_ordinary_text_is_not(nlp, text):
    assert [span.text for span in nlp(text).spans["new_senses"]] == []


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("庭の[石を拾う。", []),
        ("昨日[荷物が届いた。", []),
        ("[窓掃除を手伝う。", ["before_noun"]),
        ("山田[商店で買う。", ["after_noun", "beside_name"]),
        ("食べて[みる。", ["is_auxiliary"]),
        ("『夜の[沼の底』を読んだ。", ["in_title"]),
        ("『夜』の[沼を見た。", []),
        ("■[概要", ["without_predicate", "without_particle"]),
    ],
)
def test_settings(located, marked, expected):
    contexts, positions = located(marked)
    setting = setting_of(contexts, shapes_of(contexts.tokens), positions, positions, np.array([False]))
    assert [name for name, holds in setting._asdict().items() if holds[0] and name != "has_case"] == expected


def test_no_doubtful_setting_raises_a_score():
    doubts = [NAMES.index(name) for name in Setting._fields if name != "has_case"]
    assert load_model().novelty.weights[:, doubts].max() <= 0


def test_repeating_a_use_in_other_paragraphs_does_not_change_its_score(nlp, word):
    sentence = "子どもが[熱]を出した。"
    repeated = word(nlp, sentence + "\n\n子どもが熱を出した。" * 9)
    assert repeated._.new_sense_score == word(nlp, sentence)._.new_sense_score


def test_one_position_is_scored_as_among_all(located):
    contexts, (position,) = located("例外を[投げる。ボールを投げる。")
    everything, alone = (
        read(load_model(), contexts, wanted) for wanted in (None, np.arange(len(contexts.tokens)) == position)
    )
    assert alone.scores.score.tolist() == everything.scores.score[everything.units.head == position].tolist()


def test_a_flagged_use_of_a_listed_slang_sense_has_that_sense(nlp, word):
    token = word(nlp, "その発言がツイッターで[炎上]している。")
    assert token._.is_new_sense
    assert token._.sense == nlp.get_pipe("newsense").explain(token)["dictionary_sense"]["sense"]


def test_scores_near_1_still_rank():
    novelty = load_model().novelty
    scores = novelty.score_of(novelty.log_odds_at(0.9995) + np.array([0, 0.2, 1, 3, 6]))
    assert scores[0] == 0.9995
    assert (np.diff(scores) > 0).all()


def test_explain_says_what_a_word_is_used_like(nlp, word):
    explain = nlp.get_pipe("newsense").explain
    used_like = explain(word(nlp, "朝はコーヒーを一杯[キメる]。"))["used_like"]
    assert "飲む" in used_like
    assert "決める" not in used_like


def test_explain_shows_a_field_sense_only_where_it_fits(nlp, word):
    explain = nlp.get_pipe("newsense").explain
    listed = explain(word(nlp, "メモリ不足でサーバーが[落ち]た。"))["dictionary_sense"]
    assert (listed["sense"].partition("#")[0], listed["tags"]) == ("落ちる(おちる)", ["comp"])
    assert explain(word(nlp, "風で木の実が地面に[落ち]た。"))["dictionary_sense"] is None
