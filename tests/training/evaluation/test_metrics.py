import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score

from training.evaluation.metrics import Ranked, best_threshold, estimate, measures, word_weights


def test_measures_agree_with_scikit_learn_on_ties_and_resamples():
    random = np.random.default_rng(0)
    words, new = random.integers(8, size=300), random.random(300) < 0.2
    values = (random.normal(size=300) + new).round(1)
    weights = word_weights(np.arange(8) < 6, seed=0)[:4]
    assert weights[0].tolist() == [1] * 6 + [0] * 2
    assert weights.sum(axis=1).tolist() == [6] * 4
    found = measures(Ranked(words, new, values, values > 1), weights)
    for row, weight in enumerate(weights[:, words]):
        assert found["ap"][row] == pytest.approx(average_precision_score(new, values, sample_weight=weight))
        assert found["auc"][row] == pytest.approx(roc_auc_score(new, values, sample_weight=weight))
        assert found["f"][row] == pytest.approx(f1_score(new, values > 1, sample_weight=weight))


def test_f_of_the_papers_table_1():
    # 15 usages output, 2 of them among the 16 new ones.
    order = np.arange(2400)
    ranked = Ranked(order * 0, order < 16, order * 1.0, (order >= 14) & (order < 29))
    assert measures(ranked, np.ones((1, 1)))["f"][0] == pytest.approx(0.1290, abs=1e-4)


def test_without_new_usages_there_is_no_estimate():
    nothing = np.zeros(3, dtype=bool)
    ranked = Ranked(np.zeros(3, dtype=int), nothing, np.arange(3.0), nothing)
    assert estimate(measures(ranked, np.ones((1, 1)))["ap"]) is None


def test_best_threshold():
    # From 8 on, F is 4/6. From 9 on it is 2/4, and from 1 on, 6/12.
    values = np.arange(1.0, 10)
    assert best_threshold(values, np.isin(values, [1, 8, 9])) == 8
