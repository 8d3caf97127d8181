"""The lists and the counts, built from a few sentences and entries."""

import numpy as np
import pytest

from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.conversion import Converter
from spacy_newsense.typos.corrections import surface_of
from spacy_newsense.typos.ngrams import Counted
from spacy_newsense.typos.repeats import Repeats
from spacy_newsense.typos.respellings import respelt
from spacy_newsense.typos.strings import Strings, surfaces_of
from training.data.corpus import Shard
from training.data.jmnedict import read_names
from training.evaluation.known_errors import KnownError
from training.typos.confusions import Slips
from training.typos.lists import right_spellings, wordings, written_names
from training.typos.mistakes import Mistake
from training.typos.ngrams import NgramCounter
from training.typos.prose import Verdicts
from training.typos.spellings import spellings_of

SENTENCES = [
    "関係者以外は入れない。",
    "意外な結果が出た。",
    "専門の医者に相談する。",
    "雨が静かに降る。",
    "旗を大きく振る。",
    "弓を射た。",
    "家に居た。",
    "受付の時間は十分だ。",
    "睡眠は充分だ。",
    "政治に関心を持つ。",
    "メソッドを呼ぶ。",
]


def entry(*texts, reading, tag="iK"):
    """The spellings after the first have the tag."""
    spellings = [Spelling(text, ("ichi1",) * (n == 0), (tag,) * (n > 0)) for n, text in enumerate(texts)]
    return Entry(len(reading), tuple(spellings), (Spelling(reading),), (Sense(("gloss",), ("n",)),))


ENTRIES = [entry("的を射る", reading="まとをいる"), entry("十分", "充分", reading="じゅうぶん", tag="ateji")]


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    shard = Shard(tmp_path_factory.mktemp("tokens") / "general" / "few" / "000")
    shard.save([(str(number), SENTENCES) for number in range(40)], {"C": tokenize(SENTENCES * 40)})
    counter = NgramCounter(load_model().lexicon)
    counter.read(shard)
    return counter


@pytest.fixture(scope="module")
def ngrams(counter):
    return counter.packed(wordings(ENTRIES), right_spellings(ENTRIES), ["陽葵"])


def results(text, propose):
    contexts = load_model().contexts(tokenize([text]))
    return {
        text.replace(surface_of(contexts.tokens, each.first, each.last), each.text)
        for each in propose(contexts)
    }


def test_the_table_tells_runs_entries_and_names_apart(ngrams):
    keys = Strings.of(["専門の医者", "的を射る", "陽葵"]).key
    found = [ngrams.has(kind, keys).tolist() for kind in (Counted.RUN, Counted.ENTRY, Counted.NAME)]
    assert found == [[True, True, False], [False, True, False], [False, False, True]]


def test_a_run_that_always_follows_is_nearly_certain_and_an_unseen_one_is_not(ngrams):
    seen, unseen = (
        ngrams.chances(surfaces_of(tokenize([text]))).log[3] for text in ("専門の医者", "専門の結果")
    )
    assert seen > -0.1 and unseen < -5


def test_chances_ignore_the_text_before_and_which_latin_word_it_is(ngrams):
    alone, second = (
        np.array(ngrams.chances(surfaces_of(tokenize(texts))))
        for texts in (["fooを呼ぶ。"], ["雨だ。", "Barを呼ぶ。"])
    )
    assert np.array_equal(alone[:, 1:], second[:, 5:])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("関係者意外は入れない。", {"関係者以外は入れない。"}),
        ("専問の医者に相談する。", {"専門の医者に相談する。"}),
        ("雨も振るらしい。", {"雨も降るらしい。"}),  # Only the collocation tells.
        ("的を居た。", {"的を射た。"}),  # Only the dictionary tells.
        ("意外な結果が出た。", set()),
        ("受付の時間は充分だ。", set()),
    ],
)
def test_a_homophone_is_proposed_where_the_counts_prefer_it(counter, ngrams, text, meant):
    spellings = spellings_of(counter.forms, ENTRIES)
    assert results(text, lambda contexts: Converter(contexts, spellings, ngrams).homophones()) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [("政治に監視を持つ。", "政治に関心を持つ。"), ("次にメッソドを呼ぶ。", "次にメソッドを呼ぶ。")],
)
def test_a_word_of_nearly_the_same_sound_is_proposed_for_a_suspect(counter, ngrams, text, meant):
    spellings = spellings_of(counter.forms, ENTRIES)
    assert meant in results(
        text, lambda contexts: Converter(contexts, spellings, ngrams).near_sounds({3: -1})
    )


def test_an_edit_of_one_kana_is_proposed_where_it_makes_a_known_wording(ngrams):
    def propose(contexts):
        contexts.expectations.error[1:-1] = 2
        return respelt(ngrams, contexts)

    assert "雨が静かに降る。" in results("雨が静かぬ降る。", propose)
    assert results("雨が静かに降る。", propose) == set()


def test_an_authors_own_slips_are_left_out_of_the_confusions():
    error = KnownError("雨が振る", "雨が降る", 2, 3, "conversion")
    sources = ["one/manual", "one/blog", "other/manual"]
    slips = Slips([Mistake(error, source, Repeats()) for source in sources], [], Verdicts())
    assert [slips.confusions(without).count("振", "降") for without in ("", "one")] == [2, 1]
    assert slips.confusions().count("降", "振") == 0


def test_names_are_kept_as_people_write_them(tmp_path):
    assert read_names(tmp_path) == []
    (tmp_path / "names").mkdir()
    lines = [
        "陽葵 [ひまり] /(f) Himari/",
        "山奥小字沢 [やまおくこあざさわ] /(p) Place/",
        "リリアナ /(u) Liliana/",
    ]
    (tmp_path / "names" / "enamdict.txt").write_text("\n".join(lines), encoding="utf-8")
    assert list(written_names(read_names(tmp_path))) == ["陽葵", "ひまり", "リリアナ"]
