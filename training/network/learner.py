"""One step of the network's training: its three losses, and its optimisers."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.network_inputs import VECTOR_SCALE
from spacy_newsense.typos.operations import Operation

from .batches import Batch
from .layers import Layers, Outputs

_ERROR_WEIGHT = 8.0
_EDIT_WEIGHT = 4.0
# Keeps the softmax's sum near 1, so that a word's fit needs no sum over the vocabulary later.
_NORMALISER_WEIGHT = 0.05
_MATRIX_RATE, _OTHER_RATE, _EMBEDDING_RATE = 0.01, 0.003, 0.004
_DECAY = 0.03
_MOMENTUM = 0.92


class Learner:
    def __init__(self, layers: Layers, vectors: WordVectors) -> None:
        self.on_gpu = torch.cuda.is_available()
        self._device = "cuda" if self.on_gpu else "cpu"
        # In tokens. A processor wants a batch that fits its cache, and a GPU one that keeps it busy.
        self.batch_size, self.batches_a_step = (16_384, 1) if self.on_gpu else (2048, 8)
        is_native = self.on_gpu or torch.cpu._is_avx512_bf16_supported()
        self._precision = torch.bfloat16 if is_native else torch.float32
        self.layers = layers.to(self._device)
        self._vectors = torch.tensor(vectors.matrix * VECTOR_SCALE).to(self._device, self._precision)
        body, edits = layers.body, layers.edits
        plain = [
            edits.characters,
            edits.operations,
            edits.writing,
            edits.alphabet,
            body.to_error,
            body.error_bias,
        ]
        self.optimisers = [
            torch.optim.Muon([*body.matrices(), edits.first, edits.second], _MATRIX_RATE, _DECAY, _MOMENTUM),
            torch.optim.Adam(plain, _OTHER_RATE, (0.9, 0.99), fused=True),
            # Without momentum, only the rows that a step has read move.
            torch.optim.Adam([layers.embedding], _EMBEDDING_RATE, (0.0, 0.999), fused=True),
        ]
        # Each batch adds its few rows to this.
        layers.embedding.grad = torch.zeros_like(layers.embedding)

    def step(self, batches: Sequence[Batch], rate: float) -> Tensor:
        """`rate` is a share of the full learning rates. Returns the losses of words, errors and edits."""
        losses = torch.stack([self._accumulate(batch) for batch in batches]).mean(0)
        with _WithoutBfloat16() if self._precision == torch.float32 else nullcontext():
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate
                optimiser.step()
                optimiser.zero_grad(set_to_none=False)
        return losses

    def _accumulate(self, arrays: Batch) -> Tensor:
        batch: Any = Batch._make(torch.from_numpy(each).to(self._device) for each in arrays)
        embedded = functional.embedding(batch.rows, self.layers.embedding, 0, sparse=not self.on_gpu).sum(1)
        outputs = self.layers.body(
            embedded.to(self._precision),
            self._vectors[batch.vector_rows],
            batch.form_ids,
            batch.topics.to(self._precision),
            batch.paragraphs,
        )
        word_loss, normaliser = _word_loss(
            outputs, batch.form_ids, batch.shares, batch.is_word & ~batch.is_touched
        )
        error_loss = functional.binary_cross_entropy_with_logits(
            outputs.error, batch.is_error.float(), batch.is_word.float()
        )
        edit_loss = self._edit_loss(outputs, batch) / len(batch.form_ids)
        weighted = _NORMALISER_WEIGHT * normaliser + _ERROR_WEIGHT * error_loss + _EDIT_WEIGHT * edit_loss
        (word_loss + weighted).backward()
        return torch.stack([word_loss, error_loss, edit_loss]).detach()

    def _edit_loss(self, outputs: Outputs, batch: Any) -> Tensor:
        head, places, operations = self.layers.edits, batch.places, batch.operations
        hidden = head(outputs, batch.paragraphs, batch.owners, batch.characters)
        logits = hidden @ head.operations
        # One softmax over all the edits at all the characters of a token.
        rivals = batch.owners[places, None] == batch.owners
        totals = logits.logsumexp(1).expand_as(rivals).masked_fill(~rivals, -torch.inf).logsumexp(1)
        loss = (totals - logits[places, operations]).sum()
        for operation in (Operation.INSERT_AFTER, Operation.REPLACE):
            letters = hidden[places] @ head.writing[operation] @ head.alphabet
            surprises = functional.cross_entropy(letters, batch.insertions, reduction="none")
            loss = loss + (surprises * (operations == operation)).sum()
        return loss


def _word_loss(outputs: Outputs, ids: Tensor, shares: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """A softmax over the batch's forms. Their shares are added, so the product is left with the fit alone."""
    logits = (outputs.expected @ outputs.written.T).float() + shares
    surprises = functional.cross_entropy(logits, ids, reduction="none")
    own = (outputs.expected.float() * functional.embedding(ids, outputs.written).float()).sum(1) + shares[ids]
    return (surprises * wanted).mean(), ((surprises + own).square() * wanted).mean()


class _WithoutBfloat16(TorchFunctionMode):
    """Muon always turns to bfloat16, which is ten times slower on a processor with no instructions for it."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **(kwargs or {}))
