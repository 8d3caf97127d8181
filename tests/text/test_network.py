import pickle

import numpy as np
import pytest

from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def model():
    return load_model()


def test_a_text_reads_the_same_anywhere_in_a_batch(model):
    """It is longer than the topic's reach, and its copies straddle the chunks at many places."""
    text = "朝は駅前の店でパンを買い、電車で新聞を読んでから、会社で資料を作る。" * 4
    alone = model.contexts(tokenize([text])).expectations
    together = model.contexts(tokenize([text] * 60)).expectations
    for own, all_rows in zip(alone, together, strict=True):
        assert np.array_equal(all_rows[1:], np.concatenate([own[1:]] * 60))


def test_it_expects_words_from_the_context_alone(model):
    drink, other = (
        model.contexts(tokenize([f"喫茶店で温かい{word}を飲んだ。"])) for word in ("紅茶", "辞書")
    )
    [at] = drink.tokens.overlapping(0, 7, 9)
    assert np.array_equal(drink.expectations.expected[at], other.expectations.expected[at])
    assert drink.expectations.fit[at] > other.expectations.fit[at] + 2
    [expected] = model.network.expected_words(drink.expectations.expected[[at]], 10)
    assert {"コーヒー", "紅茶", "御茶", "茶", "飲み物"} & {model.network.words[each] for each in expected}


def test_a_network_that_has_run_can_be_pickled(model):
    forms = tokenize(["本を読む"]).forms[1:]
    written = model.network.written_of(forms, model.lexicon)
    assert np.array_equal(pickle.loads(pickle.dumps(model.network)).written_of(forms, model.lexicon), written)
