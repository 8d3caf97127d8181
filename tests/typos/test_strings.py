from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.typos.strings import Strings


@given(st.text(max_size=6), st.text(max_size=6))
def test_joined_keys_are_those_of_the_joined_text(one, other):
    strings = Strings.of([one, other, one + other])
    assert strings.at([0]).then(strings.at([1])) == strings.at([2])


def test_the_order_of_the_letters_matters():
    assert len({*Strings.of(["会社", "社会", "会", ""]).key.tolist()}) == 4
