"""The network in PyTorch. `export.py` writes the same computation for ONNX Runtime.

Two towers read the text, one rightwards and one leftwards. They are kept apart, so that together they can
say what they expect at a place without having seen its word. The top layers then see that word too.
No layer has a bias, so a boundary stays zero and a missing neighbour is a row of zeros.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_newsense.typos.operations import LONGEST_OFFSET, WINDOW, Operation

TOWER_OFFSETS = ((0, 1, 2), (0, 2), (0, 5))  # The tokens that each block of a tower joins.
TOP_OFFSETS = (0, -1, 1)
EPSILON = 1e-4
_CHARACTER_WIDTH = 32


class Shape(NamedTuple):
    width: int = 128
    hidden: int = 256
    words: int = 96  # The space of expected words.


def _matrix(*shape: int, fan_in: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(shape) * gain / fan_in**0.5)


def normed(values: Tensor) -> Tensor:
    return values * torch.rsqrt(values.float().square().mean(-1, keepdim=True) + EPSILON).to(values.dtype)


def linear(values: Tensor, weights: Tensor) -> Tensor:
    return values @ weights.flatten(0, -2).to(values.dtype)


def neighbour(values: Tensor, paragraphs: Tensor, offset: int) -> Tensor:
    """The row `offset` positions later, or zeros outside the paragraph."""
    if offset == 0:
        return values
    return values.roll(-offset, 0) * (paragraphs.roll(-offset) == paragraphs).to(values.dtype)[:, None]


class Block(nn.Module):
    def __init__(self, shape: Shape, offsets: Sequence[int]) -> None:
        super().__init__()
        self.offsets = tuple(offsets)
        self.up = _matrix(len(offsets), shape.width, shape.hidden, fan_in=len(offsets) * shape.width)
        self.down = _matrix(shape.hidden, shape.width, fan_in=shape.hidden, gain=0.3)

    def forward(self, values: Tensor, paragraphs: Tensor) -> Tensor:
        own = normed(values)
        joined = torch.cat([neighbour(own, paragraphs, offset) for offset in self.offsets], 1)
        hidden = linear(joined, self.up).relu()
        return values + linear(hidden * hidden, self.down)


class Outputs(NamedTuple):
    expected: Tensor  # (positions, words)
    written: Tensor  # (forms, words)
    state: Tensor  # (positions, width)
    error: Tensor  # (positions,) Log odds.


class Body(nn.Module):
    def __init__(self, shape: Shape, vector_width: int) -> None:
        super().__init__()
        width = shape.width
        self.from_vectors = _matrix(vector_width, width, fan_in=vector_width, gain=0.7)
        self.to_written = _matrix(width, shape.words, fan_in=width, gain=0.5)
        self.towers = nn.ModuleList(
            nn.ModuleList(Block(shape, [side * offset for offset in offsets]) for offsets in TOWER_OFFSETS)
            for side in (-1, 1)
        )
        self.sides = _matrix(2, width, width, fan_in=2 * width)
        self.from_topics = _matrix(vector_width, width, fan_in=vector_width, gain=0.5)
        self.gap = Block(shape, [0])
        self.to_expected = _matrix(width, shape.words, fan_in=width, gain=0.1)
        self.views = _matrix(3, width, width, fan_in=3 * width)
        self.from_agreement = _matrix(shape.words, width, fan_in=shape.words)
        self.top = Block(shape, TOP_OFFSETS)
        self.to_error = nn.Parameter(torch.zeros(width))
        self.error_bias = nn.Parameter(torch.tensor(-3.5))

    def forward(
        self, embedded: Tensor, vectors: Tensor, form_ids: Tensor, topics: Tensor, paragraphs: Tensor
    ) -> Outputs:
        """`embedded` and `vectors` have a row for each form, and the rest one for each position."""
        forms = normed(embedded + linear(vectors, self.from_vectors))
        written, words = linear(forms, self.to_written), functional.embedding(form_ids, forms)
        seen = []
        for tower in self.towers:
            values = words
            for block in tower.children():
                values = block(values, paragraphs)
            seen.append(normed(values))
        sides = torch.cat([neighbour(seen[0], paragraphs, -1), neighbour(seen[1], paragraphs, 1)], 1)
        gap = linear(sides, self.sides) + linear(topics, self.from_topics)
        gap = normed(self.gap(gap, paragraphs))
        expected = linear(gap, self.to_expected)
        agreement = expected * functional.embedding(form_ids, written)
        state = linear(torch.cat([*seen, gap], 1), self.views) + linear(agreement, self.from_agreement)
        state = normed(self.top(state, paragraphs))
        return Outputs(expected, written, state, (state.float() * self.to_error).sum(1) + self.error_bias)


class EditHead(nn.Module):
    """At each character of a token with an error: the edit there, and what it writes."""

    def __init__(self, shape: Shape, alphabet_size: int) -> None:
        super().__init__()
        self.characters = nn.Parameter(
            torch.randn(alphabet_size + 2 * LONGEST_OFFSET + 2, _CHARACTER_WIDTH) * 0.5
        )
        inputs = 3 * shape.width + shape.words + (len(WINDOW) + 2) * _CHARACTER_WIDTH
        self.first = _matrix(inputs, shape.hidden, fan_in=inputs)
        self.second = _matrix(shape.hidden, shape.hidden // 2, fan_in=shape.hidden)
        self.operations = nn.Parameter(torch.zeros(shape.hidden // 2, len(Operation)))
        # One projection for each of the two edits that write something, onto the characters' own vectors.
        self.writing = _matrix(2, shape.hidden // 2, 2 * _CHARACTER_WIDTH, fan_in=shape.hidden)
        self.alphabet = nn.Parameter(torch.randn(2 * _CHARACTER_WIDTH, alphabet_size) * 0.05)

    def forward(self, outputs: Outputs, paragraphs: Tensor, owners: Tensor, characters: Tensor) -> Tensor:
        near = (owners[:, None] + owners.new_tensor(TOP_OFFSETS)).clamp(0, len(paragraphs) - 1)
        inside = paragraphs[near] == paragraphs[owners, None]
        states = functional.embedding(near, outputs.state) * inside[..., None]
        letters = functional.embedding(characters, self.characters).to(states.dtype)
        expected = functional.embedding(owners, outputs.expected)
        inputs = torch.cat([states.flatten(1), expected, letters.flatten(1)], 1)
        return linear(linear(inputs, self.first).relu(), self.second).relu().float()
