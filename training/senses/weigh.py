"""Fits the weights of the sense features, on real uses that nothing else has learnt from."""

from dataclasses import replace

import numpy as np
import torch

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.senses.classifier import SenseFeatures, SenseModel

from .sample import Encoded

# Where each weight stays without labels, and how far labels may move it. The others start at 0.
_PRIORS = {
    "entry_prior": (1, 1),
    "entry_prior_beside_share": (0.5, 1),
    "entry_share": (0.7, 1),
    "share": (1, 1),
    "guessed_share": (0.6, 0.15),  # Few labels are of such words, and glosses alone often mislead.
    "likeness": (8, 8),
    "nearest": (3, 8),
    # Few labels have an offensive sense among their options, and a wrong one does the most harm.
    "is_offensive": (-2, 0.01),
}
START, _SPREADS = np.array([_PRIORS.get(name, (0, 1)) for name in SenseFeatures._fields], np.float64).T.copy()


def weighed(model: SenseModel, tuning: Encoded) -> SenseModel:
    options, comparison, *_ = tuning.choices(model)
    is_right = (model.inventory.keys[options.sense, None] == tuning.sample.labels[options.use]).any(axis=1)
    return replace(model, weights=fit_weights(model.features(options, comparison), options.use, is_right))


def fit_weights(features: SenseFeatures, uses: Ints, is_right: Bools) -> Floats:
    """A logistic regression over each use's options. Any of its right ones will do."""
    if not is_right.any():
        return START
    columns, owners = torch.tensor(np.column_stack(features), dtype=torch.float64), torch.from_numpy(uses)
    is_asked = torch.from_numpy(np.bincount(uses, is_right) > 0)
    change = torch.zeros(len(START), dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([change], max_iter=100, line_search_fn="strong_wolfe")

    def weights() -> torch.Tensor:
        return torch.from_numpy(START) + change * torch.from_numpy(_SPREADS)

    def loss() -> torch.Tensor:
        odds = (columns @ weights()).clamp(-200, 200).exp()
        totals, right = (
            odds.new_zeros(len(is_asked)).index_add(0, owners, each)[is_asked]
            for each in (odds, odds * torch.from_numpy(is_right))
        )
        total = (totals.log() - right.log()).sum() + change.square().sum() / 2
        optimiser.zero_grad()
        total.backward()
        return total

    optimiser.step(loss)
    return weights().detach().numpy()
