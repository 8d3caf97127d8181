"""Learns the judge: a softmax at each site, over its corrections and the text as written."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.linalg import block_diag
from torch import Tensor, nn

from spacy_newsense.typos.perceptron import Layer, Perceptron

from .cases import Case

_MEMBERS = 6  # Their mean is steadier than any of them, and is itself one wider perceptron.
_WIDTHS = (96, 32)
_EPOCHS = 14
_BATCH = 256
_RATE, _DECAY, _DROPOUT = 0.006, 0.15, 0.3
_MENDING_WEIGHT = 0.7
_IMPOSSIBLE = -40.0


def learn_judge(cases: Sequence[Case], prior: float, seed: int) -> Perceptron:
    """`prior` is added to the log odds, for errors that are rarer in use than among the cases."""
    torch.manual_seed(seed)
    features = np.concatenate([case.features for case in cases])
    centre, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 0.5)
    lessons = _Lessons(cases, torch.from_numpy((features - centre) / spread))
    members = [_member(lessons) for _ in range(_MEMBERS)]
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
        (np.vstack(weights[2]) / _MEMBERS, np.mean(biases[2], axis=0) + prior),
    )
    # Half precision moves a score in its third decimal, and the wheel has no room to spare.
    return Perceptron(tuple(Layer(each.astype(np.float16), bias.astype(np.float32)) for each, bias in layers))


class _Lessons:
    def __init__(self, cases: Sequence[Case], features: Tensor) -> None:
        sizes = torch.tensor([len(case.features) for case in cases])
        self.features = features
        self.is_there = torch.arange(int(sizes.max())) < sizes[:, None]
        self.rows = (sizes.cumsum(0) - sizes)[:, None] + torch.arange(int(sizes.max()))
        self.doubts = torch.from_numpy(np.concatenate([case.doubts for case in cases]))
        self.mends = torch.zeros_like(self.is_there)
        mends = [
            np.zeros(len(case.features), dtype=bool) if case.mends is None else case.mends for case in cases
        ]
        self.mends[self.is_there] = torch.from_numpy(np.concatenate(mends))
        self.is_error = torch.tensor([case.mends is not None for case in cases])
        self.weights = torch.tensor([case.weight for case in cases])
        self.weights /= self.weights.mean()

    def loss(self, judge: nn.Module, batch: Tensor) -> Tensor:
        is_there, mends = self.is_there[batch], self.mends[batch]
        rows = self.rows[batch][is_there]
        own = judge(self.features[rows])[:, 0] - self.doubts[rows]
        logits = torch.full(is_there.shape, _IMPOSSIBLE).masked_scatter(is_there, own)
        total = logits.logsumexp(1)
        finding = nn.functional.softplus(torch.where(self.is_error[batch], -total, total))
        mending = (total - logits.masked_fill(~mends, _IMPOSSIBLE).logsumexp(1)) * mends.any(1)
        return ((finding + _MENDING_WEIGHT * mending) * self.weights[batch]).mean()


def _member(lessons: _Lessons) -> list[nn.Linear]:
    layers = list(map(nn.Linear, (lessons.features.shape[1], *_WIDTHS), (*_WIDTHS, 1)))
    judge = nn.Sequential(layers[0], nn.ReLU(), nn.Dropout(_DROPOUT), layers[1], nn.ReLU(), layers[2])
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(lessons.rows)).split(_BATCH)]
    optimiser = torch.optim.AdamW(judge.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    for number, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - number / len(batches))
        optimiser.zero_grad()
        lessons.loss(judge, batch).backward()
        optimiser.step()
    return layers
