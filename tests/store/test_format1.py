"""Models as the first release stored them. Nothing here depends on how today's models score."""

import json
import pickle
import shutil
import warnings
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

from spacy_newsense import ModelError, NewSense, train
from spacy_newsense.annotations.facts import model_facts
from spacy_newsense.arrays import key_of, keys_of
from spacy_newsense.cli import app
from spacy_newsense.errors import ModelNotice
from spacy_newsense.store import format1
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.corpus_statistics import Relation

# The fixture was trained three times: its base, a manual with 投げる → 送出する, and sentences like JARGON.
JARGON, PLAIN = "保存すると自動で検査が[走り]ます。", "犬が公園を[走る]。"
SETTINGS = {"targets": None, "new_sense_threshold": 0.99, "typos": True, "typo_threshold": None, "allow": []}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def checksums(manifest):
    return json.loads(manifest.read_bytes())["sha256"]


def zipped(folder):
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for file in folder.iterdir():
            archive.write(file, file.name)
    return buffer.getvalue()


@pytest.fixture
def on_the_released_base(tiny_copy, monkeypatch):
    """The real one is 122 MB, so the tiny base stands in for it."""
    monkeypatch.setattr(
        format1, "RELEASED_BASE", format1._base_digest(checksums(tiny_copy / "manifest.json"))
    )
    return tiny_copy


@pytest.fixture(params=["folder", "saved pipeline", "bytes", "pickle"])
def opened(request, pipeline, on_the_released_base, tmp_path):
    """The old model's component, by each way that it could be stored."""
    folder = on_the_released_base
    if request.param == "saved pipeline":
        pipeline().to_disk(tmp_path / "saved")
        shutil.rmtree(tmp_path / "saved" / "newsense")
        shutil.copytree(folder, tmp_path / "saved" / "newsense")
    before = contents(tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", ModelNotice)
        if request.param == "folder":
            component = NewSense(model_path=folder)
        elif request.param == "saved pipeline":
            component = spacy.load(tmp_path / "saved").get_pipe("newsense")
        elif request.param == "bytes":
            component = NewSense().from_bytes(zipped(folder))
        else:
            state = pickle.dumps({"name": "newsense", "settings": SETTINGS, "model": zipped(folder)}, 2)
            # The class's name, a new object of it, and then its state.
            component = pickle.loads(b"\x80\x02cspacy_newsense.pipe\nNewSense\n)\x81" + state[2:-1] + b"b.")
        assert component.annotator.model.borrows("background")
    assert contents(tmp_path) == before
    return component


def test_taught_senses_and_the_corpus_keep_their_effect(opened, nlp, word):
    def through(component):
        return lambda text: component(nlp.make_doc(text))

    assert word(through(opened), JARGON)._.sense == "実行される"
    assert word(through(opened), PLAIN)._.sense == word(nlp, PLAIN)._.sense
    corpus_alone = through(NewSense().from_bytes(opened.to_bytes(), exclude=["labels"]))
    assert word(corpus_alone, JARGON)._.sense != "実行される"
    assert word(corpus_alone, JARGON)._.new_sense_score < word(nlp, JARGON)._.new_sense_score - 0.05


def test_the_corpus_is_carried_over(on_the_released_base):
    folder = on_the_released_base
    corpus = load_model(folder).corpus
    assert corpus.uses_of(keys_of(["走る", "処理", "為る", "犬"])).tolist() == [30, 15, 35, 0]
    assert corpus.alpha == json.loads((folder / "model.domains.1.json").read_bytes())["alpha"]
    partners = (corpus.pairs.words == key_of("走る")) & (corpus.pairs.relations == Relation.PARTNER)
    rows_of = load_model().lexicon.vectors.rows_of
    assert {*rows_of(corpus.pairs.neighbours[partners])} == {*rows_of(keys_of(["処理", "検査"]))}
    assert corpus.pairs.counts.min() >= 3
    assert "manual.md" not in str(model_facts(load_model(folder)))


def test_the_released_base_is_recognised():
    released = checksums(Path(__file__).parents[1] / "fixtures" / "bundled-manifest-format-1.json")
    added = ["model.card.json", "model.taught.json", "model.typos.evidence.tables.10.json"]
    assert format1._base_digest(released | dict.fromkeys(added, "0")) == format1.RELEASED_BASE
    assert format1._base_digest(released | {"model.senses.json": "0"}) != format1.RELEASED_BASE


def test_an_own_base_opens_with_a_notice(tiny_copy, pipeline, word):
    with pytest.warns(ModelNotice, match="senses, .* come from the bundled model"):
        model = load_model(tiny_copy)
    assert model.background.words == json.loads((tiny_copy / "model.background.json").read_bytes())["words"]
    assert np.isin(np.load(tiny_copy / "model.usages.known.words.npy"), model.corpus.words).all()
    assert "This project's invented sample" in model_facts(model)["sources"]
    assert word(pipeline(model_path=tiny_copy), JARGON)._.sense == "実行される"


@pytest.mark.filterwarnings("default")
def test_the_command_line_gives_the_notice_as_a_line(tiny_copy):
    result = CliRunner().invoke(app, ["info", "--model", str(tiny_copy)])
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
    assert result.stderr.startswith(f"The model at {tiny_copy} has a base of its own")


def test_training_on_writes_todays_format_and_loses_nothing(tiny_copy, pipeline, word, annotations, tmp_path):
    texts = [text.replace("[", "").replace("]", "") for text in (JARGON, PLAIN)]
    before = [annotations(doc) for doc in pipeline(model_path=tiny_copy).pipe(texts)]
    (tmp_path / "new.csv").write_text("left,word,right,sense\n,Kubernetes,を使う。,基盤\n", encoding="utf-8")
    for _ in range(2):
        train(tiny_copy, labels=tmp_path / "new.csv")
    assert json.loads((tiny_copy / "manifest.json").read_bytes())["newsense_format"] == 3
    assert not list(tiny_copy.glob("model.[dlstu]*"))
    nlp = pipeline(model_path=tiny_copy)
    assert [annotations(doc) for doc in nlp.pipe(texts)] == before
    assert word(nlp, "[Kubernetes]を動かす。")._.sense == "基盤"


def test_a_damaged_one_is_refused(tiny_copy):
    (tiny_copy / "model.taught.example_uses.npy").write_bytes(b"")
    with pytest.raises(ModelError, match=r"damaged: model\.taught\.example_uses"):
        load_model(tiny_copy)
