"""Gives every sampled use a sense, for the generative model's mixture.

The sense model reads a part of the prose. Every other use takes the sense whose uses there lie nearest.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rich.progress import track

from spacy_newsense.arrays import Floats, Ints, Keys, groups_of
from spacy_newsense.novelty.encoder import PARTNER_VIEW, Views
from spacy_newsense.novelty.uses import describe_uses
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import VECTOR_LENGTH, Lexicon
from spacy_newsense.text.network import Network

from .prose import Source, texts_of
from .samples import Sample, starts_of

_READ_TOKENS = 200_000  # Of each source, times its weight.
_LEAST_CONFIDENCE = 0.5
_LEAST_READ = 4  # Uses of a sense, for it to be known.
_LEAST_SAMPLED = 10
_MOST_SENSES = 4
_SHARPNESS = 15 / VECTOR_LENGTH  # A cosine that is higher by 0.1 makes a sense 4.5 times likelier.


class Labelled(NamedTuple):
    words: Keys
    senses: Ints
    uses: Ints


def labelled_uses(sources: list[Source], lexicon: Lexicon, network: Network, model: SenseModel) -> Labelled:
    """Sorted by word."""

    def parts() -> Iterator[Labelled]:
        for source in track(sources, "Reading senses"):
            tokens = next(source.learnt())
            end = int(tokens.text_ends.searchsorted(_READ_TOKENS * source.weight))
            contexts = Contexts(texts_of(tokens, 0, end), lexicon, network)
            senses, confidences = model.predict(contexts, contexts.targets)
            positions = contexts.targets[sure := confidences >= _LEAST_CONFIDENCE]
            yield Labelled(contexts.word[positions], senses[sure], describe_uses(contexts, positions))

    words, senses, uses = map(np.concatenate, zip(*parts(), strict=True))
    order = words.argsort(kind="stable")
    return Labelled(words[order], senses[order], uses[order])


def senses_of(sample: Sample, labelled: Labelled, views: Views) -> Ints:
    """The number of each use's sense among those of its word."""
    numbers = np.zeros(len(sample.words), dtype=np.int32)
    for start, end in pairwise(starts_of(labelled.words).tolist()):
        if end - start < 2 * _LEAST_READ:
            continue
        groups = [group for group in groups_of(labelled.senses[start:end]) if len(group) >= _LEAST_READ]
        word = labelled.words[start : start + 1]
        own = slice(sample.words.searchsorted(word)[0], sample.words.searchsorted(word, "right")[0])
        if len(groups) > 1 and own.stop > own.start:
            groups = sorted(groups, key=len, reverse=True)[:_MOST_SENSES]
            examples = [_joined(views, labelled.uses[start + group[:200]]) for group in groups]
            numbers[own] = _nearest(_joined(views, sample.uses[own]), examples, list(map(len, groups)))
    return numbers


def _nearest(uses: Floats, examples: list[Floats], counts: list[int]) -> Ints:
    centres = np.array([each.sum(axis=0) for each in examples])
    centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    logits = _SHARPNESS * uses @ centres.T + np.log(counts) / 2
    is_too_rare = np.bincount(logits.argmax(axis=1), minlength=len(counts)) < _LEAST_SAMPLED
    logits[:, is_too_rare] = -np.inf
    return np.unique(logits.argmax(axis=1), return_inverse=True)[1]


def _joined(views: Views, uses: Ints) -> Floats:
    return np.hstack(list(views.of(uses)[:PARTNER_VIEW])) / np.sqrt(2)
