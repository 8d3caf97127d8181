"""A model's card holds the settings that trained it, and they act."""

import json
from dataclasses import replace

import pytest

from spacy_newsense import discover, train
from spacy_newsense.model import Card
from spacy_newsense.store.folder import load_model, save_model
from spacy_newsense.store.parts import part_of

READERS = "先生 学生 子供 兄 姉 友人 母 父".split()
PLAIN = [f"{who}は{what}を読んだ。" for who in READERS for what in ("本", "新聞", "手紙", "小説", "雑誌")]
ODD = "プロセッサがキャッシュからレジスタを読むたびに配列の添字とポインタを検査する。"


@pytest.fixture
def with_settings(quick_base, tmp_path):
    def save(**settings):
        model = load_model(quick_base)
        save_model(replace(model, card=replace(model.card, settings=settings)), tmp_path / "base")
        return tmp_path / "base"

    return save


def test_a_card_without_settings_opens():
    files = {"card.json": b'{"sources": [], "notice": "", "versions": {}}'}
    card = part_of(Card, files, "card")
    assert card.settings == card.digests == {}


def test_info_shows_them(with_settings, newsense):
    folder = str(with_settings(k=7, domain="law"))
    assert "Trained with the settings: k 7, domain law\n" in newsense("info", "--model", folder).stdout
    facts = json.loads(newsense("info", "--model", folder, "--format", "json").stdout)
    assert facts["settings"] == {"k": 7, "domain": "law"}


def test_they_reach_the_papers_rule(with_settings, write):
    def flagged(**settings):
        found = discover(path, method="paper", model_path=with_settings(**settings), top=None).findings
        return sum(len(group.examples) for each in found if each.word == "読む" for group in each.groups)

    path = write("corpus.txt", "\n\n".join([*PLAIN, ODD]))
    assert (flagged(top=1, threshold=1.1), flagged(top=1, threshold=99)) == (1, 0)


def test_they_reach_the_thesaurus_of_a_users_corpus(with_settings, write):
    pytest.importorskip("gensim")
    path = write("corpus.txt", "\n\n".join(PLAIN))
    model = train("model", corpus=path, model_path=with_settings(classes=3), workers=1)
    assert len(set(model.corpus.thesaurus.classes.tolist())) == 3


def test_info_shows_the_digests_which_a_users_model_keeps(quick_base, tmp_path, write, newsense):
    model, digests = load_model(quick_base), {"senses": {"recipe": "0a1b", "data": "2c3d"}}
    save_model(replace(model, card=replace(model.card, digests=digests)), tmp_path / "base")
    labels = write("labels.csv", "left,word,right,sense\n空気を,読む,。,察する\n")
    train("model", labels=labels, model_path=tmp_path / "base")
    assert "  senses: recipe 0a1b, data 2c3d\n" in newsense("info", "--model", "model").stdout
    assert json.loads(newsense("info", "--model", "model", "--format", "json").stdout)["digests"] == digests
