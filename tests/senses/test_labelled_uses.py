"""The learner, on uses that are small enough to work out on paper."""

import numpy as np
import pytest

from spacy_newsense.senses.encoder import LENGTH
from spacy_newsense.senses.labelled import GLOSS_WEIGHT, LabelledUses
from spacy_newsense.senses.uses import COLUMNS, FEATURES, GRAMMAR

X, Y, Z = np.eye(3, dtype=np.float32) * LENGTH
RATES = np.full(FEATURES, 0.01)


def features(*rows):
    array = np.zeros((len(rows), COLUMNS), dtype=np.uint16)
    for row, values in zip(array, rows, strict=True):
        row[list(values)] = list(values.values())
    return array


@pytest.fixture
def learnt():
    """Sense 0 has uses along x and y, and sense 1 only its glosses, along z."""
    uses = features({0: 7, GRAMMAR.start: 40_000}, {0: 8})
    return LabelledUses.learn(np.array([0, 0]), np.array([X, Y]), uses, np.array([[0, 0, 0], [0, 0, 1.0]]))


def test_a_use_is_compared_with_the_centre_and_the_nearest_use(learnt):
    found = learnt.compare(np.array([X, X, Z]), features({}, {}, {}), np.array([0, 1, 1]), RATES)
    assert found.likeness == pytest.approx([0.5**0.5, 0, 1], abs=0.02)
    assert found.nearest == pytest.approx([1, 0, 1])
    assert found.support == pytest.approx(np.log([3, 1, 1]))


def test_glosses_count_as_a_few_uses():
    learnt = LabelledUses.learn(np.array([0]), np.array([X]), features({}), np.array([[0, 1.0, 0]]))
    x, y, _ = learnt.centres[0]
    assert y / x == pytest.approx(GLOSS_WEIGHT, rel=0.05)


def test_a_context_word_counts_on_either_side_but_grammar_only_in_its_place(learnt):
    asked = features({4: 7}, {4: 9}, {GRAMMAR.start: 40_000}, {GRAMMAR.start + 1: 40_000})
    ratios = learnt.compare(np.array([X] * 4), asked, np.zeros(4, dtype=int), RATES).ratios.sum(axis=1)
    seen, unseen = np.log((1 / 0.01 + 30) / 32), np.log(30 / 32)
    assert ratios == pytest.approx([seen, unseen, seen, unseen])


def test_the_same_distance_is_odder_for_a_sense_whose_uses_are_alike():
    varied = np.rint(np.array([X + Y, X - Y, X + Z, X - Z] * 5) / 2**0.5)
    vectors, senses = np.concatenate([[X] * 20, varied]), np.repeat([0, 1], 20)
    learnt = LabelledUses.learn(senses, vectors, features(*[{}] * 40), np.zeros((2, 3)))
    found = learnt.compare(varied[:2], features({}, {}), np.array([0, 1]), RATES)
    assert found.likeness[0] == pytest.approx(found.likeness[1])
    assert found.deviation[0] > 2 > 0 > found.deviation[1]


def test_only_the_kept_uses_are_stored_but_all_count():
    uses = np.array([X, Y, Y])
    learnt = LabelledUses.learn(
        np.zeros(3, int), uses, features({}, {}, {}), np.zeros((1, 3)), kept=np.array([0])
    )
    assert learnt.vectors.tolist() == [X.tolist()]
    assert learnt.centres[0] == pytest.approx(np.array([1, 2, 0]) * LENGTH / 5**0.5, abs=0.5)
