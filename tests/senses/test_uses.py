import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.senses.examples import Examples
from spacy_newsense.senses.uses import CLASSES, FIRST_CLASS, TAG, WORDS, describe, describe_without_text
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def model():
    return load_model()


def described(model, text, first, last=None):
    contexts = model.contexts(tokenize([text]))
    surfaces = [contexts.tokens.form(each).surface for each in range(len(contexts.tokens))]
    first, last = (np.array([surfaces.index(each)]) for each in (first, last or first))
    return contexts, last, describe(contexts, first, last, last)


def test_the_context_words_and_their_classes(model):
    *_, uses = described(model, "朝に犬が庭の骨を掘る。", "骨")
    words = keys_of(["庭", "犬", "朝", "掘る", "", "", "掘る"])
    assert uses.features[0, WORDS].tolist() == model.lexicon.vectors.rows_of(words).tolist()
    classes = model.lexicon.thesaurus.classes_of(words[:6])
    assert uses.features[0, CLASSES].tolist() == np.where(classes, FIRST_CLASS + classes, 0).tolist()


def test_a_compound_is_not_its_own_context(model):
    *_, uses = described(model, "新しい家族会議を開く。", "家族", "会議")
    rows = model.lexicon.vectors.rows_of(keys_of(["新しい", "開く"]))
    assert uses.features[0, [0, 3]].tolist() == rows.tolist()


def test_the_topic_leaves_out_the_word_wherever_it_is_repeated(model):
    once, twice = (described(model, text, "骨")[2].topic for text in ("犬の骨。", "犬の骨。骨と骨。"))
    assert once.any()
    assert once.tolist() == twice.tolist()


def test_a_stored_example_has_the_features_of_its_sentence(model):
    contexts, position, uses = described(model, "犬が庭で骨を掘った。", "掘っ")
    stored = Examples.of(contexts, position, ["掘る"], ["dig"])
    without = describe_without_text(model.lexicon, stored.neighbours, stored.marks, uses.expected.shape[1])
    assert without.features[:, :TAG].tolist() == uses.features[:, :TAG].tolist()
