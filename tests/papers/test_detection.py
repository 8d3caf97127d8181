from math import log, sqrt

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import LocalOutlierFactor

from spacy_newsense.errors import InputError
from spacy_newsense.papers import detect_new_senses
from spacy_newsense.papers.lof import local_outlier_factor, supervised_lof
from spacy_newsense.papers.vectors import distances, feature_matrix


def on_a_line(first, second):
    return np.abs(np.subtract.outer(first, second)).astype(float)


def random_usages(seed, count):
    """Few features, so that distances tie and usages repeat."""
    rng = np.random.default_rng(seed)
    return [{f"f{n}" for n in rng.integers(9, size=rng.integers(2, 6))} for _ in range(count)]


def literal_lof(distance, k, epsilon):
    """The paper's definitions, word for word, but with no distance below epsilon."""
    points = range(len(distance))
    d = np.maximum(distance, epsilon)
    kdist = [sorted(d[x, y] for y in points if y != x)[k - 1] for x in points]
    near = [[y for y in points if y != x and d[x, y] <= kdist[x]] for x in points]
    lrd = [len(near[x]) / sum(max(d[x, y], kdist[y]) for y in near[x]) for x in points]
    return np.array([sum(lrd[y] / lrd[x] for y in near[x]) / len(near[x]) for x in points])


def test_distance_is_euclidean_between_unit_vectors():
    matrix = feature_matrix([{"a", "b", "c", "d"}, ["a", "a"], {"z"}])
    assert distances(matrix, matrix) == pytest.approx(
        np.array([[0, 1, sqrt(2)], [1, 0, sqrt(2)], [sqrt(2), sqrt(2), 0]])
    )


def test_plain_lof_counts_ties_as_neighbours():
    # k-distances 2, 2, 1, 1. The point at 2 has both 0 and 4 as neighbours. Mean reach: 2, 2, 1, 1.
    points = [0, 2, 4, 5]
    assert local_outlier_factor(on_a_line(points, points), k=1) == pytest.approx([1, 1.5, 1, 1])


def test_plain_lof_beside_identical_points():
    points = [0, 0, 0, 3]
    assert local_outlier_factor(on_a_line(points, points), k=2).tolist() == [1, 1, 1, np.inf]


def test_plain_lof_agrees_with_scikit_learn_without_ties():
    points = np.random.default_rng(0).normal(size=(60, 4))
    expected = -LocalOutlierFactor(n_neighbors=5).fit(points).negative_outlier_factor_
    assert local_outlier_factor(cdist(points, points), k=5) == pytest.approx(expected)


def test_supervised_lof_worked_by_hand():
    # With k = 2, the labelled point at 0 has three copies.
    # At 2: the copies and the point at 3, whose k-distance is 3. Share 3/4, mean reach (3*2 + 3)/4.
    # At 3: the copies and the point at 2, whose k-distance is 2. Share 3/4, mean reach (3*3 + 2)/4.
    # At 20, 21 and 22: only each other.
    test = [2, 3, 20, 21, 22]
    values = supervised_lof(on_a_line(test, test), on_a_line(test, [0]), k=2)
    assert values == pytest.approx([27 / 16, 33 / 16, 0, 0, 0])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("k", [3, 5])
def test_supervised_lof_is_the_limit_of_literal_copying(seed, k):
    labelled, test = random_usages(seed, 8), random_usages(seed + 100, 25)
    test[0] = labelled[0]
    pooled = feature_matrix(test + labelled * (k + 1))
    epsilon = 1e-10
    literal = literal_lof(distances(pooled, pooled), k, epsilon)
    found = detect_new_senses(labelled, [0] * 8, test, k=k)
    assert found.lof == pytest.approx(literal[:25] * epsilon, abs=1e-8)
    assert literal[25:] == pytest.approx(1)
    assert found.lof[0] == 0
    assert found.lof_outliers[np.argsort(-literal)[:3]].all()


def test_supervised_lof_of_one_usage_is_its_distance_to_the_nearest_labelled_one():
    found = detect_new_senses([{"a", "b", "c", "d"}, {"z"}], [1, 2], [{"a"}])
    assert found.lof == pytest.approx([1])
    assert not found.new_senses.any()


def test_usages_with_no_labelled_neighbour_or_a_labelled_twin_are_never_output():
    far = [{"x", "y", "z", str(n)} for n in range(6)]
    found = detect_new_senses([{"a"}], ["s"], [{"a"}, *far, *[{"q"}] * 6])
    assert not found.lof.any()
    assert not found.lof_outliers.any()


def test_generative_model_worked_by_hand():
    # P(s) = 3/5 and P(t) = 2/5. Given s: a 3/4, b 2/4, others 1/4. Given t: c 2/3, others 1/3.
    found = detect_new_senses([{"a", "b"}, {"a"}, {"c"}], "sst", [{"a", "b"}, {"c", "new"}])
    assert found.surprisal == pytest.approx(
        [-log(3 / 5 * 3 / 4 * 2 / 4 + 2 / 5 / 9), -log(3 / 5 / 16 + 2 / 5 * 2 / 3 / 3)]
    )
    assert found.generative == pytest.approx([-1, 1])


def test_output_is_the_intersection_and_ranks_first():
    labelled = [{"w", "a", "b"}, {"w", "a", "c"}, {"w", "b", "c"}]
    test = [{"w", "a", "b"}, {"w", "a"}, {"w", "a", "b", "c"}, {"w", "b", "d"}, {"w", "x", "y", "z"}]
    found = detect_new_senses(labelled, [1, 1, 1], test, top=2)
    assert found.lof_outliers.tolist() == [False, False, False, True, True]
    assert found.generative_outliers.tolist() == [False, False, False, False, True]
    assert found.new_senses.tolist() == [False, False, False, False, True]
    assert found.ranking == pytest.approx(found.generative + np.array([0, 0, 0, 100, 100]))


def test_order_of_the_usages_does_not_matter():
    labelled, test = random_usages(1, 20), random_usages(2, 40)
    senses = [n % 3 for n in range(20)]
    forwards = detect_new_senses(labelled, senses, test)
    backwards = detect_new_senses(labelled[::-1], senses[::-1], test[::-1])
    assert backwards.ranking[::-1] == pytest.approx(forwards.ranking)


def test_identical_or_no_test_usages():
    assert detect_new_senses([{"a"}], [1], [{"b", "c"}] * 7).generative.tolist() == [0] * 7
    assert detect_new_senses([{"a"}], [1], []).ranking.shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (([], [], [{"a"}]), {}, "at least one labelled"),
        (([{"a"}], [1, 2], [{"a"}]), {}, "one sense for each"),
        (([{"a"}], [1], [set()]), {}, "non-empty set"),
        ((["時間がない"], [1], [{"a"}]), {}, "usage_features"),
        (([{"a"}], [1], [{"a"}]), {"k": 0}, "at least 1"),
    ],
)
def test_bad_input_is_named(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        detect_new_senses(*arguments, **options)
