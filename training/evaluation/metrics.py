"""Average precision, AUC and F of pooled usages, with bootstrap intervals over words."""

from dataclasses import dataclass

import numpy as np

from spacy_newsense.arrays import Bools, Floats, Ints, groups_of

RESAMPLES = 1000


@dataclass(frozen=True)
class Ranked:
    """One method's verdict on pooled usages."""

    words: Ints  # The number of each usage's word.
    new: Bools  # The truth.
    values: Floats  # Higher is more unusual.
    output: Bools


def word_weights(chosen: Bools, seed: int) -> Floats:
    """How often each word is drawn. Row 0 has each chosen word once, and the other rows are resamples."""
    count = int(chosen.sum())
    weights = np.zeros((1 + RESAMPLES, len(chosen)))
    weights[0, chosen] = 1
    if count:
        weights[1:, chosen] = np.random.default_rng(seed).multinomial(count, [1 / count] * count, RESAMPLES)
    return weights


def measures(ranked: Ranked, weights: Floats) -> dict[str, Floats]:
    """Each measure under each row of weights. AP and AUC are NaN where no new usage was drawn."""
    cuts = ranked.values[ranked.new]
    # For each word and each new usage, how many of the word's usages rank above it. Resamples only
    # reweigh these counts, so nothing is sorted twice.
    new_reaching, old_reaching, old_above = np.zeros((3, weights.shape[1], len(cuts)))
    for usages in groups_of(ranked.words):
        word, is_new = ranked.words[usages[0]], ranked.new[usages]
        new, old = np.sort(ranked.values[usages[is_new]]), np.sort(ranked.values[usages[~is_new]])
        new_reaching[word] = len(new) - new.searchsorted(cuts)
        old_reaching[word] = len(old) - old.searchsorted(cuts)
        old_above[word] = len(old) - old.searchsorted(cuts, side="right")

    def total(usages: Bools) -> Floats:
        return weights @ np.bincount(ranked.words[usages], minlength=weights.shape[1])

    drawn = weights[:, ranked.words[ranked.new]]
    positives, output, correct = total(ranked.new), total(ranked.output), total(ranked.output & ranked.new)
    precision = weights @ new_reaching / np.maximum(weights @ (new_reaching + old_reaching), 1)
    misordered = (drawn * (weights @ (old_reaching + old_above))).sum(axis=1) / 2
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "output": output,
            "correct": correct,
            "f": 2 * correct / (output + positives),
            "ap": (drawn * precision).sum(axis=1) / positives,
            "auc": 1 - misordered / (positives * total(~ranked.new)),
        }


def best_threshold(values: Floats, new: Bools) -> float:
    """The value from which on to output usages so that F is highest."""
    cuts = np.sort(values[new])
    correct = len(cuts) - cuts.searchsorted(cuts)
    output = len(values) - np.sort(values).searchsorted(cuts)
    return float(cuts[np.argmax(correct / (output + len(cuts)))]) if len(cuts) else np.inf


def estimate(resampled: Floats) -> dict[str, float] | None:
    """The value in row 0 and its 95% interval, or None if it is undefined."""
    if not np.isfinite(resampled[0]):
        return None
    low, high = np.percentile(resampled[np.isfinite(resampled)], [2.5, 97.5])
    return {"value": float(resampled[0]), "low": float(low), "high": float(high)}


def shown(estimated: dict[str, float] | None, style: str = ".3f") -> str:
    if estimated is None:
        return "none"
    return "{} ({} to {})".format(*(format(estimated[key], style) for key in ("value", "low", "high")))
