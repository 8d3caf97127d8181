import json

import numpy as np
import pytest

from spacy_newsense.store.folder import load_model
from training.evaluation import sense_fields
from training.evaluation.five_labels import from_doubtful_uses, from_typical_uses, without_senses
from training.evaluation.sense_cases import SenseCase
from training.senses.labels.label import Label, SenseNames

TIME, HOUR = "時間(じかん)#1", "時間(じかん)#2"
HOURS = [
    "駅まで二時間かかる。",
    "昨日は八時間眠った。",
    "三時間も待たされた。",
    "毎日一時間歩く。",
    "会議は四時間続いた。",
]


def labels_of(texts):
    key = SenseNames(load_model().dictionary).key_of(HOUR)
    return [Label(text, text.index("時間"), text.index("時間") + 1, (key,)) for text in texts]


def case(text, sense):
    start = text.index("時間")
    return SenseCase("notes", "a", text, 0, text, start, start + 2, "時間", (sense,), False)


CASES = [
    case("空港まで五時間かかる。", HOUR),
    case("遊ぶ時間がない。", TIME),
    case("時間を無駄にするな。", TIME),
]


def test_five_labels_teach_the_minor_sense():
    figures = from_doubtful_uses(None, labels_of(HOURS), CASES, seed=0)
    assert figures == {
        "words": 1,
        "later uses": 1,
        "reached": 1,
        "reached by the listed sense": 1,
        "changed by the listed sense": 0,
        "other uses": 2,
        "changed": 0,
    }


def test_a_tested_paragraph_is_never_a_label():
    assert from_doubtful_uses(None, labels_of([*HOURS[:4], CASES[0].text]), CASES, seed=0) == {"words": 0}


@pytest.mark.parametrize("hidden", [False, True])
def test_typical_labels_are_not_among_the_later_uses(hidden):
    hours = [case(text, HOUR) for text in [*HOURS, "空港まで五時間かかる。"]]
    times = [
        case(f"{verb}時間がない。", TIME)
        for verb in ("遊ぶ", "寝る", "読む", "書く", "休む", "話す", "考える")
    ]
    either = times[0]._replace(senses=(TIME, HOUR))
    figures = from_typical_uses(None, [*hours, *times, either], seed=0, hidden=hidden, draws=1)
    assert [figures[name] for name in ("later uses", "other uses", "reached", "changed")] == [1, 7, 1, 0]
    assert from_typical_uses(None, [*hours[1:], *times], seed=0, hidden=hidden) == {"words": 0}


def test_hiding_a_sense_leaves_the_others_their_uses():
    model = load_model()
    key, senses = SenseNames(model.dictionary).key_of(TIME), model.senses
    fewer = without_senses(senses, [key])
    assert np.setdiff1d(senses.inventory.keys, fewer.inventory.keys).tolist() == [key]

    def uses_of_the_next(each):
        row = each.inventory.described[each.inventory.keys.searchsorted(key + 1)]
        return each.labelled.vectors[slice(*each.labelled.starts[row : row + 2])].tolist()

    assert uses_of_the_next(fewer) == uses_of_the_next(senses) != []


def test_a_new_field_is_measured_on_its_own_uses(tmp_path, monkeypatch):
    pytest.importorskip("gensim")
    (tmp_path / "notes.jsonl").write_text(json.dumps({"id": "a", "text": "".join(HOURS)}), encoding="utf-8")
    own = [each._replace(file="notes.jsonl") for each in [*CASES, case("駅まで二時間かかる。", TIME)]]
    monkeypatch.setattr(
        sense_fields, "sense_sets", lambda *_, tuning: {"random": [*own, CASES[0]._replace(file="other")]}
    )
    errors = {f"field: {time}": 1 for time in ("before", "after", "after, without the thesaurus")}
    assert sense_fields.new_fields(tmp_path, None, ["notes"], 0) == {"notes": {"field: uses": 4, **errors}}
