import pytest

from spacy_newsense.typos.repeats import Repeats


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        ([], 0),
        (["処理を委譲する。"], 1),
        (["処理を委譲する。委譲の委譲もある。", "委譲先"], 4),
        (["処理を委譲する。", "処理を委譲する。"], 1),
        (["委譲の例\n　委譲の例 \r\n委譲の例"], 1),
        (["まず読む。処理を委譲する。", "次に書く。処理を委譲する。"], 1),
        (["権限の委", "譲る"], 0),
    ],
)
def test_a_term_is_counted_in_distinct_sentences(texts, count):
    assert Repeats.of(texts).count("委譲") == count


def test_nothing_is_no_term():
    assert Repeats.of(["処理を委譲する。"]).count("") == 0
