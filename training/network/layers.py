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

from spacy_newsense.errors import InputError
from spacy_newsense.typos.operations import LONGEST_OFFSET, WINDOW, Operation

# The tokens that each block of a tower joins. Three blocks reach nine tokens, and each further one five more.
TOWER_OFFSETS = ((0, 1, 2), (0, 2), (0, 5), (0, 5), (0, 5))
TOP_OFFSETS = (0, -1, 1)
EPSILON = 1e-4
_CHARACTER_WIDTH = 32
_EDIT_HIDDEN = 256


class Shape(NamedTuple):
    width: int = 128
    hidden: int = 256
    tower_blocks: int = 3
    top_blocks: int = 1
    words: int = 96  # The space of expected words.


def _matrix(inputs: int, outputs: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)


def normed(values: Tensor) -> Tensor:
    return functional.rms_norm(values, values.shape[-1:], eps=EPSILON)


def linear(values: Tensor, weights: Tensor) -> Tensor:
    return values @ weights.to(values.dtype)


def neighbour(values: Tensor, paragraphs: Tensor, offset: int) -> Tensor:
    """The row `offset` positions later, or zeros outside the paragraph."""
    if offset == 0:
        return values
    return values.roll(-offset, 0) * (paragraphs.roll(-offset) == paragraphs).to(values.dtype)[:, None]


class Block(nn.Module):
    def __init__(self, shape: Shape, offsets: Sequence[int]) -> None:
        super().__init__()
        self.offsets = tuple(offsets)
        self.up = _matrix(len(offsets) * shape.width, shape.hidden)
        self.down = _matrix(shape.hidden, shape.width, gain=0.3)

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
        self.from_vectors = _matrix(vector_width, width, gain=0.7)
        self.to_written = _matrix(width, shape.words, gain=0.5)
        self.towers = nn.ModuleList(
            nn.ModuleList(
                Block(shape, [side * offset for offset in TOWER_OFFSETS[number]])
                for number in range(shape.tower_blocks)
            )
            for side in (-1, 1)
        )
        self.sides = _matrix(2 * width, width)
        self.from_topics = _matrix(vector_width, width, gain=0.5)
        self.gap = Block(shape, [0])
        self.to_expected = _matrix(width, shape.words, gain=0.1)
        self.views = _matrix(3 * width, width)
        self.from_agreement = _matrix(shape.words, width)
        self.top = nn.ModuleList(Block(shape, TOP_OFFSETS) for _ in range(shape.top_blocks))
        self.to_error = nn.Parameter(torch.zeros(width))
        self.error_bias = nn.Parameter(torch.tensor(-3.5))

    def matrices(self) -> list[Tensor]:
        """In the order in which the exported graph uses them."""

        def of(blocks: nn.Module) -> list[Tensor]:
            return list(blocks.parameters())

        before_gap = [self.from_vectors, self.to_written, *of(self.towers), self.sides, self.from_topics]
        return [*before_gap, *of(self.gap), self.to_expected, self.from_agreement, self.views, *of(self.top)]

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
        for block in self.top:
            state = block(state, paragraphs)
        state = normed(state)
        return Outputs(expected, written, state, (state.float() * self.to_error).sum(1) + self.error_bias)


class EditHead(nn.Module):
    """At each character of a token with an error: the edit there, and what it writes."""

    def __init__(self, shape: Shape, alphabet_size: int) -> None:
        super().__init__()
        self.characters = nn.Parameter(
            torch.randn(alphabet_size + 2 * LONGEST_OFFSET + 2, _CHARACTER_WIDTH) * 0.5
        )
        inputs = 3 * shape.width + shape.words + (len(WINDOW) + 2) * _CHARACTER_WIDTH
        self.first = _matrix(inputs, _EDIT_HIDDEN)
        self.second = _matrix(_EDIT_HIDDEN, _EDIT_HIDDEN // 2)
        self.operations = nn.Parameter(torch.zeros(_EDIT_HIDDEN // 2, len(Operation)))
        # One projection for each of the two edits that write something, onto the characters' own vectors.
        self.writing = nn.Parameter(
            torch.randn(2, _EDIT_HIDDEN // 2, 2 * _CHARACTER_WIDTH) / _EDIT_HIDDEN**0.5
        )
        self.alphabet = nn.Parameter(torch.randn(2 * _CHARACTER_WIDTH, alphabet_size) * 0.05)

    def stored(self) -> list[Tensor]:
        """In the order of the fields of the package's own `EditHead`."""
        return [self.characters, self.first, self.second, self.operations, self.writing, self.alphabet]

    def forward(self, outputs: Outputs, paragraphs: Tensor, owners: Tensor, characters: Tensor) -> Tensor:
        near = (owners[:, None] + owners.new_tensor(TOP_OFFSETS)).clamp(0, len(paragraphs) - 1)
        inside = paragraphs[near] == paragraphs[owners, None]
        states = functional.embedding(near, outputs.state) * inside[..., None]
        letters = functional.embedding(characters, self.characters).to(states.dtype)
        expected = functional.embedding(owners, outputs.expected)
        inputs = torch.cat([states.flatten(1), expected, letters.flatten(1)], 1)
        return linear(linear(inputs, self.first).relu(), self.second).relu().float()


class Layers(nn.Module):
    """All the weights."""

    def __init__(self, shape: Shape, rows: int, alphabet_size: int, vector_width: int) -> None:
        super().__init__()
        self.shape = shape
        self.body, self.edits = Body(shape, vector_width), EditHead(shape, alphabet_size)
        self.embedding = nn.Parameter(
            torch.randn(rows, shape.width) * 0.1 * (torch.arange(rows) > 0)[:, None]
        )

    @torch.no_grad()
    def grown(self, shape: Shape) -> "Layers":
        """Layers of a larger shape that compute the same: what is new writes nothing until it is trained."""
        old = self.shape
        if (shape.width, shape.words) != (old.width, old.words) or any(map(int.__lt__, shape, old)):
            raise InputError(
                f"A network of {old} cannot become one of {shape}. It can only gain hidden units and blocks."
            )
        sizes = len(self.embedding), self.edits.alphabet.shape[1], len(self.body.from_vectors)
        larger = Layers(shape, *sizes)
        # Muon's steps have one size, so new weights learn at the pace of the old if they are as large.
        spread = torch.stack([each.up.std() for each in self.modules() if isinstance(each, Block)]).mean()
        for block in larger.modules():
            if isinstance(block, Block):
                block.up.mul_(spread / block.up.std())
                block.down.zero_()
        for name, weights in self.named_parameters():
            larger.get_parameter(name)[tuple(map(slice, weights.shape))] = weights
        return larger
