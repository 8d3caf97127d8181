import shutil
import unicodedata

import pytest

from spacy_newsense.counts import CountTable
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.conversion import reprieves
from spacy_newsense.typos.sightings import sightings_of, tally_once
from training.homophones import train

ERRORS = [
    ("関係者意外は入れない。", "関係者以外は入れない。"),
    ("関係者遺骸は入れない。", "関係者以外は入れない。"),
    ("メールの返事が帰ってくる。", "メールの返事が返ってくる。"),
    ("天ぷらを挙げる。", "天ぷらを揚げる。"),
    ("少数点の位置を確かめる。", "小数点の位置を確かめる。"),
    ("専問の医者に相談する。", "専門の医者に相談する。"),
    ("海を始めて見る。", "海を初めて見る。"),
    ("勉強を初めてみる。", "勉強を始めてみる。"),
]


@pytest.mark.parametrize("mode", ["A", "C"])
@pytest.mark.parametrize(("wrong", "right"), ERRORS)
def test_the_strongest_rival_mends_the_sentence(beaten, wrong, right, mode):
    assert wrong.replace(*beaten(wrong, mode)[0]) == right


@pytest.mark.parametrize(
    "text",
    [
        "川に魚が棲息する。",
        "ガイドの呼出しを待つ。",
        "関係者「意外」は入れない。",
        "「少数点」の位置だ。",
        "",
        "abc 123",
    ],
)
def test_variants_and_quoted_words_have_no_rival(beaten, text):
    assert beaten(text) == []


@pytest.mark.parametrize(
    ("odd", "beats"),
    [
        ("「関係者意外は入れない」とある。", ("意外", "以外")),
        ("ﾒｰﾙの返事が帰ってくる。", ("帰っ", "返っ")),
        ("メールの返事が\n帰ってくる。", ("帰っ", "返っ")),
        (
            unicodedata.normalize("NFD", "天ぷらを挙げる。"),
            (unicodedata.normalize("NFD", "挙げる"), "揚げる"),
        ),
    ],
)
def test_long_quotations_and_the_form_of_the_characters_hide_nothing(beaten, odd, beats):
    assert beats in beaten(odd)


def test_a_users_counts_clear_a_habit_and_accuse_nothing(contestants, typo_lexicon):
    def cleared(text, corpus):
        contexts = Contexts(tokenize([corpus] * 400), typo_lexicon)
        seen = sightings_of(contestants[0].homophones, contexts)
        table = CountTable.pack(tally_once(seen.keys, contexts.tokens.text_of(seen.spans.first), 16))
        return reprieves(*contestants, Contexts(tokenize([text]), typo_lexicon), [table])

    habit = "関係者遺骸は入れない。"
    assert max(cleared(habit, habit).values()) > 3
    assert max(cleared("天ぷらを挙げる。", habit).values()) == 0
    assert min(cleared("父が家に帰ってくる。", "父が家に返ってくる。").values(), default=0) >= 0


def test_the_same_seed_gives_the_same_counts_with_more_workers(typo_folder, tmp_path):
    again = shutil.copytree(typo_folder, tmp_path / "again")
    train.main(again, again, workers=2)
    for path in (typo_folder / "homophones").iterdir():
        assert (again / "homophones" / path.name).read_bytes() == path.read_bytes(), path.name
