import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.text.tokens import Form
from training.evaluation.bunrui import read_bunrui
from training.evaluation.semeval import read_semeval, read_split


def sentence(word, sense):
    return f"""<sentence>
<mor pos="名詞-普通名詞-一般" rd="テ" sense="{sense}">{word}</mor>
<mor pos="空白" rd="">　</mor>
<mor pos="助詞-格助詞" rd="オ">を</mor>
<mor pos="動詞-一般" rd="アラッ" bfm="アラウ" >洗っ</mor>
<mor pos="助動詞" rd="タ" bfm="タ">た</mor>
</sentence>"""


@pytest.mark.parametrize(
    ("wrapper", "encoding"),
    [("{}", "utf-8"), ('<?xml version="1.0" encoding="Shift_JIS"?>\n<corpus>{}</corpus>', "cp932")],
)
def test_semeval_keeps_its_tokens_and_gains_normalised_forms(tmp_path, wrapper, encoding):
    content = sentence("手", "1") + sentence("顔", "2") + sentence("手", "3")
    (tmp_path / "a.xml").write_text(wrapper.format(content), encoding=encoding)
    tagged = read_semeval(tmp_path)
    assert (tagged.words, tagged.senses) == (["手", "顔", "手"], ["1", "2", "3"])
    assert tagged.groups[0] == tagged.groups[2] != tagged.groups[1]
    assert tagged.tokens.form(tagged.positions[1] + 2) == Form("洗っ", "洗う", "洗う", "動詞-一般", "アラッ")


def test_the_papers_split_drops_words_with_a_new_sense_in_training(tmp_path):
    (tmp_path / "train").write_text(sentence("手", "1") + sentence("顔", "X"), encoding="utf-8")
    test = sentence("手", "1") + sentence("手", "X") + sentence("顔", "1")
    (tmp_path / "test").write_text(test, encoding="utf-8")
    _, (episode,) = read_split(tmp_path / "train", tmp_path / "test")
    assert (episode.word, episode.training.tolist(), episode.test.tolist()) == ("手", [0], [2, 3])
    assert episode.hidden.tolist() == [False, True]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [("語,番号\n余裕,1.1972\n\n", "cp932"), ("余裕\t1.1972-01\r\n", "utf-8-sig")],
)
def test_bunrui_table(tmp_path, content, encoding):
    (tmp_path / "table").write_bytes(content.encode(encoding))
    assert read_bunrui(tmp_path / "table")(Form("余裕", "余裕", "余裕", "名詞", "")) == ["1197", "11972"]


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_semeval, "<sentence><mor>手</sentence>", "not well-formed"),
        (read_semeval, "<sentence><mor>手</mor></sentence>", "holds no <mor sense"),
        (read_bunrui, "余裕,1.1972\n手,1.5603,体\n", "line 2: expected the two columns"),
        (read_bunrui, "余裕,1.1972\n手,体\n", "not a Bunrui Goi Hyo number"),
        (read_bunrui, "word,number\n", "no rows"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, read, content, cause):
    (tmp_path / "bad").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=f"bad.*{cause}"):
        read(tmp_path / "bad")
