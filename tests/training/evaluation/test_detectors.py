from dataclasses import replace

import numpy as np
import pytest

from spacy_newsense.papers.vectors import cosines, feature_matrix
from training.evaluation import baselines
from training.evaluation.detectors import (
    CLASSIFIERS,
    COMBINATIONS,
    PROPOSED,
    TEN_METHODS,
    Parameters,
    all_methods,
)
from training.evaluation.episodes import episodes
from training.evaluation.lof_speed import time_lof
from training.evaluation.paper2 import verdict
from training.evaluation.tagged import TaggedUsages

SENSES = ["a"] * 60 + ["b"] * 55 + ["rare"] * 3
TAGGED = TaggedUsages([], None, np.arange(118), ["手"] * 118, SENSES, np.arange(118))


def test_episodes_follow_the_protocol():
    tagged = replace(TAGGED, groups=np.arange(118) % 110)
    drawn = episodes(tagged, repeats=150, seed=0)
    senses = np.array(SENSES)
    for episode in drawn:
        assert len(episode.training) == 50
        assert (~episode.hidden).sum() <= 50
        assert not set(tagged.groups[episode.training]) & set(tagged.groups[episode.test])
        assert not set(senses[episode.test[episode.hidden]]) & set(senses[episode.training])
    # Hiding "a" would leave fewer than 60 tags.
    assert {sense for each in drawn for sense in senses[each.test[each.hidden]]} == {"b", "rare"}
    assert 0.003 < np.concatenate([each.hidden for each in drawn]).mean() < 0.01
    assert np.array_equal(episodes(tagged, repeats=1, seed=0)[0].test, drawn[0].test)


def test_a_word_with_few_tags_has_no_episode():
    few = TaggedUsages([], None, np.arange(60), ["手"] * 60, SENSES[58:], np.arange(60))
    assert episodes(few) == []


def test_nearest_neighbour_ratio_worked_by_hand():
    labelled, test = np.array([0, 0, 0.2, 1]), np.array([-0.3, 1.4, 0])
    apart = np.abs(test[:, None] - labelled), np.abs(labelled[:, None] - labelled)
    assert baselines.nearest_neighbour_ratio(*apart) == pytest.approx([1.5, 0.5, 0])


def test_a_classifier_doubts_a_usage_between_two_senses():
    labelled = [{sense, str(number)} for number, sense in enumerate("ab" * 10)]
    matrix = feature_matrix([*labelled, {"a"}, {"a", "b"}])
    for clear, mixed in baselines.classifier_doubts(cosines(matrix, matrix), np.array(list("ab" * 10)), 0):
        assert clear < mixed


def test_all_methods_on_a_plain_outlier():
    random = np.random.default_rng(0)
    usages = [
        {"手", sense, *(f"{sense}{n}" for n in random.choice(12, 5, replace=False))} for sense in SENSES
    ]
    usages[-3:] = [{f"odd{n}" for n in range(7)}] * 3
    drawn = [each for each in episodes(TAGGED, repeats=30) if (each.test[each.hidden] >= 115).any()][:2]
    methods, copying = all_methods(drawn, usages, SENSES, Parameters(k=5, top=3, threshold=1.1, seed=0))
    assert set(methods) == {*TEN_METHODS, *COMBINATIONS, *CLASSIFIERS}
    for name in ["LOF", "LOF-e", "NN", "S-LOF", "G-model", PROPOSED]:
        assert methods[name].new[methods[name].values.argmax()], name
    assert len(methods["LOF"].new) - len(methods["LOF-e"].new) == 100
    assert [row["copies"] for row in copying] == [1, 2, 3, 4, 5, 6]
    assert copying[0]["labelled"] > 0
    assert (copying[-1]["labelled"], copying[-1]["correct"]) == (0, 2)


@pytest.mark.parametrize(
    ("low", "high", "finding"),
    [(0.1, 0.5, "Fusion helps"), (-0.1, 0.5, "does not help measurably"), (-0.5, -0.1, "does harm")],
)
def test_the_verdict_on_fusion_follows_the_interval(low, high, finding):
    clear = {"value": 1, "low": 0.5, "high": 1.5}
    assert finding in verdict({"None": clear, "T_S": clear, "T_G": {"value": 0, "low": low, "high": high}})


def test_both_lofs_are_timed():
    assert set(time_lof(labelled=10, test=10)) == {"ours", "scikit_learn"}
