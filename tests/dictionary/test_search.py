"""`lookup` takes a word as people type it."""

import pytest

from spacy_newsense import lookup
from spacy_newsense.annotations.lookup import as_values
from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.dictionary.search import search
from training.dictionary.names import keep_names
from training.dictionary.pack import pack


def spellings(text):
    return [entry["spellings"][0] for entry in lookup(text) if entry["spellings"]]


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("暑くない", "暑い"),
        ("楽しくありませんでした", "楽しい"),
        ("重そう", "重い"),
        ("眠っ", "眠い"),
        ("座りなさい", "座る"),
        ("運ばせられたくなかった", "運ぶ"),
        ("泳いでしまった", "泳ぐ"),
        ("来なければ", "来る"),
        ("書ける", "書く"),
        ("走れ", "走る"),
        ("動かん", "動く"),
        ("静かじゃなかった", "静か"),
        ("お借りする", "借りる"),
        ("お聞きになります", "聞く"),
        ("ご確認ください", "確認"),
        ("歯が立ちません", "歯が立たない"),
        ("サビシイ", "寂しい"),
        ("がっこー", "学校"),
        ("ﾃﾞﾝﾜ", "電話"),
        ("觀點", "観点"),
        ("續けた", "続ける"),
    ],
)
def test_any_inflection_and_spelling_leads_to_the_entry(text, spelling):
    assert spellings(text)[:1] == [spelling]


def test_kana_may_be_a_word_and_an_inflection_too():
    assert {"北", "来る", "着る"} <= set(spellings("きた"))


def test_a_listed_form_in_kanji_is_not_taken_apart():
    assert spellings("手が出ない") == ["手が出ない"]


def test_endless_endings_give_nothing():
    assert lookup("食べ" + "させられ" * 5000) == []


def test_senses_are_in_todays_order_and_what_was_dropped_still_answers():
    def entry(number, reading, *glosses):
        senses = tuple(Sense((gloss,), order=order) for order, gloss in enumerate(glosses, 1))
        return Entry(number, (), (Spelling(reading),), senses)

    earlier = [entry(1, "ピン", "needle", "ace", "peg"), entry(2, "ピン", "pinch"), entry(3, "ポン", "pop")]
    dictionary = pack(keep_names([entry(1, "ピン", "peg", "needle")], keep_names(earlier).entries, [2]))
    (pin,) = search(dictionary, "ピン")
    senses = [(each["sense"], each["is_dropped"]) for each in as_values(dictionary, pin)["senses"]]
    assert senses == [("ピン#3", False), ("ピン#1", False), ("ピン#2", True)]
    assert [each.number for text in ("ピン:2#1", "ポン") for each in search(dictionary, text)] == [2, 3]


def test_a_name_may_be_typed_with_full_width_marks():
    assert spellings("時間（じかん）＃２") == ["時間"]


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("油を売っていた", "油を売る(あぶらをうる)#1"),
        ("時間(じかん)#2", "時間(じかん)#2"),
        ("來る", "来る(くる)#1"),
    ],
)
def test_info_finds_what_lookup_finds(newsense, text, sense):
    assert f"  {sense}  " in newsense("info", text).stdout


def test_info_on_a_senses_name_tells_of_its_word(newsense):
    assert (
        newsense("info", "時間(じかん)#2").stdout.splitlines()[-2:]
        == newsense("info", "時間").stdout.splitlines()[-2:]
    )
