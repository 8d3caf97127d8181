"""Dense layers with ReLU between them, over inputs that are cut into ramps."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints


@dataclass(frozen=True)
class Ramps:
    """Each rises from 0 to 1 over a part of one input's range, so that every part gets its own weights.

    After Gorishniy et al. (2022), "On embeddings for numerical features in tabular deep learning".
    """

    inputs: Ints
    starts: Floats
    widths: Floats

    def __call__(self, values: Floats) -> Floats:
        return ((values[:, self.inputs] - self.starts) / self.widths).clip(0, 1)


@dataclass(frozen=True)
class Layer:
    weights: Floats  # (inputs, outputs)
    bias: Floats  # (outputs,)


@dataclass(frozen=True)
class Perceptron:
    ramps: Ramps
    layers: tuple[Layer, ...]

    @cached_property
    def _wide(self) -> list[tuple[Floats, Floats]]:
        # In float64, the way in which BLAS splits a batch is far below what we round results to.
        return [(layer.weights.astype(np.float64), layer.bias.astype(np.float64)) for layer in self.layers]

    def __call__(self, values: Floats) -> Floats:
        values = self.ramps(values)
        for depth, (weights, bias) in enumerate(self._wide):
            values = (np.maximum(values, 0) if depth else values) @ weights + bias
        return values
