"""What the sense model takes from raw text before any sense is known."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.senses.topics import HEAVIEST, TopicReader
from spacy_newsense.text.context import Contexts, Trait, traits_of
from spacy_newsense.text.lexicon import VECTOR_LENGTH, WordVectors

from .candidates import Candidates
from .fitting import as_bytes
from .material import Material
from .pool import Pool

USES_PER_WORD = 100
HALVING_SHARE = 1e-3  # A word with this share of the text weighs half.
_MOST_FOR_MAPS = 250_000


def topic_reader(pool: Pool, vectors: WordVectors) -> TopicReader:
    topical = [bool(traits_of(form) & Trait.TOPICAL.value) for form in pool.forms]
    rows = vectors.rows_of(keys_of([form.norm for form in pool.forms]))
    counts = np.bincount(rows, np.bincount(pool.form_ids) * topical * (rows > 0), len(vectors.table))
    # A small corpus would make every word frequent.
    weights = HALVING_SHARE / (HALVING_SHARE + counts / max(float(counts.sum()), 1e5))
    weights[0] = 0
    mean = (counts * weights) @ vectors.matrix / max(float(counts @ weights), 1)
    return TopicReader(np.rint(weights * HEAVIEST).astype(np.int16), np.rint(mean).astype(np.int16))


class RawUses(NamedTuple):
    """A sample of the uses of each word that has any."""

    # The index of each use's form, and its `TopicReader.read` as bytes.
    by_word: dict[str, tuple[Ints, Ints]]

    @classmethod
    def of(
        cls,
        material: Material,
        words: Mapping[str, Candidates],
        reader: TopicReader,
        random: np.random.Generator,
    ) -> "RawUses":
        pool = material.pool
        drawn = {norm: random.permutation(material.raw_uses(norm))[:USES_PER_WORD].copy() for norm in words}
        positions = np.sort(np.concatenate(list(drawn.values())))
        views = np.empty((len(positions), 3, len(reader.mean)), dtype=np.int8)
        done = 0
        for tokens, places in pool.paragraphs(positions):
            views[done : done + len(places)] = as_bytes(
                reader.read(Contexts(tokens, material.lexicon), places)
            )
            done += len(places)
        by_word: dict[str, tuple[Ints, Ints]] = {}
        for norm, own in drawn.items():
            if len(own):
                number = {form: index for index, form in enumerate(words[norm].forms)}
                forms = np.array([number[pool.forms[each]] for each in pool.form_ids[own].tolist()])
                by_word[norm] = forms, views[positions.searchsorted(own)]
        return cls(by_word)


def view_maps(raw: RawUses, reader: TopicReader, vectors: WordVectors) -> Floats:
    """Ways from a use's three views to a word vector that fits there. Shape (4, 3 * dimensions, dimensions).

    The first is a regression that predicts the word. The others each take one view, evened out so that the
    broadest directions, which tell of genre, count less.
    """
    size = len(reader.mean)
    rows = vectors.rows_of(keys_of(list(raw.by_word)))
    each = _MOST_FOR_MAPS // max(len(rows), 1) + 1
    sampled = [views[:each].reshape(-1, 3 * size) for _, views in raw.by_word.values()]
    inputs = np.concatenate([np.zeros((1, 3 * size), dtype=np.int8), *sampled]) / np.float32(VECTOR_LENGTH)
    outputs = vectors.matrix[np.append(0, rows.repeat([len(views) for views in sampled]))] / VECTOR_LENGTH
    inputs -= inputs.mean(axis=0)
    outputs -= outputs.mean(axis=0)
    moments, products = (inputs.T @ inputs).astype(float), (inputs.T @ outputs).astype(float)
    slopes = np.linalg.solve(moments + 10 * np.eye(3 * size), products)
    residuals = outputs.T @ outputs - products.T @ slopes + np.eye(size)
    maps = np.zeros((4, 3 * size, size))
    maps[0] = slopes @ np.linalg.inv(residuals / np.trace(residuals) * size) * 25
    spreads, axes = np.linalg.eigh(moments[:size, :size] + np.eye(size))
    for number, view in enumerate((2, 0, 1), 1):
        maps[number, view * size : (view + 1) * size] = axes * (spreads / spreads.mean()) ** -0.35 @ axes.T
    return maps.astype(np.float32)
