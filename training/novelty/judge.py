"""Fits the judge to model-labelled uses, among many that are ordinary."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.novelty.clues import misfit_in
from spacy_newsense.novelty.judge import VECTOR_STEP, Judge, Verdicts, agreement, in_steps, standardised
from spacy_newsense.novelty.precedents import Precedents
from spacy_newsense.novelty.score import rank_of
from spacy_newsense.text.lexicon import VECTOR_LENGTH

from .examples import Examples, Origin, Verdict
from .precedents import with_precedents

_USES_AT_ONCE = 20_000
_UNJUDGED_DRAWN = 12_000
# The rest was chosen by cross-validation, over words and over documents.
_UNITS = 8
_STEPS = 120
# The weight of an example: one without a verdict, by its origin, and then those with one.
_PROSE_WEIGHT, _UNSEEN_WEIGHT = 0.3, 0.5
_WRITTEN_WEIGHT, _PAIRED_WEIGHT = 0.5, 2.0
_REAL_FLAG_WEIGHT = 0.15  # They are mostly one field's jargon, which would otherwise take all the flags.


def learn_judge(examples: Examples, seed: int) -> Judge:
    random, weights = np.random.default_rng(seed), _weights_of(examples)
    inputs = np.hstack([examples.clues.word, examples.clues.context])
    # A rare yes-or-no clue would otherwise be clipped.
    deviations = np.maximum(inputs.std(axis=0), 0.25 * np.ptp(inputs, axis=0) * _is_binary(inputs) + 1e-3)
    means, hardness = inputs.mean(axis=0, dtype=float), np.ones(len(weights))
    # Most ordinary uses are easy. A rough first fit tells which of them the second should look at.
    for steps in (_STEPS // 3, _STEPS):
        is_unjudged = (examples.verdicts == Verdict.NONE) & (weights > 0)
        chances = np.minimum(hardness * _UNJUDGED_DRAWN / hardness[is_unjudged].sum(), 1)
        chances[~is_unjudged] = 1
        drawn = (random.random(len(chances)) < chances) & (weights > 0)
        some, own_weights = examples.select(drawn), (weights / chances)[drawn]
        judge = _fit(some, own_weights, means, deviations.astype(float), steps, random)
        verdicts = verdicts_of(judge, examples)
        hardness = expit(sum(verdicts)) ** 0.6
    judge = replace(judge, agreement_slopes=_agreement_slopes(examples, verdicts, weights))
    return with_precedents(judge, examples, np.sum(verdicts, axis=0))


def verdicts_of(judge: Judge, examples: Examples) -> Verdicts:
    parts = np.array_split(np.arange(len(examples.words)), 1 + len(examples.words) // _USES_AT_ONCE)
    return Verdicts(*np.hstack([judge.weigh(examples.select(part).clues) for part in parts]))


def ranks_of(judge: Judge, examples: Examples) -> Floats:
    verdicts = verdicts_of(judge, examples)
    log_odds = judge.log_odds(verdicts, examples.words, examples.texts)
    return rank_of(log_odds, misfit_in(examples.clues), verdicts.setting)


def _loss(logits: Floats, is_new: Bools, weights: Floats) -> float:
    return float(weights @ np.logaddexp(0, np.where(is_new, -logits, logits)))


def _is_binary(inputs: Floats) -> Bools:
    return ((inputs == 0) | (inputs == 1)).all(axis=0)


def _weights_of(examples: Examples) -> Floats:
    origins, verdicts = examples.origins, examples.verdicts
    weights = np.where(origins == Origin.PROSE, _PROSE_WEIGHT, _UNSEEN_WEIGHT)
    # Where a word has had a new sense, its other uses in those sources are as likely as not to have it.
    is_unseen = origins == Origin.UNSEEN
    suspects = examples.words[is_unseen & np.isin(verdicts, [Verdict.NEW, Verdict.DOUBTFUL])]
    weights[is_unseen & np.isin(examples.words, suspects)] = 0
    weights[np.isin(verdicts, [Verdict.NEW, Verdict.ORDINARY])] = 1
    weights[verdicts == Verdict.NEW] = _REAL_FLAG_WEIGHT
    weights[origins == Origin.WRITTEN] = _WRITTEN_WEIGHT
    return weights


def _fit(
    examples: Examples,
    weights: Floats,
    means: Floats,
    deviations: Floats,
    steps: int,
    random: np.random.Generator,
) -> Judge:
    clues, is_new = examples.clues, examples.verdicts == Verdict.NEW
    inputs = standardised(np.hstack([clues.word, clues.context]), means, deviations).astype(np.float32)
    # Centred and shrunk so, every weight has about the same scale, and the search ends sooner.
    vectors = np.hstack([clues.word_vectors, clues.context_vectors]) / np.float32(VECTOR_LENGTH / 4)
    centre = vectors.mean(axis=0)
    linear = np.hstack([inputs, vectors - centre, 3 * clues.setting], dtype=np.float32)
    # The size of each block of weights, and its penalty in examples.
    blocks = {
        "slopes": (inputs.shape[1], 15.0),
        "word": (clues.word_vectors.shape[1], 64.0),
        "context": (clues.context_vectors.shape[1], 24.0),
        "setting": (clues.setting.shape[1], 2.7),
        "hidden": (inputs.shape[1] * _UNITS, 30.0),
        "biases": (_UNITS, 0.1),
        "outputs": (_UNITS, 30.0),
        "lift": (1, 0.0),
        "intercept": (1, 0.0),
    }
    sizes, strengths = zip(*blocks.values(), strict=True)
    names, penalties = np.repeat(list(blocks), sizes), np.repeat(strengths, sizes)
    where = {name: names == name for name in blocks}

    # Among running text, a written ordinary use is far too easy to teach anything. So the written uses are
    # also told from each other, at odds that are lifted to match.
    paired = _PAIRED_WEIGHT * (examples.origins == Origin.WRITTEN)

    def loss(values: Floats) -> tuple[float, Floats]:
        own = values.astype(np.float32)
        units = np.tanh(inputs @ own[where["hidden"]].reshape(-1, _UNITS) + own[where["biases"]])
        logits = linear @ own[: linear.shape[1]] + units @ own[where["outputs"]] + values[-1]
        lifted = logits + values[-2]
        paired_errors = paired * (expit(lifted) - is_new)
        errors = (weights * (expit(logits) - is_new) + paired_errors).astype(np.float32)
        inner = errors[:, None] * own[where["outputs"]] * (1 - units * units)
        gradients = [errors @ linear, (inputs.T @ inner).ravel(), inner.sum(axis=0), errors @ units]
        total = _loss(logits, is_new, weights) + _loss(lifted, is_new, paired) + penalties @ values**2 / 2
        gradient = np.concatenate([*gradients, [paired_errors.sum(), errors.sum()]])
        return float(total), gradient + penalties * values

    start = (
        random.normal(0, 0.1, len(names)) * (where["hidden"] | where["outputs"])
        + 5.0 * where["lift"]
        - 5.0 * where["intercept"]
    )
    bounds = [(None, 0 if name == "setting" else None) for name in names]
    values = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": steps}).x
    return Judge(
        means=means,
        deviations=deviations,
        slopes=in_steps(values[where["slopes"]]),
        hidden=in_steps(values[where["hidden"]]).reshape(-1, _UNITS),
        hidden_biases=in_steps(values[where["biases"]]),
        hidden_slopes=in_steps(values[where["outputs"]]),
        word_direction=in_steps(values[where["word"]] * 4 / VECTOR_LENGTH, VECTOR_STEP),
        context_direction=in_steps(values[where["context"]] * 4 / VECTOR_LENGTH, VECTOR_STEP),
        setting_slopes=in_steps(3 * values[where["setting"]]),
        intercept=float(values[-1] - centre @ values[where["word"] | where["context"]]),
        agreement_slopes=np.zeros(2),
        precedents=Precedents.none(),
        precedent_slopes=np.zeros(2),
    )


def _agreement_slopes(examples: Examples, verdicts: Verdicts, weights: Floats) -> Floats:
    """Only running text has other uses. They may speak for a use, or against it."""
    columns = agreement(verdicts.word + verdicts.context, examples.words, examples.texts)
    chosen = (examples.origins != Origin.WRITTEN) & (weights > 0)
    inputs = np.column_stack([columns, np.ones(len(columns))])[chosen]
    offsets, is_new, weights = (
        np.sum(verdicts, axis=0)[chosen],
        examples.verdicts[chosen] == Verdict.NEW,
        weights[chosen],
    )

    def loss(values: Floats) -> tuple[float, Floats]:
        logits = offsets + inputs @ values
        total = _loss(logits, is_new, weights) + values @ values
        return float(total), (weights * (expit(logits) - is_new)) @ inputs + 2 * values

    bounds = [(0, 1), (None, None), (None, None)]
    return minimize(loss, np.zeros(3), jac=True, method="L-BFGS-B", bounds=bounds).x[:2].round(4)
