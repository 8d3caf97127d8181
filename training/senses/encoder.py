"""Trains the encoder of uses, and with it a map from glosses into the same space.

Both learn one task: tell a use's group from a few other uses of each group, or from its glosses alone. In
raw text a group is an entry, which needs no label. Among labelled uses it is a sense, beside the other
senses of its word.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

from spacy_newsense.arrays import Floats, Ints, find, groups_of
from spacy_newsense.senses.encoder import (
    HIDDEN_STEP,
    INPUT_STEP,
    WORD_DIMENSIONS,
    UseEncoder,
    embedding_rows,
    inputs_of,
)
from spacy_newsense.senses.keys import entry_of
from spacy_newsense.senses.labelled import GLOSS_WEIGHT
from spacy_newsense.senses.uses import FIRST_CLASS, FIRST_SURFACE, Uses
from spacy_newsense.text.lexicon import WordVectors

from .inventory import Glosses
from .sample import Sample

STEPS = 7000
_EMBEDDED, _HIDDEN, _DIMENSIONS = 64, 320, 128
_ENTRIES, _USES_AN_ENTRY = 220, 3  # In a batch of raw uses.
_WORDS, _USES_A_WORD = 18, 24  # In a batch of labelled ones.
_RATE, _SPARSE_RATE, _DECAY, _DROPOUT = 2e-3, 4e-3, 0.05, 0.1
_SHARPNESS = 14
_SMALL, _SAME = 0.3, 1.0
_UNREAD = 0.03  # The share of uses that come without their sentence, as examples of format 1 do.
_SIBLINGS_WEIGHT, _GLOSS_LOSS_WEIGHT = 0.3, 1.0


class Batch(NamedTuple):
    uses: Uses
    groups: Ints  # (uses,)
    fits: Tensor  # (uses, groups) Whether the use may be taken for the group.
    rivals: Tensor | None  # (uses, groups) Whether the group is a sense of the use's word.
    glosses: Glosses  # Of each group.


class Encoders(nn.Module):
    def __init__(self, inputs: int, width: int, glosses: Glosses) -> None:
        super().__init__()
        rows = FIRST_SURFACE - FIRST_CLASS + 1
        self.embedding = nn.EmbeddingBag(rows, _EMBEDDED, mode="sum", sparse=True, padding_idx=rows - 1)
        self.terms = nn.EmbeddingBag(max(glosses.terms.shape[1], 1), _DIMENSIONS, mode="sum", sparse=True)
        nn.init.zeros_(self.embedding.weight)
        nn.init.zeros_(self.terms.weight)
        self.first = nn.Linear(inputs + _EMBEDDED, _HIDDEN + _DIMENSIONS, bias=False)
        self.biases = nn.Parameter(torch.zeros(_HIDDEN))
        self.second = nn.Linear(_HIDDEN, _DIMENSIONS, bias=False)
        self.from_glosses = nn.Linear(glosses.vectors.shape[1], _DIMENSIONS, bias=False)
        # Both start as word vectors: a use as its topic and neighbours, and a sense as its glosses.
        same = torch.eye(_DIMENSIONS, WORD_DIMENSIONS)
        with torch.no_grad():
            for weights in (self.first.weight[_HIDDEN:], self.second.weight, self.from_glosses.weight):
                weights *= _SMALL
            self.first.weight[_HIDDEN:, width : width + WORD_DIMENSIONS] += same * _SAME
            self.first.weight[_HIDDEN:, inputs - WORD_DIMENSIONS : inputs] += same * _SAME / 2
            self.from_glosses.weight[:, :WORD_DIMENSIONS] += same * _SAME

    def of_uses(self, uses: Uses, words: WordVectors) -> Tensor:
        embedded = self.embedding(torch.from_numpy(embedding_rows(uses) % self.embedding.num_embeddings))
        inputs = torch.cat([torch.from_numpy(inputs_of(uses, words)) * INPUT_STEP, embedded], 1)
        hidden, straight = self.first(self._dropped(inputs)).split([_HIDDEN, _DIMENSIONS], 1)
        return functional.normalize(self.second((hidden + self.biases).relu()) + straight)

    def of_glosses(self, glosses: Glosses) -> Tensor:
        terms = glosses.terms
        indices, offsets = (
            torch.from_numpy(each.astype(np.int64)) for each in (terms.indices, terms.indptr[:-1])
        )
        by_terms = self.terms(indices, offsets, torch.from_numpy(terms.data.astype(np.float32)) / 4)
        return functional.normalize(self.from_glosses(torch.from_numpy(glosses.vectors)) * 4 + by_terms)

    def _dropped(self, inputs: Tensor) -> Tensor:
        """As PyTorch's dropout, which is several times slower on a CPU."""
        return inputs * (torch.rand_like(inputs) > _DROPOUT) / (1 - _DROPOUT) if self.training else inputs

    def loss(self, batch: Batch, words: WordVectors) -> Tensor:
        uses, glosses = self.of_uses(batch.uses, words), self.of_glosses(batch.glosses)
        own = functional.one_hot(torch.from_numpy(batch.groups), len(glosses)).float()
        sums = own.T @ uses + GLOSS_WEIGHT * glosses
        products = uses @ sums.T
        # Each use is taken out of its own group's sum.
        lengths = (sums.square().sum(1) - own * (2 * products - 1)).clamp_min(1e-4).sqrt()
        total = uses.new_zeros(())
        for weight, cosines in ((1, (products - own) / lengths), (_GLOSS_LOSS_WEIGHT, uses @ glosses.T)):
            total += weight * _surprise(cosines, batch.fits)
            if batch.rivals is not None:
                total += weight * _SIBLINGS_WEIGHT * _surprise(cosines - 2 * ~batch.rivals, batch.fits)
        return total

    def exported(self) -> UseEncoder:
        first, first_scales = _in_bytes(self.first.weight)
        second, second_scales = _in_bytes(self.second.weight)
        first_scales *= INPUT_STEP
        first_scales[:_HIDDEN] /= HIDDEN_STEP
        return UseEncoder(
            np.rint(self.embedding.weight.detach().numpy() / INPUT_STEP).clip(-127, 127).astype(np.int8),
            first,
            first_scales,
            self.biases.detach().numpy() / np.float32(HIDDEN_STEP),
            second,
            second_scales * np.float32(HIDDEN_STEP),
        )


def train_encoder(
    raw: Sample, labelled: Sample, keys: Ints, shares: Floats, glosses: Glosses, words: WordVectors,
    steps: int = STEPS, seed: int = 0,
) -> tuple[UseEncoder, Floats]:  # fmt: skip
    """The encoder, and a vector of length 1 from each sense's glosses. `keys` are the senses', sorted."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    encoders = Encoders(inputs_of(raw.uses.select(slice(1)), words).shape[1], raw.expected.shape[1], glosses)
    sparse = [encoders.embedding.weight, encoders.terms.weight]
    dense = [each for each in encoders.parameters() if all(each is not other for other in sparse)]
    optimisers = [
        torch.optim.AdamW(dense, _RATE, weight_decay=_DECAY, fused=True),
        torch.optim.SparseAdam(sparse, _SPARSE_RATE),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 100, 1 - step / steps))
        for each in optimisers
    ]
    sources = (
        _raw_batches(raw, keys, shares, glosses, random),
        _labelled_batches(labelled, keys, glosses, random),
    )
    for _ in range(steps):
        encoders.zero_grad()
        torch.stack([encoders.loss(next(batches), words) for batches in sources]).sum().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
    with torch.no_grad():
        return encoders.exported(), encoders.of_glosses(glosses).numpy()


def _raw_batches(
    raw: Sample, keys: Ints, shares: Floats, glosses: Glosses, random: np.random.Generator
) -> Iterator[Batch]:
    likeliest = raw.likeliest_entries
    groups = groups_of(likeliest)
    entries = np.unique(likeliest)
    owners = find(entries, entry_of(keys))
    senses = (owners >= 0).nonzero()[0]
    mixing = csr_array(
        (shares[senses].astype(np.float32), (owners[senses], senses)), (len(entries), len(keys))
    )
    vectors, terms = mixing @ glosses.vectors, mixing @ glosses.terms
    sizes = np.array([len(each) for each in groups])
    odds = np.cumsum((sizes > 1) * sizes**0.7)
    while True:
        chosen = np.unique(odds.searchsorted(random.random(_ENTRIES) * odds[-1], "right"))
        drawn = [random.permutation(groups[each])[:_USES_AN_ENTRY] for each in chosen]
        own = np.arange(len(chosen)).repeat(list(map(len, drawn)))
        fits = torch.from_numpy(own[:, None] == np.arange(len(chosen)))
        uses = _sometimes_unread(raw.uses.select(np.concatenate(drawn)), random)
        yield Batch(uses, own, fits, None, Glosses(vectors[chosen], terms[chosen]))


def _labelled_batches(
    labelled: Sample, keys: Ints, glosses: Glosses, random: np.random.Generator
) -> Iterator[Batch]:
    words, senses = labelled.likeliest_entries, find(keys, labelled.labels)
    groups = [each for each in groups_of(words) if len(each) > 2]
    odds = np.cumsum([len(each) ** 0.5 * (len(set(senses[each, 0])) > 1) + 1e-9 for each in groups])
    while True:
        chosen = np.unique(odds.searchsorted(random.random(_WORDS) * odds[-1], "right"))
        drawn = np.concatenate([random.permutation(groups[each])[:_USES_A_WORD] for each in chosen])
        distinct, firsts, own = np.unique(senses[drawn, 0], return_index=True, return_inverse=True)
        fits = (senses[drawn, :, None] == distinct).any(axis=1)
        rivals = fits | (words[drawn, None] == words[drawn[firsts]])
        uses = _sometimes_unread(labelled.uses.select(drawn), random)
        of_groups = Glosses(glosses.vectors[distinct], glosses.terms[distinct])
        yield Batch(uses, own, torch.from_numpy(fits), torch.from_numpy(rivals), of_groups)


def _sometimes_unread(uses: Uses, random: np.random.Generator) -> Uses:
    is_read = random.random((len(uses.features), 1)) > _UNREAD
    return uses._replace(expected=uses.expected * is_read, topic=uses.topic * is_read)


def _surprise(cosines: Tensor, fits: Tensor) -> Tensor:
    return -((cosines * _SHARPNESS).softmax(1) * fits).sum(1).clamp_min(1e-20).log().mean()


def _in_bytes(weights: Tensor) -> tuple[Ints, Floats]:
    """Transposed, with a scale for each column."""
    columns = weights.detach().numpy().T
    scales = np.maximum(np.abs(columns).max(axis=0), 1e-12) / np.float32(127)
    return np.ascontiguousarray(np.rint(columns / scales), dtype=np.int8), scales
