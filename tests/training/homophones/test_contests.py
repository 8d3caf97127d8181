import shutil
import unicodedata

import pytest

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


def test_the_same_seed_gives_the_same_counts_with_more_workers(typo_folder, tmp_path):
    again = shutil.copytree(typo_folder, tmp_path / "again")
    train.main(again, again, workers=2)
    for path in (typo_folder / "homophones").iterdir():
        assert (again / "homophones" / path.name).read_bytes() == path.read_bytes(), path.name
