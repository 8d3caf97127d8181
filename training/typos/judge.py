"""Fits the judge: a softmax at each site, over its corrections and the text as written."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from scipy.linalg import block_diag
from torch import Tensor, nn

from spacy_newsense.arrays import Floats
from spacy_newsense.typos.perceptron import Layer, Perceptron, Ramps

from .cases import Case

_MENDING_WEIGHT = 0.7
_RAMPS = 3  # Of each feature that has more than a few values.
_LEAST_SPREAD = 0.3  # Or a rare feature would be scaled to outweigh all the others.
_IMPOSSIBLE = -40.0
# Of the sites are shown as a sentence alone would be, or having no document would seem a sign of an error.
_ALONE_SHARE = 0.3
# A coined name can look like any slip, and the tuning text has few. So this share of the errors is shown once
# more as right, in a document that keeps using the string as a name.
_NAME_SHARE, _USES_OF_A_NAME = 0.25, (5, 7, 10, 15, 30, 100)
_TERM_USES = -1  # Its column.


class Settings(NamedTuple):
    members: int = 4  # Their mean is steadier than any of them, and is itself one wider perceptron.
    widths: tuple[int, int] = (64, 32)
    epochs: int = 10
    batch: int = 384
    rate: float = 0.006
    decay: float = 0.4
    input_dropout: float = 0.35
    dropout: float = 0.1


def matrix_of(cases: Sequence[Case]) -> Floats:
    return np.concatenate([case.features for case in cases])


def fit_judge(cases: Sequence[Case], prior: float, settings: Settings, seed: int) -> Perceptron:
    """`prior` is added to the log odds, for errors that are rarer in use than among the cases."""
    torch.manual_seed(seed)
    cases = list(_in_other_documents(cases, Random(seed)))
    ramps = _ramps_of(matrix_of(cases))
    features = ramps(matrix_of(cases))
    centre, spread = features.mean(axis=0), np.maximum(features.std(axis=0), _LEAST_SPREAD)
    lessons = _Lessons(cases, torch.from_numpy((features - centre) / spread))
    members = [_member(lessons, settings) for _ in range(settings.members)]
    weights, biases = (
        [
            [getattr(layer, name).detach().double().numpy().T for layer in depth]
            for depth in zip(*members, strict=True)
        ]
        for name in ("weight", "bias")
    )
    first = np.hstack(weights[0]) / spread[:, None]
    layers = (
        (first, np.concatenate(biases[0]) - centre @ first),
        (block_diag(*weights[1]), np.concatenate(biases[1])),
        (np.vstack(weights[2]) / len(members), np.mean(biases[2], axis=0) + prior),
    )
    return Perceptron(ramps, tuple(Layer(*(each.astype(np.float32) for each in layer)) for layer in layers))


def _ramps_of(features: Floats) -> Ramps:
    """Between quantiles that leave out 0, which often stands for a value that is missing."""
    rows = []
    for column, values in enumerate(features.T):
        knots = np.unique(values)
        if len(knots) > _RAMPS + 1:
            knots = np.unique(np.quantile(values[values != 0], np.linspace(0.005, 0.995, _RAMPS + 1)))
            knots[0] = knots[0] if values.min() else 0
        rows += [(column, start, end - start) for start, end in pairwise(knots)]
    inputs, starts, widths = np.array(rows, dtype=np.float32).T
    return Ramps(inputs.astype(np.int16), starts.copy(), widths.copy())


def _in_other_documents(cases: Iterable[Case], random: Random) -> Iterator[Case]:
    for case in cases:
        features = case.features.copy()
        if random.random() < _ALONE_SHARE:
            features[:, _TERM_USES] = 0
        yield case._replace(features=features)
        if case.is_error and random.random() < _NAME_SHARE:
            features = features.copy()
            features[:, _TERM_USES] = np.log(random.choice(_USES_OF_A_NAME))
            yield Case(case.flags, features)


class _Lessons:
    def __init__(self, cases: Sequence[Case], features: Tensor) -> None:
        sizes = torch.tensor([len(case.flags) for case in cases])
        self.features = features
        self.is_there = torch.arange(int(sizes.max())) < sizes[:, None]
        self.rows = (sizes.cumsum(0) - sizes)[:, None] + torch.arange(int(sizes.max()))
        self.mends = torch.zeros_like(self.is_there)
        self.mends[self.is_there] = torch.tensor(
            [each for case in cases for each in case.mends or [False] * len(case.flags)]
        )
        self.is_error = torch.tensor([case.is_error for case in cases])
        self.weights = torch.tensor([case.weight for case in cases])
        self.weights /= self.weights.mean()

    def loss(self, judge: nn.Module, batch: Tensor) -> Tensor:
        is_there, mends = self.is_there[batch], self.mends[batch]
        own = judge(self.features[self.rows[batch][is_there]])[:, 0]
        logits = torch.full(is_there.shape, _IMPOSSIBLE).masked_scatter(is_there, own)
        total = logits.logsumexp(1)
        finding = nn.functional.softplus(torch.where(self.is_error[batch], -total, total))
        mending = (total - logits.masked_fill(~mends, _IMPOSSIBLE).logsumexp(1)) * mends.any(1)
        return ((finding + _MENDING_WEIGHT * mending) * self.weights[batch]).mean()


def _member(lessons: _Lessons, settings: Settings) -> list[nn.Linear]:
    layers = list(map(nn.Linear, (lessons.features.shape[1], *settings.widths), (*settings.widths, 1)))
    first = nn.Dropout(settings.input_dropout), layers[0], nn.ReLU()
    judge = nn.Sequential(*first, nn.Dropout(settings.dropout), layers[1], nn.ReLU(), layers[2])
    batches = [
        batch
        for _ in range(settings.epochs)
        for batch in torch.randperm(len(lessons.rows)).split(settings.batch)
    ]
    optimiser = torch.optim.AdamW(judge.parameters(), settings.rate, weight_decay=settings.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        lessons.loss(judge, batch).backward()
        optimiser.step()
        schedule.step()
    return layers
