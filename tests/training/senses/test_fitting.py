"""The encoder and the two judges learn what is planted in made-up examples."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.preprocessing import normalize

torch = pytest.importorskip("torch")

from spacy_newsense.novelty.features import NAMES  # noqa: E402
from spacy_newsense.senses.classifier import SenseFeatures  # noqa: E402
from spacy_newsense.senses.encoder import inputs_of  # noqa: E402
from spacy_newsense.senses.keys import sense_key  # noqa: E402
from spacy_newsense.senses.uses import CLASSES, COLUMNS, FIRST_CLASS, TOPIC_DIMENSIONS, WORDS  # noqa: E402
from spacy_newsense.store.folder import load_model  # noqa: E402
from training.evaluation import new_sense_clues  # noqa: E402
from training.novelty.examples import Examples  # noqa: E402
from training.novelty.judge import fit_judge  # noqa: E402
from training.senses.encoder import Encoders, train_encoder  # noqa: E402
from training.senses.inventory import Glosses  # noqa: E402
from training.senses.sample import Sample  # noqa: E402
from training.senses.weigh import START, fit_weights  # noqa: E402

KEYS = np.array([sense_key(entry, number) for entry in (1, 2) for number in (1, 2)])
WIDTH = 16
GLOSSES = Glosses(np.random.default_rng(0).normal(0, 0.1, (4, 128)).astype(np.float32), csr_array(np.eye(4)))


def made_up_uses(count, seed):
    """Only the network's reading tells the sense. The words, their classes and the topic are noise."""
    random, senses = np.random.default_rng(seed), np.arange(count) % len(KEYS)
    features = np.zeros((count, COLUMNS), np.uint16)
    features[:, WORDS] = random.integers(1, 5000, features[:, WORDS].shape)
    features[:, CLASSES] = FIRST_CLASS + random.integers(1, 20, features[:, CLASSES].shape)
    expected = (np.eye(WIDTH)[senses] * 40 + random.normal(0, 4, (count, WIDTH))).astype(np.int8)
    topic = random.normal(0, 10, (count, TOPIC_DIMENSIONS)).astype(np.int8)
    labels, ones = np.pad(KEYS[senses, None], ((0, 0), (0, 2))), np.ones(count, int)
    return senses, Sample(features, expected, topic, ones, labels, ones, senses // 2 + 1, ones * 0.0, ones)


def test_the_encoder_learns_to_put_a_use_by_its_senses_glosses():
    words, (_, known), (senses, unseen) = (
        load_model().lexicon.vectors,
        made_up_uses(800, 0),
        made_up_uses(200, 1),
    )

    def accuracy(steps):
        encoder, glosses = train_encoder(known, known, KEYS, np.full(4, 0.5), GLOSSES, words, steps)
        return np.mean((encoder.encode(unseen.uses, words) @ glosses.T).argmax(axis=1) == senses)

    assert accuracy(1) < 0.5
    assert accuracy(120) > 0.9


def test_the_encoder_in_whole_numbers_agrees_with_pytorch():
    torch.manual_seed(0)
    words, uses = load_model().lexicon.vectors, made_up_uses(100, 0)[1].uses
    encoders = Encoders(inputs_of(uses, words).shape[1], WIDTH, GLOSSES).eval()
    with torch.no_grad():
        # Each path must weigh enough for an error in it to show.
        encoders.embedding.weight[:-1].normal_(0, 0.7)
        encoders.biases.normal_(0, 0.5)
        encoders.second.weight.normal_(0, 0.1)
        exact = encoders.of_uses(uses, words).numpy()
    stored = encoders.exported().encode(uses, words)
    assert np.array_equal(stored, np.rint(stored))
    assert (normalize(stored) * exact).sum(axis=1).min() > 0.99


def test_the_weights_of_senses_are_recovered():
    random, uses = np.random.default_rng(0), np.arange(4000).repeat(3)
    columns, planted = random.normal(0, 1, (len(uses), len(START))), START.copy()
    columns /= np.maximum(np.abs(START), 1) * 2
    planted[[SenseFeatures._fields.index(name) for name in ("share", "same_words")]] = -1, 2
    chosen = (columns @ planted + random.gumbel(size=len(uses))).reshape(-1, 3).argmax(axis=1)
    is_right = np.eye(3, dtype=bool)[chosen].ravel()
    features = SenseFeatures._make(columns.T)
    assert fit_weights(features, uses, is_right) == pytest.approx(planted, rel=0.2, abs=0.2)
    assert np.array_equal(fit_weights(features, uses, is_right & False), START)


def planted_judge(count, seed):
    """One model reads the chance of a marked sense, and the other supervised LOF."""
    random, weights = np.random.default_rng(seed), np.zeros((2, len(NAMES)))
    weights[0, NAMES.index("marked_chance")], weights[1, NAMES.index("lof")] = 3, 2
    features = random.normal(0, 1, (count, len(NAMES)))
    may_be_marked = features[:, NAMES.index("may_be_marked")] = random.random(count) < 0.5
    is_new = random.random(count) < expit(np.where(may_be_marked, *(weights @ features.T - 4)))
    return weights, Examples(features, is_new, np.ones(count))


def test_the_judge_of_new_senses_recovers_both_of_its_models():
    planted, examples = planted_judge(30_000, 0)
    plain = examples.features[:, NAMES.index("may_be_marked")] == 0
    weights, intercepts = fit_judge(examples, Examples._make(each[plain] for each in examples))
    assert weights == pytest.approx(planted, abs=0.25)
    assert intercepts == pytest.approx([-4, -4], abs=0.4)


def test_leaving_out_a_group_of_features_costs_only_if_it_matters():
    running = [planted_judge(800, seed)[1] for seed in range(3)]
    none = Examples._make(each[:0] for each in running[0])
    blank = load_model().novelty
    whole, idle, needed = (
        new_sense_clues.tested(blank, running, none, none, new_sense_clues.LEFT_OUT[name])[
            "average precision"
        ]
        for name in ("Nothing", "The text around", "Slang and jargon senses")
    )
    assert needed + 0.2 < whole < idle + 0.05
