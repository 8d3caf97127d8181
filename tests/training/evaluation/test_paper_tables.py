"""Both papers' tables from end to end, on made-up data in SemEval's form."""

import json
from random import Random

import numpy as np
import pytest

from spacy_newsense.parallel import Workers
from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.tokenizer import tokenize
from training.data.corpus import Shard
from training.evaluation import hidden_senses, paper2, sense_folds
from training.evaluation.default_method import WordUses, episode_features
from training.evaluation.detectors import PROPOSED
from training.evaluation.episodes import episodes
from training.evaluation.semeval import read_semeval

NOUNS = {
    "place": "駅 家 店 学校 公園 病院 銀行 工場 神社 劇場".split(),
    "time": "食事 試験 会議 旅行 出発 結婚 卒業 試合 授業 手術".split(),
    "X": ["関数", "変数", "配列"],
}


def write_semeval(path, senses, seed):
    random, lines = Random(seed), []
    for sense in senses:
        first, second = (
            f'<mor pos="名詞-普通名詞-一般">{noun}</mor>' for noun in random.sample(NOUNS[sense], 2)
        )
        particle = '<mor pos="助詞-格助詞">の</mor>' * (sense != "X")
        target = f'<mor pos="名詞-普通名詞-副詞可能" sense="{sense}">前</mor>'
        lines.append(f"<sentence>{first}{particle}{target}{particle}{second}</sentence>")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def build(tmp_path):
    save_part(load_model().lexicon, tmp_path / "lexicon", "lexicon")
    write_semeval(tmp_path / "train.xml", ["place", "time"] * 25, seed=0)
    (tmp_path / "bunrui.csv").write_text("駅,1.2640\n家,1.4410\n試験,1.3065\n", encoding="utf-8")
    return tmp_path


def figures_of(build, name):
    assert (build / "evaluation" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    return json.loads((build / "evaluation" / f"{name}.json").read_text(encoding="utf-8"))


def test_paper_1_on_its_own_split(build):
    test = write_semeval(build / "test.xml", ["place", "time"] * 10 + ["X"], seed=1)
    hidden_senses.main(
        build, build, semeval=build / "train.xml", semeval_test=test, bunrui=build / "bunrui.csv"
    )
    figures = figures_of(build, "hidden_senses")
    assert (figures["classes"], figures["test_usages"], figures["new_usages"]) == ("Bunrui Goi Hyo", 21, 1)
    assert figures["methods"]["all"][PROPOSED]["ap"]["value"] == 1
    assert figures["methods"]["all"][hidden_senses.DEFAULT]["auc"]["value"] > 0.5


def test_too_few_tags_are_reported(build, capsys):
    hidden_senses.main(build, build, semeval=build / "train.xml")
    assert "too few tags" in capsys.readouterr().out


def test_the_default_scores_a_words_sentences_as_it_would_among_all(tmp_path):
    path = write_semeval(tmp_path / "all.xml", ["place", "time"] * 50 + ["X"] * 3, seed=0)
    path.write_text(path.read_text(encoding="utf-8").replace(">前<", ">後<", 7), encoding="utf-8")
    tagged, model = read_semeval(path), load_model()
    (episode,) = episodes(tagged, repeats=1)
    scorer = WordUses(model, model.contexts(tagged.tokens), tagged.positions)
    expected = scorer.given(episode.training, np.array(tagged.senses)[episode.training], episode.test)
    assert np.array_equal(episode_features([episode], tagged, model), expected)


def test_paper_2_compares_its_thesauri(build, monkeypatch):
    monkeypatch.setattr("training.evaluation.thesauri.Workers", lambda: Workers(1))
    texts = ["、".join(NOUNS["place"])] * 20 + ["、".join(NOUNS["time"])] * 20
    Shard(build / "tokens" / "general" / "tatoeba" / "000").save([("1", texts)], {"C": tokenize(texts)})
    options = {"topics": 2, "classes": 2, "semeval": build / "train.xml", "bunrui": build / "bunrui.csv"}
    paper2.main(build, build, **options)
    figures = figures_of(build, "paper2")
    assert {"None", "T_S", "T_G", "T_S+G", "Fused", "α = 0.2", "Bunrui Goi Hyo"} < set(figures["accuracy"])
    assert figures["accuracy"]["Fused"]["value"] == 100


def test_our_learner_and_the_svm_tell_two_senses_apart_in_the_counted_uses(tmp_path):
    tagged = read_semeval(write_semeval(tmp_path / "all.xml", ["place", "time"] * 30, seed=0))
    figures = sense_folds.compare(load_model(), tagged, np.arange(60) < 40, seed=0)
    assert [(each["words"], each["uses"]) for each in figures.values()] == [(1, 40), (1, 40)]
    accuracy = {method: each["value"] for method, each in figures["All tags"]["accuracy"].items()}
    assert accuracy.pop(sense_folds.COMMONEST) <= 0.6
    assert min(accuracy.values()) >= 0.9
