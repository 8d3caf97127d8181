"""Each case gives the senses itself, so that none depends on what the model chooses."""

from types import SimpleNamespace

import pytest

from spacy_newsense.annotations.furigana import aligned, furigana, tokens_by_text
from spacy_newsense.dictionary.entries import Entry, NamedSense, Sense, Spelling
from spacy_newsense.entries import Kind
from spacy_newsense.text.tokenizer import tokenize


def read(text, *senses, kind=Kind.WORD):
    """A sense is its text in the sentence, its reading, and its entry's spellings."""
    uses, entries = [], []
    for number, (written, reading, *spellings) in enumerate(senses):
        entries.append(Entry(number, tuple(map(Spelling, spellings)), (Spelling(reading),), (Sense(("",)),)))
        start, sense = text.index(written), NamedSense("", "", number, spellings[0], reading)
        uses.append(SimpleNamespace(start=start, end=start + len(written), sense=sense, kind=kind))
    [tokens] = tokens_by_text(tokenize([text]))
    return shown(text, furigana(text, tokens, uses, entries.__getitem__))


def shown(text, rubies):
    for start, end, kana in reversed(rubies):
        text = f"{text[:start]}[{text[start:end]}|{kana}]{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("written", "reading", "expected"),
    [
        ("食べ", "タベ", "[食|た]べ"),
        ("お問い合わせ", "おといあわせ", "お[問|と]い[合|あ]わせ"),
        ("消しゴム", "けしゴム", "[消|け]しゴム"),
        ("人々", "ひとびと", "[人々|ひとびと]"),
        ("一ヶ月", "いっかげつ", "[一ヶ月|いっかげつ]"),
        ("1人", "ひとり", "[1人|ひとり]"),
        ("物の怪", "もののけ", "[物の怪|もののけ]"),
        ("食べる", "のむ", "食べる"),
        ("彁", "彁", "彁"),
        ("すし", "スシ", "すし"),
    ],
)
def test_a_reading_goes_over_the_kanji(written, reading, expected):
    assert shown(written, aligned(written, reading)) == expected


def test_without_senses_the_readings_are_the_tokenizers():
    assert read("🍣を褒めて、 本を読んだ。") == "🍣を[褒|ほ]めて、 [本|ほん]を[読|よ]んだ。"


@pytest.mark.parametrize(("reading", "kana"), [("からい", "から"), ("つらい", "つら")])
def test_an_inflected_word_has_the_reading_of_its_sense(reading, kana):
    assert read("とても辛かった。", ("辛かっ", reading, "辛い")) == f"とても[辛|{kana}]かった。"


def test_okurigana_count_as_they_are_written():
    assert read("行なった", ("行なっ", "おこなう", "行う", "行なう")) == "[行|おこ]なった"
    assert read("行なった", ("行なっ", "おこなう", "行う")) == "[行|おこ]なった"


def test_a_spelling_that_the_entry_lacks_has_the_tokenizers_reading():
    assert read("学校", ("学校", "まち", "町")) == "[学校|がっこう]"


def test_other_kanji_than_the_headwords_have_the_tokenizers_reading():
    assert read("瞬間が来た", ("瞬間", "とき", "時", "瞬間")).startswith("[瞬間|しゅんかん]")


def test_a_number_in_kanji_has_the_reading_of_its_headword_in_digits():
    assert read("三十分", ("三十分", "さんじゅっぷん", "３０分", "三十分")) == "[三十分|さんじゅっぷん]"


def test_the_kanji_of_kuru_follows_its_inflection():
    assert read("まだ来ない", ("来", "くる", "来る")) == "まだ[来|こ]ない"
    assert (
        read("頭に来た", ("頭に来", "あたまにくる", "頭に来る"), kind=Kind.EXPRESSION)
        == "[頭|あたま]に[来|き]た"
    )


def test_an_interrupted_expression_is_read_by_its_words():
    sense = ("腹が全く立た", "はらがたつ", "腹が立つ")
    assert read("腹が全く立たない", sense, kind=Kind.EXPRESSION) == "[腹|はら]が[全|まった]く[立|た]たない"


def test_a_part_of_a_compound_is_voiced_as_there_and_no_reading_crosses_its_edge():
    assert read("株式会社", ("会社", "かいしゃ", "会社")) == "[株式|かぶしき][会社|がいしゃ]"
