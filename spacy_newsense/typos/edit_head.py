"""The part of the context network that says how to mend a token."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..text.context import Contexts
from ..text.tokens import BOUNDARY_ID, Tokens
from .operations import WINDOW, Operation, character_inputs

_WRITING = (Operation.INSERT_AFTER, Operation.REPLACE)
_REACH = int(WINDOW[-1])
_NEAR = np.array([0, -1, 1])


class Guess(NamedTuple):
    offset: int  # In the token.
    operation: Operation
    letter: str
    strength: float  # From the network, its log chance.


@dataclass(frozen=True)
class EditHead:
    alphabet: list[str]
    characters: Floats
    first: Floats
    second: Floats
    operations: Floats
    writing: Floats
    letters: Floats

    def guess(self, contexts: Contexts, positions: Ints, least: Floats) -> list[list[Guess]]:
        """For each token, the edits with at least its `least` log chance, likeliest first."""
        hidden, sizes = self._hidden(contexts, positions)
        _, _, operations, writing, letters = self._wide
        owners, starts = np.arange(len(sizes)).repeat(sizes), sizes.cumsum() - sizes
        chances = hidden @ operations
        chances -= np.logaddexp.reduceat(np.logaddexp.reduce(chances, axis=1), starts)[owners, None]
        guesses: list[list[Guess]] = [[] for _ in sizes]
        for operation in Operation:
            rows = np.flatnonzero(chances[:, operation] >= least[owners])
            logs, alphabet = chances[rows, operation, None], [""]
            if operation in _WRITING:
                logs, alphabet = (
                    logs + _log_softmax(hidden[rows] @ writing[operation] @ letters),
                    self.alphabet,
                )
            for which, letter in np.argwhere(logs >= least[owners[rows], None]).tolist():
                row, log = rows[which], round(float(logs[which, letter]), 4)
                # The first of the alphabet stands for all the letters that it lacks.
                if letter or operation not in _WRITING:
                    offset = int(row - starts[owners[row]])
                    guesses[owners[row]].append(Guess(offset, operation, alphabet[letter], log))
        return [sorted(own, key=_likeliest) for own in guesses]

    def _hidden(self, contexts: Contexts, positions: Ints) -> tuple[Floats, Ints]:
        """A row for each character of each token, and the number of characters in each token."""
        tokens, seen = contexts.tokens, contexts.expectations
        sizes = np.array([len(tokens.form(position).surface) for position in positions.tolist()])
        text = "".join(_with_margins(tokens, position) for position in positions.tolist())
        numbers = np.array([self._numbers.get(each, 0) for each in text])
        owners = np.arange(len(sizes)).repeat(sizes)
        offsets = np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]
        places = np.arange(len(owners)) + _REACH * (2 * owners + 1)
        rows = character_inputs(numbers, len(self.alphabet), places, offsets, sizes[owners])
        around = seen.state[positions[:, None] + _NEAR].reshape(len(positions), -1)
        of_tokens = np.hstack([around, seen.expected[positions]])
        first, second, *_ = self._wide
        hidden = (of_tokens @ first[: of_tokens.shape[1]])[owners]
        hidden += self.characters[rows].reshape(len(rows), -1) @ first[of_tokens.shape[1] :]
        return np.maximum(np.maximum(hidden, 0) @ second, 0), sizes

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.alphabet)}

    @cached_property
    def _wide(self) -> list[Floats]:
        # In float64, the way in which BLAS splits a batch is far below what we round results to.
        weights = (self.first, self.second, self.operations, self.writing, self.letters)
        return [each.astype(np.float64) for each in weights]


def _log_softmax(logits: Floats) -> Floats:
    """Of each row. Importing SciPy's would double the time in which `check` starts."""
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def _likeliest(guess: Guess) -> tuple[float, Guess]:
    return -guess.strength, guess


def _with_margins(tokens: Tokens, position: int) -> str:
    """The token between the nearest characters of its paragraph."""
    before = after = ""
    for step in range(1, _REACH + 1):
        if tokens.form_ids[position - step] == BOUNDARY_ID:
            break
        before = tokens.form(position - step).surface + before
    for step in range(1, _REACH + 1):
        if tokens.form_ids[position + step] == BOUNDARY_ID:
            break
        after += tokens.form(position + step).surface
    return before[-_REACH:].rjust(_REACH) + tokens.form(position).surface + after[:_REACH].ljust(_REACH)
