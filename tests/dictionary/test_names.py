"""A name keeps its meaning from one release of JMdict to the next."""

import pytest

from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from training.dictionary.built import SenseNumbers
from training.dictionary.details import with_exact_details
from training.dictionary.names import keep_names
from training.dictionary.pack import pack


def entry(number, spellings, reading, *senses):
    """A spelling is `text` or `text/note`, and a sense is its glosses between semicolons."""
    written = tuple(
        Spelling(each.split("/")[0], notes=tuple(each.split("/")[1:])) for each in spellings.split()
    )
    numbered = tuple(
        Sense(tuple(each.split("; ")), ("n",), order=order) for order, each in enumerate(senses, 1)
    )
    return Entry(number, written, (Spelling(reading),), numbered)


FIRST = [
    entry(10, "蔓", "つる", "vine; tendril", "earpiece of glasses", "connections; contacts", "lode of ore"),
    entry(20, "燈り", "あかり", "light; lamp"),
    entry(30, "", "ベース", "bass guitar"),
    entry(40, "古語", "こご", "old word"),
]
SECOND = [
    entry(5, "", "ベース", "base; basis"),
    entry(
        10, "蔓", "つる", "useful contacts; connections; lode of ore", "bowstring", "climbing vine; tendril"
    ),
    entry(20, "明かり", "あかり", "a light; a lamp"),
    entry(30, "", "ベース", "bass guitar"),
    entry(50, "珈琲豆/sK コーヒー豆", "コーヒーまめ", "coffee bean"),
]


def released(entries, ledger):
    return pack(keep_names(entries, ledger, ledger.namesakes.tolist()))


@pytest.fixture(scope="module")
def second():
    return released(SECOND, pack(keep_names(FIRST)))


def test_a_sense_keeps_its_number_and_a_new_one_takes_the_next(second):
    vine = second.entry(10)
    assert [(each.glosses[0], each.order, each.is_added) for each in vine.senses] == [
        ("climbing vine", 3, False),
        ("earpiece of glasses", 0, False),
        ("useful contacts", 1, False),
        ("lode of ore", 0, False),
        ("bowstring", 2, True),
    ]
    assert vine.current_senses == [3, 5, 1]


def test_an_entry_keeps_its_name_when_its_spelling_goes_or_a_namesake_comes(second):
    names = ["燈り(あかり)#1", "ベース#1", "ベース:5#1", "古語(こご)#1", "コーヒー豆(コーヒーまめ)#1"]
    assert [second.labelled(name).entry for name in names] == [20, 30, 5, 40, 50]
    assert [each.number for each in second if each.is_dropped] == [40]


def test_building_again_on_the_same_release_changes_nothing(second):
    again = released(SECOND, second)
    assert list(again) == list(second)
    assert again.namesakes.tolist() == [5]


def test_a_sense_that_comes_back_has_its_old_name(second):
    assert released(FIRST, second).entry(10).current_senses == [1, 2, 3, 4]


def test_the_numbers_of_either_file_become_the_stable_ones(second):
    first, later = (SenseNumbers.of(release, list(second)) for release in (FIRST, SECOND))
    assert [first.stable(10, position) for position in (1, 2, 3, 4, 5)] == [1, 0, 3, 3, 0]
    assert [later.stable(10, position) for position in (1, 2, 3)] == [3, 5, 1]
    assert (first.stable(40, 1), first.stable(20, 1)) == (0, 1)


def test_the_older_file_gives_the_exact_details_of_the_forms_that_it_has():
    exact = entry(1, "甲 乙", "こう", "first")._replace(
        readings=(Spelling("こう", ("ichi1",), ("ok",), ("甲",)),)
    )
    (mended,) = with_exact_details([entry(1, "甲 乙 丙", "こう", "first")], [exact])
    assert mended.readings == (Spelling("こう", ("ichi1",), ("ok",), ("甲", "丙")),)


@pytest.mark.parametrize(
    ("spellings", "sense", "expected"),
    [
        ("上げる 揚げる", {}, "上げる"),
        ("上げる 揚げる", {"only_spellings": ("揚げる",)}, "揚げる"),
        ("上げる 揚げる", {"note": "esp. 揚げる"}, "揚げる"),
        ("上げる 揚げる", {"misc": ("uk",)}, "あげる"),
        ("上る/io 上げる", {}, "上げる"),
        ("上る/sK", {}, "あげる"),
        ("扛げる/rK", {}, "あげる"),
    ],
)
def test_the_headword_is_the_usual_form_in_that_sense(spellings, sense, expected):
    word = entry(1, spellings, "あげる")._replace(senses=(Sense(("to raise",), **sense),))
    assert word.headword(1) == (expected, "あげる")
