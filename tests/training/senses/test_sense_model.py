import gc
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.senses.features import context_vectors, neighbours, pattern_keys
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from training.data.jmdict import Sense
from training.data.tatoeba import read_sentences
from training.evaluation import senses as evaluation
from training.senses import train as train_senses
from training.senses.fitting import Examples, WordPriors, fit_word, pack_inventory, pack_weights

TEXTS = [
    "空港まで二時間かかる",
    "本を読む時間がない",
    "",
    "高い",
    "見る。見る",
    "バスで市場へ行ってみた！",
    "🙂 abc",
]


@pytest.fixture(scope="module")
def model(sample, build):
    train_senses.main(sample, build)
    gc.enable()
    return load_part(SenseModel, build / "senses", "senses")


def positions_of(contexts, word):
    return np.array([each for each in contexts.targets if contexts.tokens.form(each).norm == word])


@pytest.mark.parametrize(
    ("text", "word", "label", "gloss"),
    [
        ("空港まで二時間かかる", "時間", "時間(じかん)#2", "hour"),
        ("本を読む時間がない", "時間", "時間(じかん)#1", "time"),
        ("映画を見る", "見る", "見る(みる)#1", "to see; to watch; to look at"),
        ("自分で作ってみた", "見る", "見る(みる)#2", "to try doing"),
        ("空港へ行く", "空港", "空港(くうこう)#1", "airport"),
    ],
)
def test_the_sample_teaches_senses(model, lexicon, text, word, label, gloss):
    contexts = Contexts(tokenize([text]), lexicon)
    (sense,), (confidence,) = model.predict(contexts, positions_of(contexts, word))
    assert (model.labels[sense], model.glosses[sense]) == (label, gloss)
    assert 0.5 < confidence <= model.ceiling


def test_an_unknown_word_has_no_sense(model, lexicon):
    contexts = Contexts(tokenize(["砂漠"]), lexicon)
    assert [each.tolist() for each in model.predict(contexts, contexts.targets)] == [[-1], [0]]
    assert model.ranked(contexts, 1) == model.senses_of("砂漠") == []


def test_ranked_senses_agree_with_the_prediction(model, lexicon):
    contexts = Contexts(tokenize(TEXTS), lexicon)
    positions = positions_of(contexts, "時間")
    each = [model.ranked(contexts, position) for position in positions]
    assert [ranked[0] for ranked in each] == list(zip(*model.predict(contexts, positions), strict=True))
    assert sorted(dict(each[0])) == model.senses_of("時間")
    assert sum(dict(each[0]).values()) == pytest.approx(model.ceiling, abs=1e-5)
    for sense, mean in model.mean_probabilities(contexts, positions):
        assert mean == pytest.approx(np.mean([dict(ranked)[sense] for ranked in each]), abs=1e-5)
    with pytest.raises(ValueError, match="one word"):
        model.mean_probabilities(contexts, contexts.targets)


def test_only_numerals_in_kanji_that_the_dictionary_lists_are_extra_targets(model, lexicon):
    contexts = Contexts(tokenize(["一から、1から、七から"]), lexicon)
    (position,) = model.extra_targets(contexts)
    assert model.labels[model.ranked(contexts, position)[0][0]] == "一(いち)#1"


@given(st.lists(st.sampled_from(TEXTS), max_size=5), st.sampled_from([1, 150]))
def test_answers_do_not_depend_on_the_batch(model, lexicon, texts, repeats):
    def answers(batch):
        contexts = Contexts(tokenize(batch), lexicon)
        return list(zip(*model.predict(contexts, contexts.targets), strict=True))

    assert answers(texts * repeats) == [answer for text in texts for answer in answers([text])] * repeats


def test_the_same_seed_gives_the_same_files(model, sample, build):
    before = {path.name: path.read_bytes() for path in (build / "senses").iterdir()}
    train_senses.main(sample, build)
    gc.enable()
    assert {path.name: path.read_bytes() for path in (build / "senses").iterdir()} == before


def test_tatoeba_and_jmdict_alone_give_a_usable_model(sample, lexicon, tmp_path):
    save_part(lexicon, tmp_path / "lexicon", "lexicon")
    train_senses.main(sample, tmp_path)
    gc.enable()
    model = load_part(SenseModel, tmp_path / "senses", "senses")
    contexts = Contexts(tokenize(TEXTS), lexicon)
    senses, _ = model.predict(contexts, positions_of(contexts, "時間"))
    assert [model.glosses[sense] for sense in senses] == ["hour", "time"]


def examples_of(contexts, positions, labels, selected):
    places = neighbours(contexts, positions)
    features = pattern_keys(contexts, places), context_vectors(contexts, places, 32)
    return Examples(*features, np.zeros_like(labels), labels, np.ones(len(labels)), selected)


def test_the_packed_model_scores_as_the_fitted_weights_do(sample, lexicon):
    contexts = Contexts(tokenize(read_sentences(sample).values()), lexicon)
    positions = positions_of(contexts, "時間")
    labels = np.eye(3)[np.arange(len(positions)) % 3]
    examples = examples_of(contexts, positions, labels, np.zeros(len(labels), dtype=bool))
    weights = fit_word(examples)
    priors = WordPriors([0, 1, 2], [contexts.tokens.form(positions[0])], np.zeros((1, 3)))
    inventory = pack_inventory({"時間": priors, "本": priors})
    packed = pack_weights(inventory, {"時間": weights}, examples.vectors.shape[1])
    _, confidences = SenseModel([], [], inventory, packed, 1, 1).predict(contexts, positions)
    assert confidences == pytest.approx(softmax(weights.scores(examples), axis=1).max(axis=1), abs=1e-5)


def test_selective_tags_do_not_make_their_sense_the_default(lexicon):
    contexts = Contexts(tokenize(["見る"] * 120), lexicon)
    selected = np.arange(120) < 100
    labels = np.eye(2)[selected.astype(int)]
    for flags, expected in ((selected, 0), (np.zeros_like(selected), 1)):
        examples = examples_of(contexts, contexts.targets, labels, flags)
        assert fit_word(examples).scores(examples)[-1].argmax() == expected


def test_each_spelling_and_reading_has_its_own_prior(lexicon):
    contexts = Contexts(tokenize(["手を上げる。", "魚を揚げる。", "例を挙げる。", "魚を揚げた。"]), lexicon)
    positions = positions_of(contexts, "上げる")
    lift, fry, _, fried = map(contexts.tokens.form, positions)
    inventory = pack_inventory({"上げる": WordPriors([0, 1, 2], [lift, fry, fried], 5 * np.eye(3))})
    model = SenseModel([], [], inventory, pack_weights(inventory, {}, 96), 1, 1)
    assert model.predict(contexts, positions)[0].tolist() == [0, 1, 0, 2]


def test_a_long_gloss_is_shortened():
    aside = "tiger (Panthera tigris, the largest of the living cats, found in Asia)"
    assert train_senses.short_gloss(Sense((aside, "second"))) == "tiger"
    assert train_senses.short_gloss(Sense(("to take (time)",))) == "to take (time)"
    assert train_senses.short_gloss(Sense(("word " * 20,))) == " ".join(["word"] * 12) + "…"


def test_the_evaluation_runs_on_the_sample(model, sample, build):
    evaluation.main(sample, build)
    gc.enable()
    figures = json.loads((build / "evaluation/senses.json").read_text(encoding="utf-8"))["human_tags"]
    assert list(figures["by_word"]) == ["時間", "見る", "高い"]
    assert figures["accuracy"]["Ours"] > figures["accuracy"]["Commonest sense"] + 0.2
