"""Word vectors and their classes, from the chiVe vectors that `ja_ginza` installs."""

from collections.abc import Collection
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors, short_keys

# A principal axis has no sign of its own, and builds of LAPACK choose differently. A stored network needs
# the signs that it was trained with, so they are fixed: bit n is set if the components of axis n sum below 0.
_NEGATIVE_AXES = 0x378CDDF308597C3E88BE778B39F08428


@threadpool_limits.wrap(1)  # With threads, the order of additions varies.
def learn_vectors(
    *, dimensions: int, fine_classes: int, coarse_classes: int, seed: int, only: Collection[str] | None = None
) -> WordVectors:
    """`only` keeps just those words, which makes a small model."""
    vocab = Vocab().from_disk(Path(str(files("ja_ginza"))) / f"ja_ginza-{version('ja_ginza')}" / "vocab")
    row_of = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    if only is not None:
        row_of = {word: row for word, row in row_of.items() if word in only}
    used, rows = np.unique(list(row_of.values()), return_inverse=True)
    full = normalize(np.asarray(vocab.vectors.data, dtype=np.float64))
    full -= full.mean(axis=0)
    axes = np.linalg.eigh(full.T @ full)[1][:, ::-1][:, :dimensions]
    is_negative = [bool(_NEGATIVE_AXES >> axis & 1) for axis in range(dimensions)]
    shortened = normalize(full[used] @ np.where((axes.sum(axis=0) < 0) == is_negative, axes, -axes))
    directions = normalize(full[used]).astype(np.float32)
    keys = short_keys(keys_of(list(row_of)))
    order = np.argsort(keys, kind="stable")
    return WordVectors(
        keys=keys[order],
        rows=(rows[order] + 1).astype(np.uint16),
        table=np.pad(np.rint(shortened * VECTOR_LENGTH), ((1, 0), (0, 0))).astype(np.int8),
        fine_classes=_classes(directions, fine_classes, seed),
        coarse_classes=_classes(directions, coarse_classes, seed),
    )


def _classes(directions: Floats, count: int, seed: int) -> Ints:
    means = KMeans(min(count, len(directions)), init="random", n_init=1, max_iter=25, random_state=seed)
    return np.pad(means.fit_predict(directions) + 1, (1, 0)).astype(np.uint16)
