import json
from collections import Counter
from pathlib import Path

import pytest

from spacy_newsense import lookup
from spacy_newsense.errors import InputError
from training.data.sources import role_of
from training.evaluation.places import Place, read_table
from training.evaluation.sense_cases import SENSE_SETS, read_sense_cases
from training.evaluation.sense_draws import COMMONEST, USES_A_WORD, Use, lexical_sample, random_tokens
from training.evaluation.senses import answer

FILE = "evaluation/unseen/notes.jsonl"
HEADER = "file\tdocument\tstart\tend\tsurface\tword\tsenses\tplace"


def cases_of(data, text, *labels):
    (data / FILE).parent.mkdir(parents=True)
    (data / FILE).write_text(json.dumps({"id": "a", "text": text}), encoding="utf-8")
    rows = (f"{FILE}\ta\t6\t8\t締め\t締める\t{senses}\tfree" for senses in labels)
    (data / "set.tsv").write_text("\n".join(["# note", HEADER, *rows]), encoding="utf-8")
    return read_sense_cases(data, data / "set.tsv")


def rows_of(name):
    return read_table(SENSE_SETS / f"{name}.tsv")


def test_a_case_is_placed_in_its_paragraph(tmp_path):
    (case,) = cases_of(tmp_path, "手順\nねじを締めた。\n以上", "甲#2 乙#1")
    assert (case.offset, case.paragraph, case.start, case.end) == (3, "ねじを締めた。", 3, 5)
    assert case.senses == ("甲#2", "乙#1")


def test_labels_of_another_text_are_refused(tmp_path):
    with pytest.raises(InputError, match="no 締め at 6"):
        cases_of(tmp_path, "手順\nねじを緩めた。", "甲#1")


def test_any_listed_sense_is_right_and_the_prior_is_the_first(tmp_path, nlp):
    text = "手順\nねじを締めた。"
    given = next(token._.sense for token in nlp(text) if token.text == "締め")
    names = [each["sense"] for each in lookup(given)[0]["senses"]]
    answers = answer(cases_of(tmp_path, text, f"{names[-1]} {given}", names[-1], names[0]), None)
    assert answers.right[:2].tolist() == [True, False]
    assert not answers.strictly[0]
    assert answers.first_sense[1:].tolist() == [False, True]


def uses_of(counts):
    words = Counter(counts).elements()
    return {Place("notes", "a", start, start + 1): Use(word, word) for start, word in enumerate(words)}


def test_random_tokens_leave_out_the_commonest_words_and_those_with_one_sense():
    uses = uses_of({f"common{each}": 3 for each in range(COMMONEST)} | {"rare": 2, "plain": 9})
    drawn = random_tokens(uses, lambda word: [1] if word == "plain" else [1, 1], 99)
    assert [uses[place].norm for place in drawn] == ["rare", "rare"]


def test_the_lexical_sample_takes_words_with_enough_senses_and_uses():
    uses = uses_of({"wide": 30, "narrow": 30, "rare": 2})
    drawn = lexical_sample(uses, lambda word: [3, 3] if word == "narrow" else [4], 9)
    assert [uses[place].norm for place in drawn] == ["wide"] * USES_A_WORD


@pytest.mark.parametrize("kind", ["lexical", "random"])
def test_each_set_keeps_to_its_own_sources(kind):
    for name, role in ((kind, "reported"), (f"{kind}_tuning", "tuning")):
        assert {role_of(Path(row["file"]).name.partition(".")[0]) for row in rows_of(name)} <= {role}


@pytest.mark.parametrize("kind", ["balanced", "teaching"])
def test_the_halves_of_a_set_share_no_word(kind):
    reported, tuning = ({row["word"] for row in rows_of(name)} for name in (kind, f"{kind}_tuning"))
    assert reported.isdisjoint(tuning)
