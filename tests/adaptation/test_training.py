"""`newsense train` and `newsense info`."""

import csv
import json
import re
from itertools import product

import pytest
import spacy
from typer.testing import CliRunner

from spacy_newsense import InputError, ModelError, train
from spacy_newsense.adaptation import corpus as gathering
from spacy_newsense.adaptation.teaching import SpanLabel, word_at
from spacy_newsense.annotations.facts import model_facts
from spacy_newsense.arrays import keys_of
from spacy_newsense.cli import app
from spacy_newsense.readers.labels import read_labels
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
    assert f"{out / 'labels.csv'} holds your labelled sentences" in result.stdout
    train(out, labels=file("new.csv", HEADER + "設定を,Kubernetes,に反映する。,基盤\n"))
    taught = pipeline(model_path=out)
    assert word(taught, jargon)._.sense == "送出"
    assert word(taught, jargon)._.new_sense_score < 0.5 < word(nlp, jargon)._.new_sense_score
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


def taught_by(folder):
    return {
        (each["word"], each["sense"]): each["examples"] for each in model_facts(load_model(folder))["taught"]
    }


def test_a_use_that_is_labelled_again_takes_the_new_label(file, tmp_path):
    train(tmp_path / "model", labels=file("first.csv", RAISE))
    model = train(tmp_path / "model", labels=file("second.csv", RAISE.replace("送出", "発生")))
    assert taught_by(tmp_path / "model") == {("投げる", "発生"): 5}
    assert [row.sense for row in model.additions.rows] == ["発生"] * 5


def test_only_replace_discards(file, users_copy, quick_base):
    other = file("other.csv", HEADER + "設定を,Kubernetes,に反映する。,基盤\n")
    refused = run("train", users_copy, "--labels", other, "--model", quick_base)
    assert (refused.exit_code, "--replace" in refused.stderr) == (2, True)
    assert train(users_copy, labels=other).corpus is not None
    assert taught_by(users_copy) == {("投げる", "送出する"): 5, ("kubernetes", "基盤"): 1}
    assert run("train", users_copy, "--labels", other, "--replace").exit_code == 0
    assert (taught_by(users_copy), load_model(users_copy).corpus) == ({("kubernetes", "基盤"): 1}, None)
    assert not list(users_copy.glob("*corpus*"))


def test_an_edited_sheet_is_learnt_again(users_copy):
    sheet = users_copy / "labels.csv"
    lines = sheet.read_text(encoding="utf-8-sig").replace("送出する", "スロー").splitlines(keepends=True)
    sheet.write_text("".join(lines[:-1]), encoding="cp932")
    with pytest.raises(ModelError, match=r"labels\.csv has changed"):
        load_model(users_copy)
    assert run("train", users_copy).exit_code == 0
    assert taught_by(users_copy) == {("投げる", "スロー"): 4}


def test_the_sheet_reads_back_as_it_was_labelled_and_runs_no_formula(file, tmp_path):
    records = [("=1+1と'Vue js'で,\"例外\"を 投げる。", "投げる", "@送出"), ("'行を\n渡す と", "渡す", "-a")]
    records.append(("昔の話。" * 100 + "値を返す。" + "秘密の話。" * 100, "返す", "戻す"))
    lines = [
        json.dumps(
            {"text": text, "spans": [{"start": (at := text.index(w)), "end": at + len(w), "label": s}]}
        )
        for text, w, s in records
    ]
    given = file("labels.jsonl", "\n".join(lines))
    rows = train(tmp_path / "model", labels=given).additions.rows
    sheet = tmp_path / "model" / "labels.csv"
    assert [each[:4] for each in read_labels(sheet)[:2]] == [each[:4] for each in read_labels(given)[:2]]
    assert load_model(tmp_path / "model").additions.rows == rows
    assert rows[2] == ("値を", "返す", "。", "戻す")
    with sheet.open(encoding="utf-8-sig", newline="") as opened:
        assert not [cell for row in csv.reader(opened) for cell in row if cell.startswith(("=", "@", "-"))]


def test_excluded_files_and_the_models_own_are_not_learnt(corpus, file, quick_base, tmp_path):
    file("draft.txt", "犬が走る。\n\n犬が眠る。\n\n犬が吠える。")
    settings = file("newsense.toml", 'exclude = ["draft.txt"]')
    folder = tmp_path / "model"
    file("slides.png", "")
    result = run("train", folder, "--corpus", settings.parent, "--model", quick_base)
    assert (result.exit_code, ".png (1)" in result.stderr) == (0, True)
    (folder / "notes.txt").write_text("犬が走る。犬が眠る。犬が吠える。", encoding="utf-8")
    assert run("train", folder, "--corpus", settings.parent).exit_code == 0
    assert load_model(folder).corpus.uses_of(keys_of(["犬", "投げる"])).tolist() == [0, 60]


def test_a_corpus_makes_its_jargon_ordinary(nlp, pipeline, word, corpus, quick_base, tmp_path):
    result = run("train", tmp_path / "model", "--corpus", corpus, "--model", quick_base)
    assert re.search(r"α = [01]\.\d\d", result.stdout)
    adapted, jargon = pipeline(model_path=tmp_path / "model"), "クラスは値が不正なら例外を[投げる]。"
    assert word(adapted, jargon)._.new_sense_score < min(0.9, word(nlp, jargon)._.new_sense_score - 0.05)
    doc = adapted("関係者意外は立ち入り禁止です。")
    assert [span.text for span in doc.spans["typos"]] == ["意外"]


def test_the_model_does_not_depend_on_the_workers(corpus, quick_base, tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(gathering, "SHARD_CHARACTERS", 400)
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        ways = {
            "one": {"workers": 1},
            "two": {"workers": 2},
            "dask": {"scheduler": cluster.scheduler_address},
        }
        for name, way in ways.items():
            train(tmp_path / name, corpus=corpus, model_path=quick_base, **way)
    assert len({(tmp_path / name / "manifest.json").read_bytes() for name in ways}) == 1


def test_one_sentence_is_a_corpus(file, pipeline, word, quick_base, tmp_path):
    train(tmp_path / "model", corpus=file("one.txt", "犬が走る。"), model_path=quick_base)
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
def test_bad_input_leaves_the_earlier_model(file, users_copy, option, content, message):
    before = (users_copy / "manifest.json").read_bytes()
    with pytest.raises(InputError, match=message):
        train(users_copy, **{option: file("input.txt", content)})
    assert (users_copy / "manifest.json").read_bytes() == before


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
