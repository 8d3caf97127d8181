"""Paper 1's two models for a use alone, against the paper's own definitions."""

import numpy as np
import pytest

from spacy_newsense.novelty import generative
from spacy_newsense.novelty.lof import distances


def test_supervised_lof_is_the_distance_from_the_nearest_labelled_use():
    cosines, uses = np.array([0, 0.5, -1, 1]), np.array([0, 0, 0, 2])
    found = distances(cosines, uses, fallback=np.array([0.9, 0.5, 0.0]), k=2)
    assert found.nearest == pytest.approx([1, 1, 0])
    assert found.neighbourhood == pytest.approx([(1 + 2**0.5) / 2, 1, 2**0.5 / 2])


def test_the_generative_model_sums_over_the_known_senses(monkeypatch):
    monkeypatch.setattr(generative, "_TEMPERATURE", 1)
    ratios, shares = np.log([[2, 3], [0.5, 1], [1, 1]]), np.log([0.2, 0.6, 0.5])
    found = generative.surprise(ratios, shares, np.array([0, 0, 1]), 2)
    assert found == pytest.approx([-np.log(0.25 * 6 + 0.75 * 0.5), 0])
