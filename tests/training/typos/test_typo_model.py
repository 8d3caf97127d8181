import shutil
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.counts import CountTable, Tally
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.sightings import adapt_typos, count_typo_evidence, telling_spellings
from training.typos import train as train_typos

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


def adapted_by(model, tally):
    return adapt_typos(model, (CountTable.pack(telling_spellings(tally), load=1),))


@pytest.mark.parametrize("mode", ["A", "C"])
@pytest.mark.parametrize(("wrong", "right"), ERRORS)
def test_the_first_suggestion_mends_the_sentence(flagged, wrong, right, mode):
    [(written, suggestion, _)] = flagged(wrong, mode=mode)
    assert wrong.replace(written, suggestion) == right
    assert flagged(right, mode=mode) == []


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
def test_variants_and_quoted_words_are_never_flagged(flagged, text):
    assert flagged(text, threshold=0) == []


def test_a_long_quotation_is_checked(flagged):
    assert [site[:2] for site in flagged("「関係者意外は入れない」とある。")] == [("意外", "以外")]


def test_the_threshold_is_inclusive(flagged):
    [(_, _, score)] = flagged(ERRORS[0][0])
    assert len(flagged(ERRORS[0][0], threshold=score)) == 1
    assert flagged(ERRORS[0][0], threshold=score + 0.0001) == []


@pytest.mark.parametrize(
    ("plain", "odd"),
    [
        ("メールの返事が帰ってくる。", "ﾒｰﾙの返事が帰ってくる。"),
        ("メールの返事が帰ってくる。", "メールの返事が\n帰ってくる。"),
        ("天ぷらを挙げる。", unicodedata.normalize("NFD", "天ぷらを挙げる。")),
    ],
)
def test_the_form_of_the_characters_does_not_matter(flagged, plain, odd):
    assert [site[1:] for site in flagged(odd)] == [site[1:] for site in flagged(plain)] != []


def test_a_large_batch_gives_what_each_text_gives_alone(flagged):
    texts = [text for pair in ERRORS for text in pair]
    alone = [site for text in texts for site in flagged(text, threshold=0)]
    assert flagged(*texts * 400, threshold=0) == alone * 400


@given(
    st.lists(st.sampled_from(["意外", "帰っ", "少数", "点", "「", "」", "。", "\n\n"]) | st.text(max_size=3))
)
def test_sites_are_apart_and_in_order_in_any_text(typo_model, typo_lexicon, pieces):
    sites = typo_model.find(Contexts(tokenize(["".join(pieces)]), typo_lexicon), 0)
    end = -1
    for site in sites:
        assert end + 1 < site.first <= site.last
        assert 0 <= site.score <= 1
        assert len(set(site.suggestions)) == len(site.suggestions) > 0
        end = site.last


def test_adaptation_learns_a_habit_but_not_a_slip(flagged, typo_model, typo_lexicon):
    habit, slip = "関係者遺骸は入れない。", "天ぷらを挙げる。"
    shards = [[habit] * 200, [habit] * 200 + [slip * 5]]
    tallies = [count_typo_evidence(typo_model, Contexts(tokenize(texts), typo_lexicon)) for texts in shards]
    adapted = adapted_by(typo_model, Tally.merge(tallies))
    assert flagged(habit) != []
    assert flagged(habit, model=adapted) == []
    assert flagged(slip, model=adapted) == flagged(slip) != []


def test_adaptation_accuses_no_word_that_the_domain_lacks(flagged, typo_model, typo_lexicon):
    domain = Contexts(tokenize(["父が家に返ってくる。"] * 5000), typo_lexicon)
    adapted = adapted_by(typo_model, count_typo_evidence(typo_model, domain))
    text = "父が家に帰ってくる。"
    assert flagged(text, model=adapted, threshold=0) == flagged(text, threshold=0)


def test_adapting_to_nothing_changes_nothing(flagged, typo_model, typo_lexicon):
    tally = count_typo_evidence(typo_model, Contexts(tokenize(["abc"]), typo_lexicon))
    assert flagged(ERRORS[0][0], model=adapted_by(typo_model, tally)) == flagged(ERRORS[0][0])


def test_the_same_seed_gives_the_same_model_with_more_workers(typo_folder, tmp_path):
    again = shutil.copytree(typo_folder, tmp_path / "again")
    train_typos.main(again, again, workers=2)
    for path in (typo_folder / "typos").iterdir():
        assert (again / "typos" / path.name).read_bytes() == path.read_bytes(), path.name
