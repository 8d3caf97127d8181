"""The component through spaCy's ways of storing and moving things."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.cli.package import package
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_newsense import ModelError

TEXTS = ["空港まで二時間かかる。", "関係者意外は立ち入り禁止です。", "本を読む時間がない。"]
JARGON = [
    "例外を投げる。",
    "関数がエラーを投げる。",
    "不正な値なら例外を投げる。",
    "処理が警告を投げる。",
    "メソッドが例外を投げる。",
]


@pytest.fixture
def results(annotations):
    return lambda nlp, **options: [annotations(doc) for doc in nlp.pipe(TEXTS, **options)]


def test_a_saved_pipeline_does_not_need_its_first_folder(pipeline, results, tiny_copy, tmp_path, nlp):
    own = pipeline(model_path=tiny_copy, new_sense_threshold=0.3)
    expected = results(own)
    own.to_disk(tmp_path / "saved")
    as_bytes, pickled = own.to_bytes(), pickle.dumps(own)
    shutil.rmtree(tiny_copy)
    loaded = spacy.load(tmp_path / "saved")
    loaded.to_disk(tmp_path / "saved")
    assert expected != results(nlp)
    assert results(loaded) == expected
    assert results(pipeline(new_sense_threshold=0.3).from_bytes(as_bytes)) == expected
    assert results(pickle.loads(pickled)) == expected


def test_spacy_finds_no_attribute_that_it_takes_for_a_thinc_model(nlp):
    assert not hasattr(nlp.get_pipe("newsense"), "model")


def test_cut_bytes_are_refused(pipeline, tiny_model):
    component = pipeline(model_path=tiny_model).get_pipe("newsense")
    with pytest.raises(ModelError, match="not a whole model"):
        component.from_bytes(component.to_bytes()[:-100])


def test_docs_survive_docbin_and_json(nlp, annotations, results):
    stored = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    assert [annotations(doc) for doc in DocBin().from_bytes(stored).get_docs(nlp.vocab)] == results(nlp)
    exported = json.dumps(nlp(TEXTS[1]).to_json(underscore=["sense", "suggestions"]), ensure_ascii=False)
    assert "以外" in exported


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_two_processes_give_the_same(nlp, tmp_path, start_method):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
import json, multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({start_method!r})
    nlp = spacy.blank("ja", config={{"nlp": {{"tokenizer": {{"split_mode": "C"}}}}}})
    nlp.add_pipe("newsense")
    docs = nlp.pipe({TEXTS!r}, n_process=2, batch_size=1)
    typos = lambda doc: [span._.suggestions for span in doc.spans["typos"]]
    print(json.dumps([[[token._.new_sense_score for token in doc], typos(doc)] for doc in docs]))
""",
        encoding="utf-8",
    )
    output = subprocess.run([sys.executable, script], stdout=subprocess.PIPE, check=True, timeout=300).stdout
    expected = [
        [[t._.new_sense_score for t in d], [s._.suggestions for s in d.spans["typos"]]]
        for d in nlp.pipe(TEXTS)
    ]
    assert json.loads(output) == expected


def test_spacy_package_requires_us_and_holds_the_model(pipeline, results, tiny_model, tmp_path):
    own = pipeline(model_path=tiny_model)
    own.to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, name="own", version="1.0.0", create_sdist=False, create_wheel=False)
    packaged = tmp_path / "ja_own-1.0.0"
    assert "newsense" in " ".join(json.loads((packaged / "meta.json").read_bytes())["requirements"])
    assert results(spacy.load(packaged / "ja_own" / "ja_own-1.0.0")) == results(own)


def test_initialize_without_labels_keeps_the_model(pipeline, nlp, results):
    fresh = pipeline()
    fresh.initialize()
    assert results(fresh) == results(nlp)


def test_initialize_learns_labelled_senses_and_keeps_them(pipeline, word):
    nlp = pipeline()
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in JARGON]
    for example in examples:
        example.reference[-2]._.sense = "raise"
    nlp.initialize(lambda: examples)
    for each in (nlp, pickle.loads(pickle.dumps(nlp))):
        assert word(each, "引数が不正なときは例外を[投げる]。")._.sense == "raise"
        assert word(each, "投手が速いボールを[投げる]。")._.sense == "投げる(なげる)#1"
