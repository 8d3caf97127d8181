import pytest

from spacy_newsense import train

CRITICISED = [
    ("失言した大臣がネットで", "叩か", "れた。"),
    ("週刊誌が人気俳優を", "叩い", "ている。"),
    ("何を書いても匿名で", "叩く", "人がいる。"),
    ("負けた選手をSNSで", "叩く", "のはよくない。"),
    ("新作の出来が悪くてファンに", "叩か", "れている。"),
]


@pytest.fixture(scope="module")
def taught(tmp_path_factory, pipeline):
    folder = tmp_path_factory.mktemp("taught")
    rows = "".join(",".join([*row, "非難する"]) + "\n" for row in CRITICISED)
    (folder / "labels.csv").write_text("left,word,right,sense\n" + rows, encoding="utf-8")
    train(folder / "model", labels=folder / "labels.csv")
    return pipeline(model_path=folder / "model")


@pytest.mark.parametrize("marked", ["政府の対応がマスコミに[叩か]れた。", "炎上した作家を皆で[叩い]た。"])
def test_a_label_for_a_listed_sense_takes_that_senses_uses(taught, word, marked):
    token = word(taught, marked)
    assert (token._.sense, token._.sense_entry, token._.is_new_sense) == ("非難する", 0, False)


@pytest.mark.parametrize("marked", ["祭りで太鼓を[叩く]。", "ドアを強く[叩い]た。"])
def test_the_other_senses_keep_theirs(taught, nlp, word, marked):
    assert word(taught, marked)._.sense == word(nlp, marked)._.sense
