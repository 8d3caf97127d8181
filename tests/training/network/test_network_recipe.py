import shutil
from collections import Counter

import numpy as np
import pytest

from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.network import Network
from spacy_newsense.text.network_inputs import VECTOR_SCALE, topics_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.operations import Operation
from training.data.corpus import Shard, shards_in
from training.network.errors import ErrorMaker
from training.network.rounds import RoundMaker, TrainingText

TEXTS = [
    "関係者以外はサーバーの設定を変更することができません。",
    "意外なことに、インストールはすぐに終わりました。",
    "メールの返事が返ってきたので、家に帰って読んだ。",
] * 20


@pytest.fixture(scope="module")
def lexicon():
    return load_model().lexicon


@pytest.fixture
def build(tmp_path, lexicon):
    save_part(lexicon, tmp_path / "build" / "lexicon", "lexicon")
    Shard(tmp_path / "build/tokens/general/own/000").save([("1", TEXTS)], {"C": tokenize(TEXTS)})
    return tmp_path / "build"


def test_each_artificial_error_is_mended_by_its_edit():
    tokens = tokenize(TEXTS[:3])
    maker = ErrorMaker(Counter(dict.fromkeys(tokens.forms[1:], 900)))
    maker.random.seed(0)
    forms = [tokens.form(each) for each in range(1, tokens.text_ends[0])]
    operations = set()
    for _ in range(400):
        text, mistakes = maker.corrupt(forms, 2)
        assert (text == TEXTS[0]) == (not mistakes)
        for start, end, replacement, operation in reversed(mistakes):
            text = text[:start] + replacement + text[end:]
            operations.add(operation)
        assert text == TEXTS[0]
    assert operations == set(Operation)


def test_the_exported_network_computes_what_was_trained(build, lexicon):
    torch = pytest.importorskip("torch")
    from training.network.export import network_of
    from training.network.layers import Shape
    from training.network.learner import Learner

    maker = RoundMaker(TrainingText.of(shards_in(build)), lexicon, len(TEXTS), seed=0)
    torch.manual_seed(0)
    learner = Learner(Shape(), len(maker.vocabulary), len(maker.alphabet), lexicon.vectors)
    losses = [learner.learn(maker(number), 1, 1) for number in range(8)]
    assert (losses[-1] < losses[0]).all()

    tokens = tokenize(TEXTS[:3])
    text = maker.labelled(tokens, TEXTS[:3], [[]] * 3)
    contexts = Contexts(tokens, lexicon, network_of(learner, maker.vocabulary, maker.text.counts, lexicon))
    topical = text.vector_rows[tokens.form_ids] * contexts.has(Trait.TOPICAL)
    vectors = lexicon.vectors.matrix[text.vector_rows] * np.float32(VECTOR_SCALE)
    inputs = (vectors, tokens.form_ids, topics_of(lexicon.vectors, topical, text.paragraphs), text.paragraphs)
    with torch.no_grad():
        trained = learner.body(learner.embedding[text.rows].sum(1), *map(torch.from_numpy, inputs))
    for name in ("expected", "state", "error"):
        exact = getattr(trained, name).numpy()
        assert np.abs(getattr(contexts.expectations, name) - exact).mean() < 0.1 * exact.std(), name


def test_an_interrupted_run_ends_with_the_weights_of_a_whole_one(build, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from training.network import train

    def save_and_stop(checkpoint, rounds):
        save(checkpoint, rounds)
        raise KeyboardInterrupt

    again, save = shutil.copytree(build, tmp_path / "again"), train.Checkpoint.save
    train.main(build, rounds=3)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "_ROUNDS_A_CHECKPOINT", 2)
        patch.setattr(train.Checkpoint, "save", save_and_stop)
        train.main(again, rounds=3)
    learnt, learn = [], train.Learner.learn
    monkeypatch.setattr(train.Learner, "learn", lambda *given: learnt.append(1) or learn(*given))
    train.main(again, rounds=3)
    whole, resumed = (load_part(Network, each / "network", "network") for each in (build, again))
    assert len(learnt) == 1
    assert np.array_equal(whole.graph, resumed.graph)
    assert np.array_equal(whole.embedding, resumed.embedding)
