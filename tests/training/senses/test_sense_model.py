import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import normalize

from spacy_newsense.arrays import keys_of
from spacy_newsense.senses.classifier import OWN, PRIOR, SenseModel
from spacy_newsense.senses.features import Surroundings
from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import VECTOR_LENGTH, Lexicon, Thesaurus, WordVectors, short_keys
from spacy_newsense.text.tokenizer import tokenize
from training.data.jmdict import Entry, Sense, Spelling
from training.data.tatoeba import read_sentences
from training.evaluation import sense_folds
from training.senses import encoder, sense_vectors
from training.senses import train as train_senses
from training.senses.dictionary import Dictionary, SenseId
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
    return load_part(SenseModel, build / "senses", "senses")


def contexts_of(texts):
    return load_model().contexts(tokenize(texts))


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
def test_the_sample_teaches_senses(model, text, word, label, gloss):
    contexts = contexts_of([text])
    (sense,), (confidence,) = model.predict(contexts, positions_of(contexts, word))
    assert (model.labels[sense], model.glosses[sense]) == (label, gloss)
    assert 0.5 < confidence <= model.weighing.ceiling


def test_an_unknown_word_has_no_sense(model):
    contexts = contexts_of(["砂漠"])
    assert [each.tolist() for each in model.predict(contexts, contexts.targets)] == [[-1], [0]]
    assert model.ranked(contexts, 1) == model.senses_of("砂漠") == []


def test_ranked_senses_agree_with_the_prediction(model):
    contexts = contexts_of(TEXTS)
    positions = positions_of(contexts, "時間")
    each = [model.ranked(contexts, position) for position in positions]
    assert [ranked[0] for ranked in each] == list(zip(*model.predict(contexts, positions), strict=True))
    assert sorted(dict(each[0])) == model.senses_of("時間")
    assert sum(dict(each[0]).values()) == pytest.approx(model.weighing.ceiling, abs=1e-5)
    for sense, mean in model.mean_probabilities(contexts, positions):
        assert mean == pytest.approx(np.mean([dict(ranked)[sense] for ranked in each]), abs=1e-5)
    with pytest.raises(ValueError, match="one word"):
        model.mean_probabilities(contexts, contexts.targets)


def test_only_numerals_in_kanji_that_the_dictionary_lists_are_extra_targets(model):
    contexts = contexts_of(["一から、1から、七から"])
    (position,) = model.extra_targets(contexts)
    assert model.labels[model.ranked(contexts, position)[0][0]] == "一(いち)#1"


@given(st.lists(st.sampled_from(TEXTS), max_size=5), st.sampled_from([1, 150]))
def test_answers_do_not_depend_on_the_batch(model, texts, repeats):
    def answers(batch):
        contexts = contexts_of(batch)
        return list(zip(*model.predict(contexts, contexts.targets), strict=True))

    assert answers(texts * repeats) == [answer for text in texts for answer in answers([text])] * repeats


def test_the_same_seed_gives_the_same_files(model, sample, build):
    before = {path.name: path.read_bytes() for path in (build / "senses").iterdir()}
    train_senses.main(sample, build)
    assert {path.name: path.read_bytes() for path in (build / "senses").iterdir()} == before


def test_tatoeba_and_jmdict_alone_give_a_usable_model(sample, build, tmp_path):
    for name in ("lexicon", "network"):
        shutil.copytree(build / name, tmp_path / name)
    train_senses.main(sample, tmp_path)
    model = load_part(SenseModel, tmp_path / "senses", "senses")
    contexts = contexts_of(TEXTS)
    senses, _ = model.predict(contexts, positions_of(contexts, "時間"))
    assert [model.glosses[sense] for sense in senses] == ["hour", "time"]


def examples_of(contexts, positions, labels, selected):
    seen = Surroundings.of(contexts, positions, load_model().senses.reader)
    features = seen.patterns, seen.vectors(contexts.expectations, positions)
    return Examples(*features, np.zeros_like(labels), labels, np.ones(len(labels)), selected)


def test_the_packed_model_scores_as_the_fitted_weights_do(sample):
    contexts = contexts_of(read_sentences(sample).values())
    positions = positions_of(contexts, "時間")
    labels = np.eye(3)[np.arange(len(positions)) % 3]
    examples = examples_of(contexts, positions, labels, np.zeros(len(labels), dtype=bool))
    weights = fit_word(examples)
    forms = [contexts.tokens.form(positions[0])]
    priors = WordPriors([0, 1, 2], forms, np.zeros((1, 3)), np.ones((1, 3), dtype=bool))
    inventory = pack_inventory({"時間": priors, "本": priors})
    packed = replace(load_model().senses, inventory=inventory, own=pack_weights(inventory, {"時間": weights}))
    own = packed.logits(contexts, positions).parts[:, OWN]
    assert own.reshape(-1, 3) == pytest.approx(weights.scores(examples), abs=1e-5)
    assert np.abs(own).max() > 0.5


def test_selective_tags_do_not_make_their_sense_the_default():
    contexts = contexts_of(["見る"] * 120)
    selected = np.arange(120) < 100
    labels = np.eye(2)[selected.astype(int)]
    for flags, expected in ((selected, 0), (np.zeros_like(selected), 1)):
        examples = examples_of(contexts, contexts.targets, labels, flags)
        assert fit_word(examples).scores(examples)[-1].argmax() == expected


def test_each_spelling_and_reading_has_its_own_prior():
    contexts = contexts_of(["手を上げる。", "魚を揚げる。", "例を挙げる。", "魚を揚げた。"])
    positions = positions_of(contexts, "上げる")
    lift, fry, _, fried = map(contexts.tokens.form, positions)
    priors = WordPriors([0, 1, 2], [lift, fry, fried], 5 * np.eye(3), np.ones((3, 3), dtype=bool))
    inventory = pack_inventory({"上げる": priors})
    model = replace(load_model().senses, inventory=inventory, own=pack_weights(inventory, {}))
    assert model.logits(contexts, positions).parts[:, PRIOR].reshape(4, 3).argmax(axis=1).tolist() == [
        0,
        1,
        0,
        2,
    ]


def test_a_long_gloss_is_shortened():
    aside = "tiger (Panthera tigris, the largest of the living cats, found in Asia)"
    assert train_senses.short_gloss(Sense((aside, "second"))) == "tiger"
    assert train_senses.short_gloss(Sense(("to take (time)",))) == "to take (time)"
    assert train_senses.short_gloss(Sense(("word " * 20,))) == " ".join(["word"] * 12) + "…"


def test_the_comparison_with_the_svm_runs_on_the_sample(sample, build):
    sense_folds.main(sample, build)
    figures = json.loads((build / "evaluation/sense_folds.json").read_text(encoding="utf-8"))
    assert list(figures["by_word"]) == ["時間", "見る", "高い"]
    assert figures["accuracy"]["Ours"] > figures["accuracy"]["Commonest sense"] + 0.2


def test_words_teach_how_glosses_turn_into_vectors(monkeypatch):
    """Here a word's vector is a fixed turn of its encoded gloss, so that of an unseen sense can be found."""
    pytest.importorskip("torch")
    random = np.random.default_rng(0)
    read, turn = normalize(random.normal(size=(2600, 24))), np.linalg.qr(random.normal(size=(24, 24)))[0]
    words = [f"word{number}" for number in range(2500)]
    order = np.argsort(short_keys(keys_of(words)))
    table = np.pad(np.rint(read[:2500] @ turn * VECTOR_LENGTH), ((1, 0), (0, 0))).astype(np.int8)
    vectors = WordVectors(short_keys(keys_of(words))[order], order + 1, table, *np.zeros((2, 2501)))
    glossed = (Entry(n, (), (Spelling(f"e{n}"),), (Sense((str(n),)),)) for n in range(2600))
    material = SimpleNamespace(
        build=None,
        dictionary=Dictionary(glossed),
        lexicon=Lexicon(vectors, Thesaurus.of({})),
        words={word: SimpleNamespace(senses=[SenseId(n, 1)]) for n, word in enumerate(words)},
        pool=SimpleNamespace(uses=dict.fromkeys(words, range(400))),
    )
    monkeypatch.setattr(sense_vectors, "encoded", lambda senses, _: read[[int(s.glosses[0]) for s in senses]])
    found, _ = sense_vectors.sense_vectors(material, [SenseId(n, 1) for n in range(2500, 2600)], {}, 0)
    assert (found @ (read[2500:] @ turn).T).argmax(axis=1).tolist() == list(range(100))


def test_glosses_are_encoded_once(monkeypatch, tmp_path):
    asked = []

    def encode(texts):
        asked.append(texts)
        return np.array([[len(text)] for text in texts], dtype=np.float16)

    monkeypatch.setattr(encoder, "_encode", encode)
    cat, horse, ox = Sense(("cat",)), Sense(("horse", "nag")), Sense(("ox",))
    assert encoder.encoded([horse, cat, horse], tmp_path).ravel().tolist() == [10, 3, 10]
    assert encoder.encoded([ox, cat], tmp_path).ravel().tolist() == [2, 3]
    assert asked == [["cat", "horse, nag"], ["ox"]]
