"""Training loses nothing that a user did to a model's sheet, or that another run learnt."""

import csv
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from spacy_newsense import InputError, NewsenseError, train
from spacy_newsense.adaptation import training
from spacy_newsense.annotations.facts import model_facts
from spacy_newsense.store.folder import load_model

HEADER = "left,word,right,sense\n"
OUT, SHEET = Path("model"), Path("model/labels.csv")


def senses_in(folder):
    return {each["sense"] for each in model_facts(load_model(folder))["taught"]}


def cells():
    with SHEET.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.reader(opened))


@pytest.fixture
def labels(write):
    return lambda row, name="new.csv": write(name, f"{HEADER}{row}\n")


@pytest.fixture
def edited(labels):
    train(OUT, labels=labels("例外を,投げる,。,送出"))
    long_before = "昔の話。" * 60
    SHEET.write_text(
        "用語集,,,,\n"
        "Sense,left,word,right,メモ\n"
        "送出,例外を,投げる,。,確認済み\n"
        ",石を,投げる,。,保留\n"
        "送出,ｴﾗｰを,投げる,。,-1\n"
        f"戻す,{long_before}値を,返す,。,長い\n",
        encoding="cp932",
    )
    return [
        ["用語集", "", "", "", ""],
        ["Sense", "left", "word", "right", "メモ"],
        ["送出", "例外を", "投げる", "。", "確認済み"],
        ["", "石を", "投げる", "。", "保留"],
        ["送出", "エラーを", "投げる", "。", "-1"],
        ["戻す", "値を", "返す", "。", "長い"],
    ]


@pytest.mark.parametrize("options", [{}, {"labels": SHEET}, {"labels": SHEET, "replace": True}])
def test_other_columns_and_unlabelled_rows_stay(edited, options):
    for _ in range(2):
        model = train(OUT, **options)
        assert cells() == edited
    assert load_model(OUT).additions.rows == model.additions.rows


def test_a_note_follows_its_row_when_labels_are_added(edited, labels):
    train(OUT, labels=labels("例外を,投げる,。,発生\n石を,投げる,。,投石\n犬が,走る,。,疾走"))
    assert [(row[0], row[4]) for row in cells()[2:]] == [
        ("送出", "-1"),
        ("戻す", "長い"),
        ("発生", "確認済み"),
        ("投石", "保留"),
        ("疾走", ""),
    ]


def test_a_sheet_with_no_label_left_stays(labels):
    train(OUT, labels=labels("例外を,投げる,。,送出"))
    SHEET.write_text(HEADER + "例外を,投げる,。,\n", encoding="utf-8")
    train(OUT)
    assert (senses_in(OUT), cells()[1]) == (set(), ["例外を", "投げる", "。", ""])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("replace", [False, True])
def test_permissions_stay(edited, labels, replace):
    modes = {OUT: 0o700, SHEET: 0o600, OUT / "additions.examples.json": 0o640}
    for path, mode in modes.items():
        path.chmod(mode)
    train(OUT, labels=labels("犬が,走る,。,疾走"), replace=replace)
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes


def test_an_edit_during_the_run_is_learnt(labels, write, monkeypatch):
    def gather(*_):
        SHEET.write_text(HEADER + "例外を,投げる,。,発生\n", encoding="utf-8")
        return load_model(Path(__file__).parents[1] / "fixtures" / "format-2" / "model").corpus

    train(OUT, labels=labels("例外を,投げる,。,送出"))
    monkeypatch.setattr(training, "gather", gather)
    train(OUT, corpus=write("a.txt", "犬が走る。"))
    assert senses_in(OUT) == {"発生"}


@pytest.mark.parametrize("has_sheet", [False, True])
def test_replace_with_the_models_sheet_keeps_the_labels_of_format_1(tiny_model, labels, has_sheet):
    shutil.copytree(tiny_model, OUT)
    if has_sheet:
        train(OUT, labels=labels("犬が,吠える,。,警告"))
    before = senses_in(OUT)
    assert "実行される" in before
    assert train(OUT, labels=SHEET, replace=True).corpus is None
    assert senses_in(OUT) == before
    train(OUT, labels=labels("犬が,走る,。,疾走"), replace=True)
    assert senses_in(OUT) == {"疾走"}


def test_a_second_run_waits_and_both_are_learnt(labels):
    code = "import spacy_newsense as n; n.train('model', labels='second.csv', on_progress=print)"
    labels("犬が,走る,。,疾走", "second.csv")
    second = []

    def start_the_second(status):
        if status == "Saving":
            second.append(subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE, text=True))
            assert second[0].stdout.readline().startswith("Waiting for another run")

    train(OUT, labels=labels("例外を,投げる,。,送出"), on_progress=start_the_second)
    second[0].communicate(timeout=120)
    assert senses_in(OUT) == {"送出", "疾走"}
    assert not list(Path().glob(".*"))


def test_many_threads_take_turns(labels):
    files = [labels(f"{word}が,走る,。,{word}", f"{number}.csv") for number, word in enumerate("犬車電筆")]
    threads = [threading.Thread(target=train, args=[OUT], kwargs={"labels": file}) for file in files]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {row.sense for row in load_model(OUT).additions.rows} == set("犬車電筆")


@pytest.mark.parametrize(
    "typed",
    [
        "時間#2",
        "じかん#2",
        "時間（じかん）＃２",
        "時間(じかん) #2",
        "時間(じかん)2",
        "時間(じかん#2",
        "時間(じかん)##2",
        "時問(じかん)#2",
        "時間(しかん)#2",
        "時間(じかん):1315920#2",
    ],
)
def test_a_mistyped_name_is_refused_with_the_one_that_was_meant(labels, typed):
    with pytest.raises(InputError, match=r"row 2: .* Did you mean 時間\(じかん\)#2\?"):
        train(OUT, labels=labels(f"本を読む,時間,がない。,{typed}"))
    assert not OUT.exists()


@pytest.mark.parametrize("typed", ["時間(じかん)#99", "時間(じかん)", "時間(じかん)#0"])
def test_a_name_without_a_known_number_gets_the_range(labels, typed):
    with pytest.raises(InputError, match=r"Did you mean 時間\(じかん\)#1 … 時間\(じかん\)#\d\?"):
        train(OUT, labels=labels(f"本を読む,時間,がない。,{typed}"))


@pytest.mark.parametrize("typed", ["時間(じかん)#2", "時間", "時間2", "時間(枠)", "語義#2", "C#", "枠(わく)"])
def test_a_right_name_and_ones_own_label_are_learnt(labels, typed):
    train(OUT, labels=labels(f"本を読む,時間,がない。,{typed}"))
    assert senses_in(OUT) == {typed}


def test_without_gensim_only_a_corpus_is_refused(labels, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    train(OUT, labels=labels("例外を,投げる,。,送出"))
    with pytest.raises(NewsenseError, match="needs gensim"):
        train(OUT, corpus=write("a.txt", "犬が走る。"))
    assert senses_in(OUT) == {"送出"}
