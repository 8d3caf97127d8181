import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.corrections import Correction, Ground, surface_of
from spacy_newsense.typos.edit_head import Guess
from spacy_newsense.typos.ngrams import KeyFilter, ngram_keys
from spacy_newsense.typos.operations import Operation
from spacy_newsense.typos.sites import sites_of
from spacy_newsense.typos.slips import slip_at


@pytest.mark.parametrize(
    ("marked", "operation", "letter", "result"),
    [
        ("資[料配る", Operation.INSERT_AFTER, "を", ("資料", "資料を", "dropped")),
        ("[X 使う", Operation.INSERT_AFTER, "を", ("使う", "を使う", "dropped")),
        ("本[をを読む", Operation.DELETE_ONE, "", ("をを", "を", "extra")),
        ("本を[が読む", Operation.DELETE_ONE, "", ("をが", "を", "extra")),
        ("本[か好きだ", Operation.REPLACE, "が", ("か", "が", "substituted")),
        ("その[のもだ", Operation.SWAP_WITH_NEXT, "", ("のも", "もの", "swapped")),
        ("読みま[sす", Operation.DELETE_ONE, "", ("まs", "ま", "extra")),
        ("概[要\n本を読む", Operation.INSERT_AFTER, "の", None),
        ("本[を\n読む", Operation.DELETE_TWO, "", None),
        ("本を[3冊", Operation.DELETE_ONE, "", None),
        ("本[を読む", Operation.REPLACE, "、", None),
    ],
)
def test_an_edit_becomes_a_correction_of_whole_tokens(marked, operation, letter, result):
    at, tokens = marked.index("["), tokenize([marked.replace("[", "")])
    [position] = tokens.overlapping(0, at, at + 1)
    slip = slip_at(tokens, position, Guess(at - int(tokens.starts[position]), operation, letter, -1))
    assert (slip and (surface_of(tokens, slip.first, slip.last), slip.text, slip.kind(tokens))) == result


def test_corrections_with_one_result_merge_and_distant_ones_stay_apart():
    tokens = tokenize(["本をを読んで、手紙か書く"])
    corrections = [
        Correction(2, 3, "を", {Ground.PREDICTED: 1}),
        Correction(1, 2, "本", {Ground.PREDICTED: 2, Ground.CONTEST: 1}),
        Correction(8, 8, "を"),
    ]
    doubled, particle = sites_of(tokens, corrections)
    assert doubled.corrections == {"本を": Correction(2, 3, "を", {Ground.PREDICTED: 2, Ground.CONTEST: 1})}
    assert (particle.before, particle.written, particle.after) == ("をを読んで、手紙", "か", "書く")


def test_the_filter_has_all_its_keys_and_few_others():
    keys = keys_of([str(number) for number in range(20_000)])
    seen = KeyFilter.of(keys[:10_000])
    assert seen.has(keys[:10_000]).all()
    assert seen.has(keys[10_000:]).mean() < 0.04


def test_runs_of_tokens_ignore_the_text_before_and_which_latin_word_it_is():
    alone, second = ngram_keys(tokenize(["fooを読む"])), ngram_keys(tokenize(["雨だ", "Barを読む"]))
    assert np.array_equal(np.array(alone)[:, 1:], np.array(second)[:, 4:])
