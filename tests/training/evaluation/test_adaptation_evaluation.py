from spacy_newsense.store.folder import load_model
from training.evaluation.adaptation import from_five_labels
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
    figures = from_five_labels(None, labels_of(HOURS), CASES, seed=0)
    assert figures == {
        "words": 1,
        "later uses": 1,
        "reached": 1,
        "in that sense before": 1,
        "other uses": 2,
        "changed": 0,
    }


def test_a_tested_paragraph_is_never_a_label():
    assert from_five_labels(None, labels_of([*HOURS[:4], CASES[0].text]), CASES, seed=0) == {"words": 0}
