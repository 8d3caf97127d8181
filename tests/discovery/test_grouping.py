import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from spacy_newsense.discovery import grouping
from spacy_newsense.discovery.grouping import group_uses, on_a_plane, with_their_like


def around(axis, count, seed=0, spread=0.05):
    vectors = np.eye(128)[axis] + np.random.default_rng(seed).normal(0, spread, (count, 128))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_two_senses_make_two_groups_and_a_stray_use_joins_neither():
    groups, others = group_uses(
        np.concatenate(
            [around(0, 5), around(1, 9, seed=1), -np.eye(128)[:2].sum(axis=0, keepdims=True) / 2**0.5]
        )
    )
    assert [group.tolist() for group in groups] == [list(range(5, 14)), list(range(5))]
    assert others.tolist() == [14]


@pytest.mark.parametrize("count", [0, 1, 10])
def test_uses_with_nothing_in_common_make_no_group(count):
    groups, others = group_uses(np.eye(128)[:count])
    assert (groups, len(others)) == ([], count)


def test_a_use_joins_the_unusual_ones_if_it_is_like_them_and_not_plainly_ordinary():
    vectors = np.concatenate([around(0, 4), around(1, 1, seed=1)])
    scores = np.array([0.99, 0.95, 0.7, 0.2, 0.7])
    chosen = with_their_like(scores > 0.9, scores, vectors, usual=np.eye(128)[1])
    assert chosen.tolist() == [True, True, True, False, False]


def test_average_linkage_agrees_with_scipy():
    vectors = np.concatenate([around(axis, 15, seed=axis, spread=0.2) for axis in range(4)])
    ours = grouping._average_linkage(vectors @ vectors.T)
    theirs = fcluster(linkage(vectors, "average", "cosine"), 1 - grouping._ALIKE, "distance")
    assert 1 < len(set(ours)) < len(vectors)
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_the_plane_parts_a_new_sense_from_the_known_uses_but_not_the_same_sense():
    known, new = on_a_plane(around(0, 200), around(1, 6, seed=1))
    assert known[:, 0].max() < new[:, 0].min()
    known, same = on_a_plane(around(0, 200), around(0, 30, seed=1))
    assert known[:, 0].max() > same[:, 0].min()
