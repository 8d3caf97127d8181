"""Turns the trained layers into what the package runs: whole numbers, and a graph for ONNX Runtime.

`layers_of` turns that back, so training can go on from any stored network.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, load_model_from_string, numpy_helper
from torch import Tensor, nn

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network, in_steps
from spacy_newsense.text.network_inputs import OFFSETS, Vocabulary
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.edit_head import EditHead

from .layers import EPSILON, Block, Body, Layers, Shape

_MOST_WORDS = 12_000
_FORMS_A_WORD = 4
_NORMED_STEP = 8 / 127
# Processors without VNNI add two products in 16 bits, which weights of 8 bits would overflow.
_LARGEST_WEIGHT = 63
_ZERO = np.uint8(128)


def network_of(layers: Layers, vocabulary: Vocabulary, counts: Counter[Form], lexicon: Lexicon) -> Network:
    embedding, scales = _quantised(_array(layers.embedding), 127)
    graph = np.frombuffer(_graph_of(layers.body), dtype=np.uint8)
    network = Network(vocabulary, embedding, scales, graph, [], np.empty(0, dtype=np.int8), np.empty(0))
    forms: dict[str, list[Form]] = {}
    uses: Counter[str] = Counter()
    wanted = Trait.TOPICAL | Trait.JAPANESE
    for form, count in counts.most_common(10 * _MOST_WORDS):
        if traits_of(form) & (wanted | Trait.NAME) == wanted:
            forms.setdefault(form.norm, []).append(form)
            uses[form.norm] += count
    words = [word for word, _ in uses.most_common(_MOST_WORDS)]
    owners, chosen = zip(
        *((number, form) for number, word in enumerate(words) for form in forms[word][:_FORMS_A_WORD]),
        strict=True,
    )
    weights = np.array([counts[form] for form in chosen], dtype=np.float32)
    written = network.written_of(chosen, lexicon)
    sums = np.zeros((len(words), written.shape[1]))
    np.add.at(sums, list(owners), written * weights[:, None])
    steps = in_steps(sums / np.bincount(owners, weights)[:, None])
    logs = np.log([uses[word] for word in words]).astype(np.float32)
    return replace(network, words=words, word_steps=steps, word_logs=logs)


def edit_head_of(layers: Layers, alphabet: list[str]) -> EditHead:
    return EditHead(alphabet, *(_array(each).astype(np.float16) for each in layers.edits.stored()))


@torch.no_grad()
def layers_of(network: Network, head: EditHead) -> Layers:
    """The reverse of `network_of` and `edit_head_of`, but for their rounding."""
    graph = load_model_from_string(network.graph.tobytes()).graph
    constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    makers = {node.output[0]: node for node in graph.node}
    products = [node for node in graph.node if node.op_type == "MatMulIntegerToFloat"]
    matrices = [constants[node.input[1]] * constants[node.input[3]] for node in products]
    # See `Body.matrices`. Each block has two, and there are two towers.
    to_expected = products.index(makers[makers["expected"].input[0]])
    width, words = matrices[to_expected].shape
    tower_blocks, top_blocks = (to_expected - 6) // 4, (len(matrices) - to_expected - 3) // 2
    shape = Shape(width, len(matrices[-1]), tower_blocks, top_blocks, words)
    layers = Layers(shape, len(network.embedding), len(head.alphabet), len(matrices[0]))
    *_, weighted, _, biased = (node for node in graph.node if node.op_type != "Identity")
    pairs = [
        (layers.embedding, network.embedding * network.scales[:, None]),
        (layers.body.to_error, constants[weighted.input[1]]),
        (layers.body.error_bias, constants[biased.input[1]]),
        *zip(layers.body.matrices(), matrices, strict=True),
        *zip(layers.edits.stored(), astuple(head)[1:], strict=True),
    ]
    for weights, values in pairs:
        weights.copy_(torch.tensor(values))
    return layers


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy()


def _quantised(rows: Floats, largest: int) -> tuple[Ints, Floats]:
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / np.float32(largest)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, width: int) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._ones = self.constant(np.ones(width, dtype=np.float32))
        self._neighbours = {
            offset: self.add("Gather", "neighbours", np.int64(number))
            for number, offset in enumerate(OFFSETS.tolist())
        }

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def add(self, operator: str, *inputs: Any, result: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = result or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def normed(self, values: str) -> str:
        return self.add("SimplifiedLayerNormalization", values, self._ones, axis=-1, epsilon=EPSILON)

    def rounded(self, normed: str) -> str:
        return self.add("QuantizeLinear", normed, np.float32(_NORMED_STEP), _ZERO)

    def neighbour(self, values: str, offset: int) -> str:
        return self.add("Gather", values, self._neighbours[offset]) if offset else values

    def linear(
        self, rounded: Sequence[str], weights: Tensor, step: float = _NORMED_STEP, zero: Any = _ZERO
    ) -> str:
        whole, scales = _quantised(_array(weights).T, _LARGEST_WEIGHT)
        joined = self.add("Concat", *rounded, axis=1) if len(rounded) > 1 else rounded[0]
        inputs = (joined, np.ascontiguousarray(whole.T), np.float32(step), scales, zero)
        return self.add("MatMulIntegerToFloat", *inputs, domain="com.microsoft")

    def scaled_linear(self, values: str, weights: Tensor, *, signed: bool = True) -> str:
        """For values of any size. Each row has its own scale, so that the batch does not matter."""
        sizes = self.add("Abs", values) if signed else values
        largest = self.add("Add", self.add("ReduceMax", sizes, axes=[1]), np.float32(1e-12))
        step, zero = (1 / 127, _ZERO) if signed else (1 / 255, np.uint8(0))
        shrunk = self.add("Mul", values, self.add("Reciprocal", largest))
        rounded = self.add("QuantizeLinear", shrunk, np.float32(step), zero)
        return self.add("Mul", self.linear([rounded], weights, step, zero), largest)

    def block(self, block: Block, values: str) -> str:
        own = self.rounded(self.normed(values))
        hidden = self.add(
            "Relu", self.linear([self.neighbour(own, each) for each in block.offsets], block.up)
        )
        squared = self.add("Mul", hidden, hidden)
        return self.add("Add", values, self.scaled_linear(squared, block.down, signed=False))

    def blocks(self, blocks: nn.Module, values: str) -> str:
        for block in blocks.children():
            assert isinstance(block, Block)
            values = self.block(block, values)
        return values


def _graph_of(body: Body) -> bytes:
    """`Body.forward`, with a row for each position in every input."""
    graph = _Graph(len(body.to_error))
    words = graph.normed(graph.add("Add", "embedded", graph.scaled_linear("vectors", body.from_vectors)))
    written = graph.linear([graph.rounded(words)], body.to_written)
    seen = [graph.rounded(graph.normed(graph.blocks(tower, words))) for tower in body.towers]
    sides = graph.linear([graph.neighbour(seen[0], -1), graph.neighbour(seen[1], 1)], body.sides)
    gap = graph.add("Add", sides, graph.scaled_linear("topics", body.from_topics))
    gap = graph.rounded(graph.normed(graph.block(body.gap, gap)))
    expected = graph.linear([gap], body.to_expected)
    agreement = graph.scaled_linear(graph.add("Mul", expected, written), body.from_agreement)
    state = graph.normed(
        graph.blocks(body.top, graph.add("Add", graph.linear([*seen, gap], body.views), agreement))
    )
    error = graph.add("ReduceSum", graph.add("Mul", state, _array(body.to_error)), np.array([1]), keepdims=0)
    error = graph.add("Add", error, _array(body.error_bias))
    results = {"expected": expected, "written": written, "state": state, "error": error}
    for name, values in results.items():
        graph.add("Identity", values, result=name)

    def floats(*names: str) -> list[Any]:
        return [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]

    inputs = floats("embedded", "vectors", "topics")
    inputs.append(helper.make_tensor_value_info("neighbours", TensorProto.INT64, None))
    whole = helper.make_graph(graph.nodes, "context", inputs, floats(*results), graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(whole, opset_imports=operators, ir_version=8).SerializeToString()
