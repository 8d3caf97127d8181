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
_LETTERS_TRIED = 4
_REACH = int(WINDOW[-1])
_NEAR = np.array([0, -1, 1])


class Guess(NamedTuple):
    offset: int  # In the token.
    operation: Operation
    letter: str
    log_chance: float


@dataclass(frozen=True)
class EditHead:
    alphabet: list[str]
    characters: Floats
    first: Floats
    second: Floats
    operations: Floats
    writing: Floats
    letters: Floats

    def guess(self, contexts: Contexts, positions: Ints, least: float) -> list[list[Guess]]:
        """For each token, the edits with at least some log chance, likeliest first."""
        hidden, sizes = self._hidden(contexts, positions)
        _, _, operations, writing, letters = self._wide
        logits = hidden @ operations
        guesses = []
        for end, size in zip(sizes.cumsum().tolist(), sizes.tolist(), strict=True):
            chances = _log_softmax(logits[end - size : end])
            own = []
            for offset, number in np.argwhere(chances >= least).tolist():
                operation, chance = Operation(number), chances[offset, number]
                options = [("", chance)]
                if operation in _WRITING:
                    logs = chance + _log_softmax(hidden[end - size + offset] @ writing[number] @ letters)
                    best = np.argpartition(logs, -_LETTERS_TRIED)[-_LETTERS_TRIED:].tolist()
                    options = [(self.alphabet[each], logs[each]) for each in best if each]
                own += [Guess(offset, operation, text, round(float(log), 4)) for text, log in options]
            guesses.append(sorted((each for each in own if each.log_chance >= least), key=_likeliest))
        return guesses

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
    """Over all the values. Importing SciPy's would double the time in which `check` starts."""
    shifted = logits - logits.max()
    return shifted - np.log(np.exp(shifted).sum())


def _likeliest(guess: Guess) -> tuple[float, Guess]:
    return -guess.log_chance, guess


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
