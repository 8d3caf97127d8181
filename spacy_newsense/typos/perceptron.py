"""Dense layers with ReLU between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Layer:
    weights: Floats  # (inputs, outputs)
    bias: Floats  # (outputs,)


@dataclass(frozen=True)
class Perceptron:
    layers: tuple[Layer, ...]

    @cached_property
    def _wide(self) -> list[tuple[Floats, Floats]]:
        # In float64, the way in which BLAS splits a batch is far below what we round results to.
        return [(layer.weights.astype(np.float64), layer.bias.astype(np.float64)) for layer in self.layers]

    def __call__(self, values: Floats) -> Floats:
        for depth, (weights, bias) in enumerate(self._wide):
            values = (np.maximum(values, 0) if depth else values) @ weights + bias
        return values
