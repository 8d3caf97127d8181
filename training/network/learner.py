"""One step of the network's training: its three losses, and its optimisers."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.network_inputs import VECTOR_SCALE, topics_of
from spacy_newsense.typos.operations import Operation

from .layers import Body, EditHead, Outputs, Shape
from .rounds import Round

BATCH = 2048  # Tokens. So many fit the processor's cache.
BATCHES_A_STEP = 2
_ERROR_WEIGHT = 8.0
_EDIT_WEIGHT = 4.0
# Keeps the softmax's sum near 1, so that a word's fit needs no sum over the vocabulary later.
_NORMALISER_WEIGHT = 0.05
_MATRIX_RATE, _OTHER_RATE, _EMBEDDING_RATE = 0.02, 0.006, 0.2
_DECAY = 0.03
_MOMENTUM = 0.92


class Learner(nn.Module):
    embedding: Tensor
    squares: Tensor

    def __init__(self, shape: Shape, rows: int, alphabet_size: int, vectors: WordVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.body, self.edits = Body(shape, vectors.table.shape[1]), EditHead(shape, alphabet_size)
        self.register_buffer("embedding", torch.randn(rows, shape.width) * 0.1)
        self.register_buffer("squares", torch.zeros(rows))
        self.embedding[0] = 0
        plain = [self.edits.characters, self.edits.operations, self.edits.alphabet]
        self._plain = [*plain, self.body.to_error, self.body.error_bias]
        self._matrices = [
            each for each in self.parameters() if all(each is not other for other in self._plain)
        ]
        self._momenta = nn.ParameterList(
            nn.Parameter(torch.zeros_like(each), False) for each in self._matrices
        )
        self.adam = torch.optim.Adam(self._plain, betas=(0.9, 0.99))
        # Without the processor's own instructions, bfloat16 is a hundred times slower.
        is_native = torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()
        self.precision = torch.bfloat16 if is_native else torch.float32

    def learn(self, text: Round, first_rate: float, last_rate: float) -> Tensor:
        """One pass over a round. Returns the mean of each loss."""
        totals = []
        starts = range(0, max(len(text.form_ids) - BATCH, 0) + 1, BATCH)
        for number, start in enumerate(starts):
            rate = first_rate + (last_rate - first_rate) * number / len(starts)
            totals.append(self._accumulate(text, slice(start, start + BATCH), rate))
            if (number + 1) % BATCHES_A_STEP == 0 or number + 1 == len(starts):
                self._step(rate)
        return torch.stack(totals).mean(0)

    def _tensor(self, array: np.ndarray) -> Tensor:
        tensor = torch.from_numpy(array).to(self.embedding.device)
        return tensor.to(self.precision) if tensor.is_floating_point() else tensor

    def _accumulate(self, text: Round, batch: slice, rate: float) -> Tensor:
        forms, form_ids, counts = np.unique(text.form_ids[batch], return_inverse=True, return_counts=True)
        # Few sizes of matrix, so that the kernels that were made for each are used again.
        padding = (0, -len(forms) % 128)
        forms, counts = np.pad(forms, padding), np.pad(counts, padding)
        rows, paragraphs = self._tensor(text.rows[forms]), self._tensor(text.paragraphs[batch])
        topical_rows = text.vector_rows[text.form_ids[batch]] * text.topical[batch]
        embedded = functional.embedding_bag(rows, self.embedding, mode="sum").requires_grad_()
        ids = self._tensor(form_ids)
        outputs = self.body(
            embedded.to(self.precision),
            self._tensor(self.vectors.matrix[text.vector_rows[forms]] * np.float32(VECTOR_SCALE)),
            ids,
            self._tensor(topics_of(self.vectors, topical_rows, text.paragraphs[batch])),
            paragraphs,
        )
        is_word = self._tensor(text.form_ids[batch] > 0)
        is_error, is_touched = self._tensor(text.is_error[batch]), self._tensor(text.is_touched[batch])
        shares = torch.from_numpy(counts * (forms > 0) / counts.sum() + 1e-12).to(ids.device).log().float()
        word_loss, normaliser = _word_loss(outputs, ids, shares, is_word & ~is_touched)
        surprises = functional.binary_cross_entropy_with_logits(
            outputs.error, is_error.float(), reduction="none"
        )
        error_loss = (surprises * is_word).mean()
        edit_loss = self._edit_loss(outputs, paragraphs, text, batch) / len(ids)
        weighted = _NORMALISER_WEIGHT * normaliser + _ERROR_WEIGHT * error_loss + _EDIT_WEIGHT * edit_loss
        (word_loss + weighted).backward()
        assert embedded.grad is not None
        self._adagrad(rows, embedded.grad, rate)
        return torch.stack([word_loss, error_loss, edit_loss]).detach()

    def _edit_loss(self, outputs: Outputs, paragraphs: Tensor, text: Round, batch: slice) -> Tensor:
        first, end = text.owners.searchsorted([batch.start, batch.stop])
        size = end - first
        if size == 0:
            return outputs.error.sum() * 0
        padded = np.minimum(np.arange(first, end + -size % 64), end - 1)
        owners = self._tensor(text.owners[padded] - batch.start)
        hidden = self.edits(outputs, paragraphs, owners, self._tensor(text.characters[padded]))[:size]
        operations, insertions = (
            self._tensor(each[first:end]) for each in (text.operations, text.insertions)
        )
        logits, edited = hidden @ self.edits.operations, operations >= 0
        # One softmax over all the edits at all the characters of a token.
        rivals = owners[:size][edited, None] == owners[:size]
        totals = logits.logsumexp(1).expand_as(rivals).masked_fill(~rivals, -torch.inf).logsumexp(1)
        loss = (totals - logits[edited, operations[edited]]).sum()
        for operation in (Operation.INSERT_AFTER, Operation.REPLACE):
            chosen = operations == operation
            letters = hidden[chosen] @ self.edits.writing[operation] @ self.edits.alphabet
            loss = loss + functional.cross_entropy(letters, insertions[chosen], reduction="sum")
        return loss

    @torch.no_grad()
    def _adagrad(self, rows: Tensor, slopes: Tensor, rate: float) -> None:
        """With one sum of squares a row, which fades so that frequent rows keep learning."""
        touched, which = rows.flatten().unique(return_inverse=True)
        summed = slopes.new_zeros(len(touched), slopes.shape[1])
        for column in which.view_as(rows).T:
            summed.index_add_(0, column, slopes)
        squares = self.squares[touched] * 0.999 + summed.square().mean(1)
        self.squares[touched] = squares
        steps = -_EMBEDDING_RATE * rate * (touched > 0) / (squares.sqrt() + 1e-4)
        self.embedding.index_add_(0, touched, summed * steps[:, None])

    @torch.no_grad()
    def _step(self, rate: float) -> None:
        """Muon, on each of the matrices that a weight stacks. PyTorch's own takes no stacks."""
        for weights, momentum in zip(self._matrices, self._momenta, strict=True):
            if weights.grad is not None:
                momentum.lerp_(weights.grad, 1 - _MOMENTUM)
                update = _orthogonal(weights.grad.lerp_(momentum, _MOMENTUM).to(self.precision))
                weights.mul_(1 - _DECAY * _MATRIX_RATE * rate).sub_(update, alpha=_MATRIX_RATE * rate)
        self.adam.param_groups[0]["lr"] = _OTHER_RATE * rate
        self.adam.step()
        self.zero_grad()


def _word_loss(outputs: Outputs, ids: Tensor, shares: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """A softmax over the batch's forms. Their shares are added, so the product is left with the fit alone."""
    logits = (outputs.expected @ outputs.written.T).float() + shares
    surprises = functional.cross_entropy(logits, ids, reduction="none")
    own = (outputs.expected.float() * functional.embedding(ids, outputs.written).float()).sum(1) + shares[ids]
    return (surprises * wanted).mean(), ((surprises + own).square() * wanted).mean()


def _orthogonal(matrices: Tensor) -> Tensor:
    """The nearest orthogonal matrices, roughly, by Newton-Schulz iteration."""
    if matrices.shape[-2] > matrices.shape[-1]:
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(-2, -1), keepdim=True) + 1e-9)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (-4.775 * gram + 2.0315 * gram @ gram) @ matrices
    return matrices
