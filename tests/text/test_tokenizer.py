from spacy_newsense.text.tokenizer import tokenize


def test_a_numeral_is_read_the_same_whatever_came_before():
    tokens = tokenize(["一つ食べた。", "一から始める。"])
    assert [form.reading for form in tokens.forms if form.surface == "一"] == ["ヒト", "イチ"]
