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
def teach(tmp_path_factory, pipeline):
    def teach(rows, *label):
        folder = tmp_path_factory.mktemp("taught")
        lines = "".join(",".join([*row, *label]) + "\n" for row in rows)
        (folder / "labels.csv").write_text("left,word,right,sense\n" + lines, encoding="utf-8")
        train(folder / "model", labels=folder / "labels.csv")
        return pipeline(model_path=folder / "model")

    return teach


@pytest.fixture(scope="module")
def taught(teach):
    return teach(CRITICISED, "非難する")


@pytest.mark.parametrize("marked", ["政府の対応がマスコミに[叩か]れた。", "炎上した作家を皆で[叩い]た。"])
def test_a_label_for_a_listed_sense_takes_that_senses_uses(taught, word, marked):
    token = word(taught, marked)
    assert (token._.sense, token._.sense_entry, token._.is_new_sense) == ("非難する", 0, False)


@pytest.mark.parametrize("marked", ["祭りで太鼓を[叩く]。", "ドアを強く[叩い]た。"])
def test_the_other_senses_keep_theirs(taught, nlp, word, marked):
    assert word(taught, marked)._.sense == word(nlp, marked)._.sense


def test_each_labelled_sentence_gets_its_label(taught, word):
    assert {word(taught, "{}[{}]{}".format(*row))._.sense for row in CRITICISED} == {"非難する"}


def test_a_new_sense_leaves_the_listed_sense_that_its_examples_fall_back_on(teach, nlp, word):
    rows = [
        ("明日の会議の資料を", "寝かせ", "ておく。"),
        ("企画書を一週間", "寝かせ", "てから読み直す。"),
        ("提案は来期まで", "寝かせる", "ことにした。"),
        ("原稿をしばらく", "寝かせ", "て推敲する。"),
        ("その案件は部長が", "寝かせ", "ている。"),
    ]
    taught = teach(rows, "保留する")
    assert word(taught, "報告書の草案を数日[寝かせ]てから提出する。")._.sense == "保留する"
    ordinary = "赤ちゃんを布団に[寝かせ]た。"
    assert word(taught, ordinary)._.sense == word(nlp, ordinary)._.sense


def test_two_labels_divide_a_word_between_them(teach, word):
    rows = [
        ("祭りで太鼓を", "叩い", "た。", "演奏する"),
        ("バンドでドラムを", "叩い", "ている。", "演奏する"),
        ("子供が木琴を", "叩く", "。", "演奏する"),
    ]
    taught = teach([*((*row, "非難する") for row in CRITICISED), *rows])
    assert word(taught, "ライブでドラムを[叩い]た。")._.sense == "演奏する"
    assert word(taught, "政府の対応がマスコミに[叩か]れた。")._.sense == "非難する"


def test_a_taught_compound_has_the_label_in_its_span_and_its_last_token(teach):
    rows = [("工場で", "品質管理", "を担当する。"), ("製品の", "品質管理", "を徹底する。")]
    taught = teach(rows, "QC")
    doc = taught("工場の品質管理を徹底した。")
    (span,) = (each for each in doc.spans["entries"] if "管理" in each.text)
    assert (span.text, span._.sense, span._.sense_entry) == ("品質管理", "QC", 0)
    assert [token._.sense for token in span] == ["品質(ひんしつ)#1", "QC"]
    assert "QC" not in [token._.sense for token in taught("工場の管理を徹底した。")]


def test_a_taught_word_leaves_the_sense_of_a_compound_that_ends_with_it(teach):
    taught = teach([("工場の品質", "管理", "を徹底した。")], "統制")
    doc = taught("工場の品質管理を徹底した。")
    (span,) = (each for each in doc.spans["entries"] if "管理" in each.text)
    assert (span._.sense, span[-1]._.sense) == ("品質管理(ひんしつかんり)#1", "統制")
