import pytest

from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.corrections import Correction, Source, surface_of
from spacy_newsense.typos.edit_head import Guess
from spacy_newsense.typos.operations import Operation
from spacy_newsense.typos.sites import Site, sites_of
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
    guess = Guess(at - int(tokens.starts[position]), operation, letter, -1)
    slip = slip_at(tokens, position, guess, Source.EDIT)
    assert (slip and (surface_of(tokens, slip.first, slip.last), slip.text, slip.kind(tokens))) == result


@pytest.mark.parametrize(
    ("text", "changed"), [("本が読む", (2, 2)), ("本読む", (2, 2)), ("本をよく読む", (3, 2))]
)
def test_the_changed_tokens_leave_out_those_that_stay(text, changed):
    assert Correction(1, 3, text).changed(tokenize(["本を読む"])) == changed


def test_corrections_with_one_result_merge_and_distant_ones_stay_apart():
    tokens = tokenize(["本をを読んで、手紙か書く"])
    corrections = [
        Correction(2, 3, "を", {Source.EDIT: -2}),
        Correction(1, 2, "本", {Source.EDIT: -1, Source.DOUBLED: 1}),
        Correction(8, 8, "を"),
    ]
    assert sites_of(tokens, corrections) == [
        Site(2, 3, [Correction(2, 3, "を", {Source.EDIT: -1, Source.DOUBLED: 1})]),
        Site(8, 8, [Correction(8, 8, "を")]),
    ]
