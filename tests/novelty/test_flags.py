import numpy as np
import pytest

from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.arrays import keys_of
from spacy_newsense.novelty.judge import agreement
from spacy_newsense.novelty.setting import SETTINGS, settings_of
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
        ("[窓掃除を手伝う。", ["before a noun"]),
        ("山田[商店で買う。", ["after a noun", "beside a name"]),
        ("食べて[みる。", ["an auxiliary"]),
        ("『夜の[沼の底』を読んだ。", ["in a title"]),
        ("『夜』の[沼を見た。", []),
        ("■[概要", ["in a list", "no full stop", "no predicate", "no particle"]),
    ],
)
def test_settings(located, marked, expected):
    contexts, positions = located(marked)
    (holds,) = settings_of(contexts, shapes_of(contexts.tokens), positions)
    assert np.array(SETTINGS)[holds].tolist() == expected


def test_no_setting_raises_a_score():
    assert load_model().novelty.judge.setting_slopes.max() <= 0


def test_only_uses_of_one_word_in_one_text_agree():
    words, texts = keys_of(["a", "a", "b", "a"]), np.array([0, 0, 0, 1])
    columns = agreement(np.array([1.0, 5.0, 9.0, 9.0]), words, texts)
    assert columns.tolist() == [[2, 0.5], [-2, 0.5], [0, 0], [0, 0]]


def test_a_like_use_in_the_same_doc_supports_a_use(nlp, word):
    alone = word(nlp, "試しに[叩いて]みる。")._.new_sense_score
    assert word(nlp, "試しに[叩いて]みる。\n\n外部のAPIを叩いて結果を保存する。")._.new_sense_score > alone


def test_one_position_is_scored_as_among_all(located):
    contexts, positions = located("APIを[叩く。太鼓を叩く。田中さんが3回笑った。")
    annotator = Annotator(load_model())
    among_all = annotator.scores(contexts, contexts.targets).score
    assert annotator.scores(contexts, positions).score == among_all[contexts.targets == positions]


def test_a_word_that_the_prose_lacks_is_compared_with_a_neighbours_uses(located):
    contexts, positions = located("縁側で[甜茶を飲んだ。", "[ズンバラボンを見た。")
    model = load_model()
    assert model.novelty.known.uses_of(contexts.word[positions]).tolist() == [0, 0]
    assert np.isnan(Annotator(model).scores(contexts, positions).score).tolist() == [False, True]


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
