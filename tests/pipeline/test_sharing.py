"""What the files and bytes of a whole pipeline hold once it is made shareable."""

import pickle
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from spacy_newsense import InputError, shareable

MODEL = Path(__file__).parents[1] / "fixtures" / "format-2" / "model"
TEXT = "合併の交渉で、山田さんは例外を投げます。"


def everything(nlp, folder):
    nlp.to_disk(folder)
    files = [file for file in folder.rglob("*") if file.is_file()]
    saved = [str(file.relative_to(folder)).encode() + file.read_bytes() for file in files]
    return [b"".join(saved), nlp.to_bytes(), pickle.dumps(nlp)]


def holds(data, text):
    return text.encode() in data or text.encode("unicode_escape") in data


@pytest.fixture
def used(pipeline):
    nlp = pipeline(model_path=MODEL, new_sense_threshold=0.3)
    nlp.config["paths"]["train"] = str(MODEL.parent / "train.spacy")
    example = Example(nlp.make_doc("極秘の案件を回す。"), nlp.make_doc("極秘の案件を回す。"))
    example.reference[-2]._.sense = "委任"
    nlp.get_pipe("newsense").initialize(lambda: [example], nlp=nlp)
    nlp(TEXT)
    return nlp


@pytest.mark.parametrize("keep", [[], ["labels"], ["corpus"], ["labels", "corpus"]])
def test_only_what_is_kept_is_in_the_files_and_bytes(used, tmp_path, keep):
    signs = {
        "labels": ["引数が不正なら", "ポルカニ", "送出する", "極秘", "委任", "additions.examples"],
        "corpus": ["additions.corpus"],
        "never": ["合併", "format-2", str(Path(__file__).parents[2])],
    }
    for data in everything(shareable(used, keep=keep), tmp_path / "shared"):
        found = [sign for each in signs.values() for sign in each if holds(data, sign)]
        assert found == [sign for part in keep for sign in signs[part]]
    # The original is as it was, and the search does find what is there.
    for data in everything(used, tmp_path / "own"):
        assert all(holds(data, sign) for sign in [*signs["labels"], *signs["corpus"], "合併", "format-2"])


def test_the_copy_works_with_the_same_settings(used, pipeline, annotations, tmp_path):
    shareable(used).to_disk(tmp_path / "bare")
    assert annotations(spacy.load(tmp_path / "bare")(TEXT)) == annotations(
        pipeline(new_sense_threshold=0.3)(TEXT)
    )
    assert annotations(shareable(used, keep=["labels", "corpus"])(TEXT)) == annotations(used(TEXT))


def test_a_disabled_component_of_another_name_is_covered():
    nlp = spacy.blank("ja")
    nlp.add_pipe("newsense", name="senses", config={"model_path": str(MODEL)})
    nlp.disable_pipe("senses")
    copy = shareable(nlp)
    assert copy.disabled == ["senses"]
    assert not holds(copy.to_bytes(), "ポルカニ") and not holds(copy.to_bytes(), "format-2")


def test_ginza_parses_as_before():
    nlp = spacy.load("ja_ginza")
    nlp.add_pipe("newsense")
    before, after = nlp(TEXT), shareable(nlp)(TEXT)
    assert after.to_json() == before.to_json()
    assert (after.vector == before.vector).all()


def test_a_misspelt_part_is_refused(nlp):
    with pytest.raises(InputError, match="not 'label'"):
        shareable(nlp, keep="label")
