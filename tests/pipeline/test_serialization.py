"""The component through spaCy's ways of storing and moving things."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.cli.package import package
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import ignore_error

from spacy_newsense import InputError, ModelError, NewSense

TEXTS = ["空港まで二時間かかる。", "関係者意外は立ち入り禁止です。", "型が違うときは例外を投げます。"]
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


def test_a_saved_pipeline_does_not_need_its_first_folder(pipeline, results, users_copy, tmp_path, nlp):
    own = pipeline(model_path=users_copy, new_sense_threshold=0.3)
    expected = results(own)
    own.to_disk(tmp_path / "saved")
    as_bytes, pickled = own.to_bytes(), pickle.dumps(own)
    shutil.rmtree(users_copy)
    loaded = spacy.load(tmp_path / "saved")
    loaded.to_disk(tmp_path / "saved")
    assert expected != results(nlp)
    assert results(loaded) == expected
    assert results(pipeline(new_sense_threshold=0.3).from_bytes(as_bytes)) == expected
    assert results(pickle.loads(pickled)) == expected


def test_spacy_finds_no_attribute_that_it_takes_for_a_thinc_model(nlp):
    assert not hasattr(nlp.get_pipe("newsense"), "model")


def test_cut_bytes_are_refused(pipeline, users_model):
    component = pipeline(model_path=users_model).get_pipe("newsense")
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


def test_spacy_package_requires_us_and_holds_the_model(pipeline, results, users_model, tmp_path):
    own = pipeline(model_path=users_model)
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
    assert [row.left for row in nlp.get_pipe("newsense").annotator.model.additions.rows[:2]] == [
        "例外を",
        "関数がエラーを",
    ]


def test_a_bad_doc_goes_to_the_error_handler_and_the_rest_go_on(pipeline, annotations, results):
    nlp = pipeline()
    expected, bad, handled = results(nlp), Doc(nlp.vocab, words=["タグ", "なし"]), []
    texts = [TEXTS[0], bad, *TEXTS[1:]]
    with pytest.raises(InputError):
        list(nlp.pipe(texts))
    nlp.set_error_handler(ignore_error)
    assert [annotations(doc) for doc in nlp.pipe(texts)] == expected
    assert pickle.loads(pickle.dumps(nlp.get_pipe("newsense"))).get_error_handler() is ignore_error
    nlp.set_error_handler(lambda name, _, docs, error: handled.append((name, docs, type(error))))
    list(nlp.pipe(texts))
    assert handled == [("newsense", [bad], InputError)]


@pytest.mark.parametrize("way", ["to_bytes", "from_bytes", "to_disk", "from_disk"])
@pytest.mark.parametrize(
    ("exclude", "kept"),
    [
        ("vocab", (True, True)),
        ("labels", (False, True)),
        ("corpus", (True, False)),
        ("model", (False, False)),
    ],
)
def test_exclude_leaves_a_part_out(users_model, tmp_path, way, exclude, kept):
    own, other = NewSense(model_path=users_model), NewSense()
    writing, reading = ([exclude], []) if way.startswith("to") else ([], [exclude])
    if way.endswith("bytes"):
        data = own.to_bytes(exclude=writing)
        assert ("古いメソッド".encode() in data) == (kept[0] or not writing)
        other.from_bytes(data, exclude=reading)
    else:
        own.to_disk(tmp_path / "saved", exclude=writing)
        other.from_disk(tmp_path / "saved", exclude=[exclude] if exclude == "model" else reading)
        assert (tmp_path / "saved" / "labels.csv").exists() == (kept[0] or not writing)
    model = other.annotator.model
    assert (model.taught is not None, model.corpus is not None) == kept
