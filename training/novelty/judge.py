"""Fits the judge's two logistic models together, since their odds add up."""

import numpy as np
import torch
from torch.nn import functional

from spacy_newsense.arrays import Floats
from spacy_newsense.novelty.features import NAMES, Marked, Outlier, Word

from .examples import Examples

PENALTY = 1.0
HIDDEN_WEIGHT = 0.3  # Of a hidden sense's example, beside a verdict.
# The model of an unknown sense must rank sober words too, so it knows nothing of slang or of sorts of word.
_UNREAD_BY_UNKNOWN = {*Marked._fields, *Word._fields} - {"error_chance"}
_START = -6.0


def fit_judge(judged: Examples, hidden: Examples) -> tuple[Floats, Floats]:
    """The weights and the intercepts. The `hidden` senses teach only the model of an unknown sense."""
    means, spreads = judged.features.mean(axis=0), judged.features.std(axis=0).clip(0.3)
    is_read = torch.tensor([[True] * len(NAMES), [name not in _UNREAD_BY_UNKNOWN for name in NAMES]])
    distances = len(Outlier._fields)
    spreads[:distances] = judged.features[:, :distances].std(axis=0).clip(0.01)
    inputs, of_hidden = (
        torch.tensor((each.features - means) / spreads, dtype=torch.float32) for each in (judged, hidden)
    )
    weights = torch.zeros(2, len(NAMES), requires_grad=True)
    intercepts = torch.tensor([_START, _START, 0], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights, intercepts], max_iter=200, line_search_fn="strong_wolfe")

    def surprise(log_odds: torch.Tensor, examples: Examples) -> torch.Tensor:
        wanted, counts = (
            torch.tensor(each, dtype=torch.float32) for each in (examples.is_new, examples.weights)
        )
        return functional.binary_cross_entropy_with_logits(log_odds, wanted, counts, reduction="sum")

    def loss() -> torch.Tensor:
        total = surprise((inputs @ (weights * is_read).T + intercepts[:2]).logsumexp(1), judged)
        total += HIDDEN_WEIGHT * surprise(
            of_hidden[:, :distances] @ weights[1, :distances] + intercepts[2], hidden
        )
        total += PENALTY * (weights.square().sum() + (intercepts[:2] - _START).square().sum())
        optimiser.zero_grad()
        total.backward()
        return total

    optimiser.step(loss)
    slopes = (weights * is_read).detach().numpy().astype(np.float64) / spreads
    return slopes, intercepts[:2].detach().numpy() - slopes @ means
