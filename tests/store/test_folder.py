import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense import ModelError, train
from spacy_newsense.store import folder as bundle
from spacy_newsense.store.folder import load_model, save_model

LABELS = Path(__file__).parents[2] / "examples" / "labels.csv"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_model_is_saved_as_it_was_loaded(users_model, tmp_path):
    save_model(load_model(users_model), tmp_path / "deep" / "copy")
    assert contents(tmp_path / "deep" / "copy") == contents(users_model)


def test_the_bundled_model_records_its_making():
    card = load_model().card
    assert "sudachidict-core" in card.versions
    assert all(source in card.notice for source in card.sources)
    assert all(name in card.notice for name in ("CC BY-SA 4.0", "Tatoeba", "JMdict", "Wikipedia"))
    assert (bundle.BUNDLED / "NOTICE.md").read_text(encoding="utf-8") == card.notice


@given(st.data())
def test_any_damage_is_refused(users_model, tmp_path_factory, data):
    folder = Path(shutil.copytree(users_model, tmp_path_factory.mktemp("damaged") / "model"))
    load_model(folder)
    file = data.draw(st.sampled_from(sorted([*folder.glob("model.*"), *folder.glob("additions.*")])))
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
        ('{"newsense_format": 4}', "Upgrade"),
        ('{"newsense_format": 1, "sha256": {}}', "damaged"),
        ('{"newsense_format": 2, "sha256": {}}', "damaged"),
        ('{"newsense_format": 2, "sha256": {"../model.json": ""}}', "manifest.json cannot be read"),
        ('{"newsense_format": "1"}', "damaged"),
        ('{"newsense_for', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_bad_manifest_is_explained(users_copy, manifest, message):
    (users_copy / "manifest.json").write_text(manifest)
    with pytest.raises(ModelError, match=message):
        load_model(users_copy)


def test_a_missing_model_is_explained(tmp_path):
    with pytest.raises(ModelError, match="no model folder"):
        load_model(tmp_path / "absent")
    with pytest.raises(ModelError, match="not a model"):
        load_model(tmp_path)


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", "model.json"])
def test_another_folder_is_never_replaced(users_model, tmp_path, name):
    (tmp_path / name).write_text("{}")
    for destination in (tmp_path, tmp_path / name):
        with pytest.raises(ModelError, match="not a model"):
            save_model(load_model(users_model), destination)
    assert contents(tmp_path) == {name: b"{}"}


def test_the_working_folder_is_not_swapped_away(users_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="working folder"):
        save_model(load_model(users_model), ".")


def test_other_files_in_a_model_folder_stay(users_copy):
    for name in ("notes.txt", "model.notes.json", "additions.mine.npy"):
        (users_copy / name).write_text("mine")
    before = contents(users_copy)
    save_model(load_model(users_copy), users_copy)
    assert contents(users_copy) == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("stage", ["writing", "renaming"])
def test_a_failed_save_leaves_the_earlier_model(users_copy, monkeypatch, failure, stage):
    before, model, rename = contents(users_copy), load_model(users_copy), Path.rename

    def fail(*_):
        raise failure

    if stage == "writing":
        monkeypatch.setattr(Path, "write_bytes", fail)
    else:
        monkeypatch.setattr(
            Path, "rename", lambda path, to: fail() if path.name == "new" else rename(path, to)
        )
    with pytest.raises(ModelError if failure is OSError else failure):
        save_model(model, users_copy)
    assert contents(users_copy) == before
    assert list(users_copy.parent.iterdir()) == [users_copy]


KILLED = """
import os, sys
from pathlib import Path
from spacy_newsense.store.replacing import replace_files
rename = Path.rename
Path.rename = lambda path, to: os._exit(9) if path.name == sys.argv[2] else rename(path, to)
replace_files(Path(sys.argv[1]), [], {"manifest.json": b"half"})
"""


@pytest.mark.parametrize("before_moving", ["model", "new"])
def test_the_next_run_clears_up_after_a_killed_one(users_copy, before_moving):
    before = contents(users_copy)
    (mine := users_copy.with_name(".model-my_notes")).mkdir()
    (mine / "notes.txt").touch()
    subprocess.run([sys.executable, "-c", KILLED, users_copy, before_moving], check=False, timeout=120)
    assert len(list(users_copy.parent.glob(".model-*"))) == 2
    train(users_copy, labels=LABELS)
    assert contents(users_copy) == before
    assert sorted(users_copy.parent.iterdir()) == [mine, users_copy]


def test_a_loaded_model_outlives_its_files(pipeline, annotations, users_copy):
    text = "型が違うときは例外を投げます。"
    expected = annotations(pipeline(model_path=users_copy)(text))
    nlp = pipeline(model_path=users_copy)
    nlp("犬")
    for file in users_copy.iterdir():
        file.write_bytes(b"")  # As cp does first.
    assert annotations(nlp(text)) == expected
    with pytest.raises(ModelError, match="damaged"):
        load_model(users_copy)


def test_five_labels_make_a_small_model_that_follows_the_installed_one(pipeline, word, tmp_path, monkeypatch):
    train(tmp_path / "first", labels=LABELS)
    assert sum(map(len, contents(tmp_path / "first").values())) < 20_000
    bundled = load_model()
    upgraded = replace(bundled, card=replace(bundled.card, sources=["A later release"]))
    monkeypatch.setattr(bundle, "_load_bundled", lambda *_: replace(upgraded, bundled=upgraded))
    assert load_model(tmp_path / "first").card.sources == ["A later release"]
    nlp = pipeline(model_path=tmp_path / "first")
    assert word(nlp, "型が違うときは例外を[投げ]ます。")._.sense == "送出する"


def test_a_part_that_is_not_the_bundled_one_goes_along(users_model):
    model = load_model(users_model)
    assert (len(model.background.words), model.borrows("background")) == (300, False)
    assert model.lexicon is load_model().lexicon


def test_a_users_own_labels_file_is_not_overwritten(tiny_copy):
    (tiny_copy / "labels.csv").write_text("mine")
    for _ in range(2):
        train(tiny_copy, labels=LABELS)
    assert (tiny_copy / "labels.csv").read_text() == "mine"
    assert sorted(file.name for file in tiny_copy.glob("*.csv")) == ["labels-2.csv", "labels.csv"]
    assert len(load_model(tiny_copy).additions.rows) == 5


def test_the_sheet_may_have_other_line_ends(users_copy):
    rows, sheet = load_model(users_copy).additions.rows, users_copy / "labels.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"\n", b"\r\n"))
    assert load_model(users_copy).additions.rows == rows
