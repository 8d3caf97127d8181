"""What release 0.2.0 wrote, in tests/fixtures/format-2. Nothing here depends on today's exact scores.

The model learnt the labels in TAUGHT and a corpus of sentences like 台車は朝になると電池を泳ぐ。
"""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_newsense import NewSense, train
from spacy_newsense.annotations.facts import model_facts
from spacy_newsense.arrays import keys_of
from spacy_newsense.errors import ModelNotice
from spacy_newsense.store.folder import load_model
from spacy_newsense.store.manifest import Manifest

STORED = Path(__file__).parents[1] / "fixtures" / "format-2"
TAUGHT = {
    ("投げる", "送出する"): 5,
    ("時間", "時間(じかん)#3"): 3,
    ("子プロセス", "分身"): 2,
    ("ポルカニ", "社内基盤"): 2,
}
ROWS = sum(TAUGHT.values())

pytestmark = pytest.mark.filterwarnings("error::spacy_newsense.errors.ModelNotice")


@pytest.fixture(scope="module", params=["folder", "saved pipeline", "bytes", "pickle", "trained on"])
def opened(request, tmp_path_factory):
    """The old model's component, by each way that it could be stored."""
    folder = tmp_path_factory.mktemp("stored") / "copy"
    if request.param == "folder":
        return NewSense(model_path=STORED / "model")
    if request.param == "bytes":
        return NewSense().from_bytes((STORED / "component.bytes").read_bytes())
    if request.param == "pickle":
        return pickle.loads((STORED / "component.pickle").read_bytes())
    if request.param == "trained on":
        train(shutil.copytree(STORED / "model", folder))
        return NewSense(model_path=folder)
    # The pipeline's own copy of the model was the same, byte for byte.
    shutil.copytree(STORED / "model", shutil.copytree(STORED / "pipeline", folder) / "newsense")
    return spacy.load(folder).get_pipe("newsense")


@pytest.fixture
def old(opened, nlp):
    return lambda text: opened(nlp.make_doc(text))


@pytest.mark.parametrize(
    ("marked", "sense"),
    [
        ("型が違うときは例外を[投げ]ます。", "送出する"),
        ("明日の検証の[時間]を四つ予約した。", "時間(じかん)#3"),
        ("古い子[プロセス]を終了する。", "分身"),
        ("明日[ポルカニ]を更新する。", "社内基盤"),
    ],
)
def test_the_taught_senses_are_at_work(old, word, marked, sense):
    assert word(old, marked)._.sense == sense
    assert not word(old, marked)._.is_new_sense


@pytest.mark.parametrize("marked", ["投手が速いボールを[投げる]。", "本を読む[時間]がない。"])
def test_other_uses_keep_the_dictionarys_sense(old, nlp, word, marked):
    assert word(old, marked)._.sense == word(nlp, marked)._.sense


def test_the_corpus_is_at_work(old, nlp, word):
    jargon = "運搬車は夕方になると電池を[泳ぐ]。"
    assert word(old, jargon)._.new_sense_score < word(nlp, jargon)._.new_sense_score - 0.05


def test_nothing_is_left_behind(opened):
    model = opened.annotator.model
    facts = model_facts(model)
    assert {(each["word"], each["sense"]): each["examples"] for each in facts["taught"]} == TAUGHT
    assert len(model.additions.rows) == ROWS
    assert model.corpus.uses_of(keys_of(["泳ぐ", "帳票", "犬"])).tolist() == [60, 6, 0]
    assert len(model.corpus.phrases) and len(model.corpus.thesaurus.keys)


def test_opening_changes_no_file(tmp_path):
    folder = shutil.copytree(STORED / "model", tmp_path / "model")
    load_model(folder)
    for file in {*folder.iterdir(), *(folder / each.name for each in (STORED / "model").iterdir())}:
        assert file.read_bytes() == (STORED / "model" / file.name).read_bytes()


def test_the_baseline_hides_its_flags(newsense, listed_typos):
    shutil.copytree(STORED / "checked", ".", dirs_exist_ok=True)
    assert newsense("check", "guide").exit_code == 1
    assert newsense("check", "guide", "--baseline", "baseline.txt").exit_code == 0


def test_a_rebuilt_base_acts_as_a_corpus_beside_the_additions(tiny_model, tmp_path):
    """Format 2 stored a base's known uses as format 1 did, under another name."""
    folder = Path(shutil.copytree(STORED / "model", tmp_path / "model"))
    for pattern in ("model.usages.known.*", "model.lexicon.*", "model.background.*", "model.card.*"):
        for file in tiny_model.glob(pattern):
            shutil.copy(file, folder / file.name.replace("usages", "novelty.reference"))
    files = {
        file.name: file.read_bytes() for file in folder.iterdir() if file.stem not in ("manifest", "NOTICE")
    }
    (folder / "manifest.json").write_bytes(Manifest.of(files)._replace(format=2).to_bytes())
    with pytest.warns(ModelNotice, match="base of its own in format 2"):
        model = load_model(folder)
    only_added, known = load_model(STORED / "model"), np.load(tiny_model / "model.usages.known.words.npy")
    assert model.additions.rows == only_added.additions.rows
    assert model.corpus.uses_of(np.concatenate([known, only_added.corpus.words])).all()
    assert not only_added.corpus.uses_of(known).all()
