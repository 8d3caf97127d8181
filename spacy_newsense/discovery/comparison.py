"""Ranks words by how their contexts differ between two corpora, and finds the uses that differ."""

import numpy as np

from ..arrays import Floats, Ints
from ..model import Model
from ..text.lexicon import VECTOR_LENGTH
from ..text.neighbours import LEFT, PARTNER, RIGHT
from .grouping import group_uses
from .pool import Pool
from .survey import Survey
from .verdicts import Verdict

_NEAREST_WEIGHT = 0.1
_WORST_MISFIT = 4
_WIDEST_EMPHASIS = 2
_GROUPS_A_SIDE = 2
_LEANING_SHARE = 0.4  # Of the strongest leaning, from which a use helps to found a group.
_FEWEST_FOUNDERS = 3
_AKIN = 0.5  # Of the founders' resemblance to each other, from which a use joins them.
_LEAST_RATIO = 1.5  # Between a group's two shares.


def judge_by_comparison(
    words: list[str], survey: Survey, other: Survey, model: Model, min_uses: int
) -> dict[str, Verdict]:
    """A word that the other corpus has too seldom to be compared is new."""
    shared = [word for word in words if other.sample(word).uses >= min_uses]
    verdicts = {word: Verdict(_rise(word, survey, other), known=False) for word in set(words) - set(shared)}
    if shared:
        measured = np.array([_differences(Pool.of(word, [survey, other], model)) for word in shared])
        # Between two fields every word differs a little, and chance alone would rank the frequent first.
        usual = np.maximum(np.median(measured[:, :, 0], axis=0), 0)
        contexts, misfit = (measured[:, :, 0] / np.sqrt(measured[:, :, 1] + usual**2 + 1e-12)).T
        scores = (contexts + np.maximum(misfit, 0)).tolist()
        verdicts |= {word: Verdict(score, known=True) for word, score in zip(shared, scores, strict=True)}
    return verdicts


def _rise(word: str, survey: Survey, other: Survey) -> float:
    sample = survey.sample(word)
    weight = sample.weights(survey.documents.of(sample.rows)).sum()
    expected = (other.sample(word).uses + 0.5) * survey.total_uses / other.total_uses
    return float(np.log((weight + 1) / (expected + 1)))


def _differences(pool: Pool) -> list[tuple[float, float]]:
    """Two differences, each with the variance that it has if the documents are dealt to the sides at random.

    They are the squared maximum mean discrepancy of the contexts, and the difference of the mean misfits.
    """
    by_document = (np.unique(pool.documents)[:, None] == pool.documents) * _signed(pool)
    pairs = by_document @ _resemblances(pool) @ by_document.T
    misfits = by_document @ _misfits(pool)
    return [(pairs.sum(), 2 * np.square(pairs).sum()), (misfits.sum(), misfits @ misfits)]


def _signed(pool: Pool) -> Floats:
    return pool.shares * (1 - 2 * pool.sides)


def _misfits(pool: Pool) -> Floats:
    """How badly the word fits each context, in standard deviations of its uses in both corpora."""

    def standardised(values: Floats) -> Floats:
        values = values - pool.middle @ values
        return values / np.sqrt(pool.middle @ np.square(values) + 1e-6)

    by_both = standardised(np.nan_to_num(pool.rows["misfit"])) - standardised(pool.rows["fit"])
    return standardised(by_both).clip(-_WORST_MISFIT, _WORST_MISFIT)


def _resemblances(pool: Pool) -> Floats:
    """Of each pair of uses, beyond what each has with all. Within one document it says nothing, and is 0."""
    kernel = np.square(np.maximum(pool.vectors @ pool.vectors.T, 0))
    for nearest in pool.model.lexicon.vectors.matrix[pool.rows["context"].T[[LEFT, RIGHT, PARTNER]]]:
        cosines = np.maximum(nearest @ nearest.T, 0) / VECTOR_LENGTH**2
        kernel += _NEAREST_WEIGHT * cosines * cosines * cosines
    # Another topic changes the contexts too, but leaves the word fitting them. So misfits count for more.
    emphasis = np.exp(_misfits(pool).clip(-_WIDEST_EMPHASIS, _WIDEST_EMPHASIS))
    kernel *= np.outer(emphasis, emphasis)
    apart = pool.documents[:, None] != pool.documents
    means = (kernel * apart) @ pool.middle / np.maximum(apart @ pool.middle, 1e-9)
    return (kernel - means - means[:, None] + means @ pool.middle) * apart


def differing_groups(pool: Pool) -> tuple[list[Ints], Ints]:
    """The kinds of use that one corpus has more of, each with its members from both, and the other uses."""
    vectors, signed = pool.vectors, _signed(pool)
    leanings = _resemblances(pool) @ signed * np.sign(signed)
    founders = []
    for side in (0, 1):
        own = np.flatnonzero(pool.sides == side)
        strongest = np.sort(leanings[own])[-_FEWEST_FOUNDERS:].mean()
        chosen = own[leanings[own] > max(_LEANING_SHARE * strongest, 0)]
        founders += [chosen[each] for each in group_uses(vectors[chosen])[0][:_GROUPS_A_SIDE]]
    owners, best = np.full(len(vectors), -1), np.zeros(len(vectors))
    for number, members in enumerate(founders):
        is_founder = np.isin(np.arange(len(vectors)), members)
        closeness = (vectors @ vectors[members].sum(axis=0) - is_founder) / (len(members) - is_founder)
        joins = closeness >= np.maximum(_AKIN * closeness[members].mean(), best)
        owners[joins], best[joins] = number, closeness[joins]
    groups = [np.flatnonzero(owners == number) for number in range(len(founders))]
    groups = [members for members in groups if _differs(pool, members)]
    return groups, np.setdiff1d(np.arange(len(vectors)), np.concatenate([np.zeros(0, dtype=int), *groups]))


def _differs(pool: Pool, members: Ints) -> bool:
    shares = np.bincount(pool.sides[members], pool.occurrences[members], minlength=2) / pool.uses
    return len(members) >= _FEWEST_FOUNDERS and shares.max() >= _LEAST_RATIO * shares.min()
