"""`newsense train` and `newsense info`."""

import json
import re
from itertools import product

import pytest
import spacy
from typer.testing import CliRunner

from spacy_newsense import InputError, ModelError, train
from spacy_newsense.adaptation import training as adapt
from spacy_newsense.adaptation.teaching import SpanLabel, word_at
from spacy_newsense.cli import app
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize

HEADER = "left,word,right,sense\n"
RAISE = HEADER + (
    "引数が不正なら例外を,投げる,。,送出\n"
    "この関数はエラーを,投げ,ます。,送出\n"
    "失敗すると例外が,投げられる,。,送出\n"
    "メソッドが警告を,投げた,。,送出\n"
    "実行時に例外を,投げ,ないでください。,送出\n"
    "石を,投げる,。,\n"
)


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def corpus(file):
    parts = product(
        ["関数", "メソッド", "パーサー", "コンパイラ", "ライブラリ", "モジュール"],
        ["引数", "入力", "設定", "形式", "構文"],
        ["例外", "エラー"],
    )
    return file("manual.txt", "".join(f"{a}は{b}が不正なら{c}を投げる。\n\n" for a, b, c in parts))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_five_rows_teach_a_sense_and_later_labels_add_to_it(nlp, pipeline, word, file, tmp_path):
    out, jargon, plain = (
        tmp_path / "model",
        "型が違うときは例外を[投げ]ます。",
        "投手が速いボールを[投げる]。",
    )
    result = run("train", out, "--labels", file("raise.csv", RAISE))
    assert "投げる → 送出 (examples: 5)" in result.stdout
    train(out, labels=file("new.csv", HEADER + "設定を,Kubernetes,に反映する。,基盤\n"), model_path=out)
    taught = pipeline(model_path=out)
    assert word(taught, jargon)._.sense == "送出"
    assert word(taught, jargon)._.new_sense_score < 0.9 < word(nlp, jargon)._.new_sense_score
    assert word(taught, plain)._.sense == word(nlp, plain)._.sense
    assert word(taught, plain)._.new_sense_score == word(nlp, plain)._.new_sense_score
    assert word(taught, "[Kubernetes]を使う。")._.sense == "基盤"
    assert "送出" in run("info", "投げた", "--model", out).stdout


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("投げた", "投げる"),
        ("返してくれる", "返す"),
        ("走り始める", "走る"),
        ("例外を投げる", "投げる"),
        ("炎上した", "炎上"),
        ("子プロセスを", "子プロセス"),
        ("Vue.js", "Vue.js"),
        ("C++", "C++"),
        ("これ", "此れ"),
    ],
)
def test_a_label_goes_to_the_word_without_its_endings(written, name):
    contexts = Contexts(tokenize([f"今日は{written}。"]), load_model().lexicon)
    assert word_at(contexts, SpanLabel(0, 3, 3 + len(written), "sense", "row 1"))[1] == name


def test_a_word_of_several_tokens_is_taught_whole_and_in_either_mode(file, word, tmp_path):
    rows = "画面を,Vue.js,で作る。,枠組み\n比較の,演算子,で値を調べる。,記号\n"
    train(tmp_path / "model", labels=file("labels.csv", HEADER + rows))
    mode_a = spacy.blank("ja")
    mode_a.add_pipe("newsense", config={"model_path": str(tmp_path / "model")})
    assert word(mode_a, "画面をVue.[js]で書く。")._.sense == "枠組み"
    assert word(mode_a, "画面をNode.[js]で書く。")._.sense is None
    assert word(mode_a, "比較の演算[子]で値を調べる。")._.sense == "記号"
    assert "枠組み" in run("info", "Vue.js", "--model", tmp_path / "model").stdout


def test_a_use_that_is_labelled_again_takes_the_new_label(file, tiny_copy):
    train(tiny_copy, labels=file("first.csv", RAISE), model_path=tiny_copy)
    before = len(load_model(tiny_copy).taught.example_uses)
    taught = train(
        tiny_copy, labels=file("second.csv", RAISE.replace("送出", "発生")), model_path=tiny_copy
    ).taught
    assert ("送出" in taught.labels, "発生" in taught.labels, len(taught.example_uses)) == (
        False,
        True,
        before,
    )


def test_a_corpus_makes_its_jargon_ordinary(nlp, pipeline, word, corpus, tmp_path):
    result = run("train", tmp_path / "model", "--corpus", corpus)
    assert re.search(r"α = [01]\.\d\d", result.stdout)
    adapted, jargon = pipeline(model_path=tmp_path / "model"), "クラスは値が不正なら例外を[投げる]。"
    assert word(adapted, jargon)._.new_sense_score < 0.9 < word(nlp, jargon)._.new_sense_score
    doc = adapted("関係者意外は立ち入り禁止です。")
    assert [span.text for span in doc.spans["typos"]] == ["意外"]


def test_the_model_does_not_depend_on_the_workers(corpus, tiny_model, tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(adapt, "SHARD_CHARACTERS", 400)
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        ways = {
            "one": {"workers": 1},
            "two": {"workers": 2},
            "dask": {"scheduler": cluster.scheduler_address},
        }
        for name, way in ways.items():
            train(tmp_path / name, corpus=corpus, model_path=tiny_model, **way)
    assert len({(tmp_path / name / "manifest.json").read_bytes() for name in ways}) == 1


def test_one_sentence_is_a_corpus(file, pipeline, word, tiny_model, tmp_path):
    train(tmp_path / "model", corpus=file("one.txt", "犬が走る。"), model_path=tiny_model)
    assert word(pipeline(model_path=tmp_path / "model"), "本を読む[時間]がない。")._.sense


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("labels", HEADER + "石を,投げる,。,\n", "no row has a sense"),
        ("labels", HEADER + "石を,,。,送出\n", "row 2"),
        ("corpus", "", "Japanese"),
        ("corpus", "Only English is here.", "Japanese"),
    ],
)
def test_bad_input_leaves_the_earlier_model(file, tiny_copy, option, content, message):
    before = (tiny_copy / "manifest.json").read_bytes()
    with pytest.raises(InputError, match=message):
        train(tiny_copy, **{option: file("input.txt", content)})
    assert (tiny_copy / "manifest.json").read_bytes() == before


def test_refusals_come_before_the_work(corpus, tmp_path):
    with pytest.raises(ModelError, match="not a model"):
        train(tmp_path, corpus=corpus, on_progress=pytest.fail)
    result = run("train", tmp_path / "model")
    assert (result.exit_code, "nothing to learn" in result.stderr) == (2, True)


def test_info_tells_of_the_model_and_of_a_word():
    assert all(part in run("info").stdout for part in ("Tatoeba", "sudachidict-core", "α"))
    facts = json.loads(run("info", "じかん", "--format", "json").stdout)
    assert {"sense": "時間(じかん)#2", "gloss": "hour"} in facts["senses"]
    assert facts["uses"] > 1000
    assert json.loads(run("info", "野球", "--format", "json").stdout)["neighbours"]
    assert run("info", "ぬぽぽぽ").exit_code == 2
