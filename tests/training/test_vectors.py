import numpy as np

from spacy_newsense.store.folder import load_model
from training.network.stored import digest_of
from training.thesaurus.vectors import learn_vectors


def test_the_word_vectors_are_the_bundled_ones_whatever_signs_the_solver_gives(monkeypatch):
    def with_other_signs(matrix):
        values, axes = solve(matrix)
        return values, axes * np.random.default_rng(0).choice([-1, 1], len(values))

    solve = np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", with_other_signs)
    vectors = learn_vectors(dimensions=128, fine_classes=2, coarse_classes=2, seed=0)
    assert digest_of(vectors) == digest_of(load_model().lexicon.vectors)
