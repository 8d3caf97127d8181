import json

import pytest

from spacy_newsense.errors import InputError
from training.evaluation.clean_sets import half_of
from training.evaluation.sense_cases import SENSE_SETS, read_sense_cases
from training.evaluation.sense_draws import word_draws

FILE = "evaluation/unseen/notes.jsonl"


def write_document(data, text):
    (data / FILE).parent.mkdir(parents=True)
    (data / FILE).write_text(json.dumps({"id": "a", "text": text}), encoding="utf-8")


def write_label(data):
    path = data / "set.tsv"
    path.write_text(f"# note\n{FILE}\ta\t6\t8\t締め\t締める\t10#2 11#1\tfree\n", encoding="utf-8")
    return path


def rows_of(name):
    lines = (SENSE_SETS / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def test_a_case_is_placed_in_its_paragraph(tmp_path):
    write_document(tmp_path, "手順\nねじを締めた。\n以上")
    (case,) = read_sense_cases(tmp_path, write_label(tmp_path))
    assert (case.paragraph, case.start, case.end) == ("ねじを締めた。", 3, 5)
    assert case.answers == ((10, 2), (11, 1))


def test_labels_of_another_text_are_refused(tmp_path):
    write_document(tmp_path, "手順\nねじを緩めた。")
    with pytest.raises(InputError, match="no 締め at 6"):
        read_sense_cases(tmp_path, write_label(tmp_path))


def test_a_word_is_drawn_outside_compounds(tmp_path):
    write_document(tmp_path, "フォークリフトが来た。\n昼だ。フォークで食べる。")
    (draw,) = word_draws(tmp_path, ["フォーク"])["フォーク"]
    assert (draw.start, draw.offset, draw.paragraph) == (15, 12, "昼だ。フォークで食べる。")


@pytest.mark.parametrize("kind", ["random", "software", "law", "balanced"])
def test_held_out_documents_stay_in_their_half(kind):
    for name, half in ((kind, "reported"), (f"{kind}_tuning", "tuning")):
        assert {half_of(row[1]) for row in rows_of(name) if row[0].startswith("evaluation")} == {half}


def test_the_balanced_sets_share_no_word():
    assert {row[5] for row in rows_of("balanced")}.isdisjoint(row[5] for row in rows_of("balanced_tuning"))
