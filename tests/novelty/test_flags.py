import numpy as np
import pytest
from spacy_newsense.novelty.precedents import WIDTH, Precedents
from spacy_newsense.novelty.score import rank_of

from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.annotations.options import NEW_SENSE_THRESHOLD
from spacy_newsense.arrays import keys_of
from spacy_newsense.novelty.judge import agreement
from spacy_newsense.novelty.setting import SETTINGS, settings_of
from spacy_newsense.novelty.shapes import shapes_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.lexicon import VECTOR_LENGTH
from training.novelty.examples import reported_words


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


def test_a_listed_word_without_a_vector_is_scored_from_its_glosses(located):
    contexts, positions = located("毎晩自分の名前で[エゴサする。")
    assert contexts.row[positions] == 0
    assert Annotator(load_model()).scores(contexts, positions).score > 0


def test_a_use_is_compared_with_its_own_words_nearest_precedent_of_each_verdict():
    along, across = np.zeros((2, WIDTH))
    along[:2], across[1:3] = VECTOR_LENGTH, VECTOR_LENGTH
    words = np.array([1, 1, 1, 2], dtype=np.uint64)
    precedents = Precedents(words, np.array([along, across, across, along]), np.array([1, 1, 0, 0], bool))
    likeness = precedents.likeness(np.array([1, 2, 3], dtype=np.uint64), np.array([along, -along, along]))
    assert likeness.tolist() == [[0.25, 1], [0, 0], [0, 0]]


def test_the_judge_remembers_no_word_that_it_is_tested_on():
    model = load_model()
    remembered = model.novelty.judge.precedents.words
    assert len(remembered) > 1000
    assert not np.isin(remembered, reported_words(model.lexicon)).any()


def test_an_odd_context_alone_ranks_high_but_is_no_flag():
    novelty = load_model().novelty
    usual, odd = novelty.score_of(rank_of(np.full(2, -12.0), np.array([-3.0, 4.0]), np.zeros(2)))
    assert usual < 0.5
    assert 0.99 < odd < NEW_SENSE_THRESHOLD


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
