import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense import ModelError
from spacy_newsense.store import folder as bundle
from spacy_newsense.store.folder import load_model, save_model


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_format_1_gives_what_it_gave_when_it_was_saved(pipeline, annotations, tiny_model):
    recorded = json.loads(tiny_model.with_suffix(".json").read_bytes())
    nlp = pipeline(model_path=tiny_model, typo_threshold=0.01)
    assert {text: json.loads(json.dumps(annotations(nlp(text)))) for text in recorded} == recorded


def test_a_model_is_saved_as_it_was_loaded(tiny_model, tmp_path):
    save_model(load_model(tiny_model), tmp_path / "deep" / "copy")
    assert contents(tmp_path / "deep" / "copy") == contents(tiny_model)


def test_the_bundled_model_records_its_making():
    card = load_model().card
    assert "sudachidict-core" in card.versions
    assert all(source in card.notice for source in card.sources)
    assert all(name in card.notice for name in ("CC BY-SA 4.0", "Tatoeba", "JMdict", "Wikipedia"))
    assert (bundle.BUNDLED / "NOTICE.md").read_text(encoding="utf-8") == card.notice


@given(st.data())
def test_any_damage_is_refused(tiny_model, tmp_path_factory, data):
    folder = Path(shutil.copytree(tiny_model, tmp_path_factory.mktemp("damaged") / "model"))
    load_model(folder)
    file = data.draw(st.sampled_from(sorted(folder.glob("model.*"))))
    content = bytearray(file.read_bytes())
    place = data.draw(st.integers(0, len(content) - 1))
    damage = data.draw(st.sampled_from(["remove", "cut", "flip"]))
    file.unlink()
    content[place] ^= 1
    if damage != "remove":
        file.write_bytes(content[:place] if damage == "cut" else content)
    with pytest.raises(ModelError, match=f"damaged: {file.name}"):
        load_model(folder)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('{"newsense_format": 2}', "Upgrade"),
        ('{"newsense_format": 1, "sha256": {}}', "damaged"),
        ('{"newsense_format": "1"}', "damaged"),
        ('{"newsense_for', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_bad_manifest_is_explained(tiny_copy, manifest, message):
    (tiny_copy / "manifest.json").write_text(manifest)
    with pytest.raises(ModelError, match=message):
        load_model(tiny_copy)


def test_a_missing_model_is_explained(tmp_path):
    with pytest.raises(ModelError, match="no model folder"):
        load_model(tmp_path / "absent")
    with pytest.raises(ModelError, match="not a model"):
        load_model(tmp_path)


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", "model.json"])
def test_another_folder_is_never_replaced(tiny_model, tmp_path, name):
    (tmp_path / name).write_text("{}")
    for destination in (tmp_path, tmp_path / name):
        with pytest.raises(ModelError, match="not a model"):
            save_model(load_model(tiny_model), destination)
    assert contents(tmp_path) == {name: b"{}"}


def test_the_working_folder_is_not_swapped_away(tiny_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="working folder"):
        save_model(load_model(tiny_model), ".")


def test_other_files_in_a_model_folder_stay(tiny_copy):
    (tiny_copy / "labels.csv").write_text("mine")
    before = contents(tiny_copy)
    save_model(load_model(tiny_copy), tiny_copy)
    assert contents(tiny_copy) == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("stage", ["writing", "renaming"])
def test_a_failed_save_leaves_the_earlier_model(tiny_copy, monkeypatch, failure, stage):
    before, model, rename = contents(tiny_copy), load_model(tiny_copy), Path.rename

    def fail(*_):
        raise failure

    if stage == "writing":
        monkeypatch.setattr(bundle, "_checksums", fail)
    else:
        monkeypatch.setattr(
            Path, "rename", lambda path, to: fail() if path.name == "new" else rename(path, to)
        )
    with pytest.raises(ModelError if failure is OSError else failure):
        save_model(model, tiny_copy)
    assert contents(tiny_copy) == before
    assert list(tiny_copy.parent.iterdir()) == [tiny_copy]
