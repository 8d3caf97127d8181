from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.text.tokenizer import tokenize
from training.typos.derived_rows import candidates, unattested


def entry(spelling, reading, pos="n", priorities=("ichi1",)):
    spellings = (Spelling(spelling, priorities),) if spelling else ()
    return Entry(1, spellings, (Spelling(reading, priorities),), (Sense(("gloss",), (pos,)),))


def test_common_words_are_misspelt_unless_the_result_is_a_word():
    entries = [
        entry("泳ぐ", "およぐ", "v5g"),
        entry("", "ピラミッド"),
        entry("", "カートリッジ", priorities=()),
    ]
    swimming = "[泳よ>泳]{ぐ|ぎ|い|が|げ}"
    assert candidates(entries) == ["[ピラミット>ピラミッド]", "[ピラミツド>ピラミッド]", swimming]
    assert candidates([*entries, entry("", "ピラミット", priorities=())]) == [
        "[ピラミツド>ピラミッド]",
        swimming,
    ]


def test_what_the_corpora_have_is_left_out():
    rows = ["[ピラミツド>ピラミッド]", "[カツプル>カップル]"]
    assert unattested(rows, [tokenize(["若いカツプルが来た。"])]) == rows[:1]
