"""Ranks words by how their contexts differ between two corpora, and finds the uses that differ."""

import numpy as np

from ..arrays import Floats, Ints, logistic
from ..text.tokenizer import tokenize
from .grouping import group_uses
from .joint_sample import JointSample
from .sample import chances_of
from .survey import Survey
from .word_scores import WordScore
from .words import usual_spelling

# These were chosen on the tuning text. The difference in contexts has weight 1.
_ODDER_HERE = 3
_ODDER_THERE = 1.5
_NEW_SENSE_WEIGHT = 120
_BY_CHANCE = 1.5  # Standard errors.
_NEGLIGIBLE = (1e-9, 0.01)  # As a difference in contexts, and in oddness.
_PRIOR_DOCUMENTS = 24
# Adverbs, times, counters and light verbs (色々, 前, 行く) differ between any two styles.
_STYLISTIC_TAGS = ("副詞", "助数詞", "非自立")
_STYLISTIC_WEIGHT = 0.5

_SURPRISE_WEIGHT = 0.3
_HALF_ODD = 4  # Log-odds against the word, at which a use is half odd.
_STEEPNESS = 1.3

_GROUPS_A_SIDE = 2
_LEANING_SHARE = 0.4  # Of the strongest leaning, from which a use helps to found a group.
_FEWEST_FOUNDERS = 3
_AKIN = 0.5  # Of the founders' resemblance to each other, from which a use joins them.
_LEAST_RATIO = 1.5  # Between a group's two shares.


def score_by_comparison(
    words: list[int], survey: Survey, other: Survey, min_uses: int
) -> dict[int, WordScore]:
    """A word that the other corpus has too seldom to be compared is new."""
    shared = [word for word in words if other.sample(word).uses >= min_uses]
    scores = {word: WordScore(_rise(word, survey, other), known=False) for word in set(words) - set(shared)}
    if shared:
        values = _scores(shared, survey, other).tolist()
        scores |= {word: WordScore(value, known=True) for word, value in zip(shared, values, strict=True)}
    return scores


def _rise(word: int, survey: Survey, other: Survey) -> float:
    sample = survey.sample(word)
    weight = sample.weights(survey.documents.of(sample.rows)).sum()
    expected = (other.sample(word).uses + 0.5) * survey.total_uses / other.total_uses
    return float(np.log((weight + 1) / (expected + 1)))


def _scores(words: list[int], survey: Survey, other: Survey) -> Floats:
    measured = (_differences(JointSample.of(word, [survey, other])) for word in words)
    differences, variances, documents = map(np.array, zip(*measured, strict=True))
    # Between two fields every word differs a little, and chance alone would rank the frequent first.
    usual = np.maximum(np.abs(np.median(differences[:, :2], axis=0)), _NEGLIGIBLE)
    contexts, oddness = (differences[:, :2] / np.sqrt(variances[:, :2] + usual**2)).T
    deviation = np.maximum(contexts, 0) + np.maximum(_ODDER_HERE * oddness, -_ODDER_THERE * oddness)
    spellings = [usual_spelling(survey.sample(word).spellings, None) for word in words]
    deviation[_is_stylistic(spellings)] *= _STYLISTIC_WEIGHT
    if survey.unlisted:  # Listed senses in other proportions differ in these ways too.
        deviation[:] = 0
    new_senses = np.maximum(np.abs(differences[:, 2]) - _BY_CHANCE * np.sqrt(variances[:, 2]), 0)
    return (deviation + _NEW_SENSE_WEIGHT * new_senses) * documents / (documents + _PRIOR_DOCUMENTS)


def _is_stylistic(words: list[str]) -> list[bool]:
    tokens = tokenize(words)
    return [any(part in tokens.form(end - 1).tag for part in _STYLISTIC_TAGS) for end in tokens.text_ends]


def _differences(joint: JointSample) -> tuple[list[float], list[float], float]:
    """Three differences, their variances by chance, and the harmonic mean of the two sides' documents.

    They are the squared maximum mean discrepancy of the contexts, the difference of the mean oddness, and
    that of the mean chance of a new sense. By chance, whole documents would be dealt to the sides at random.
    """
    documents, firsts = np.unique(joint.documents, return_index=True)
    by_document = (documents[:, None] == joint.documents) * _signed(joint)
    pairs = by_document @ _resemblances(joint) @ by_document.T
    values = np.column_stack([_oddness(joint), chances_of(joint.rows)])
    means = by_document @ (values - joint.middle @ values)
    return (
        [pairs.sum(), *means.sum(axis=0)],
        [2 * np.square(pairs).sum(), *np.square(means).sum(axis=0)],
        2 / (1 / np.bincount(joint.sides[firsts])).sum(),
    )


def _signed(joint: JointSample) -> Floats:
    return joint.shares * (1 - 2 * joint.sides)


def _oddness(joint: JointSample) -> Floats:
    """From 0 to 1: how plainly each context asks for another word."""
    against = _SURPRISE_WEIGHT * np.nan_to_num(joint.rows["generative"]) - joint.rows["fit"].astype(
        np.float64
    )
    spread = np.sqrt(joint.middle @ np.square(against - joint.middle @ against) + 1)
    return logistic(_STEEPNESS * (against - _HALF_ODD) / spread)


def _resemblances(joint: JointSample) -> Floats:
    """Of each pair of uses, beyond what each has with all. Within one document it says nothing, and is 0."""
    # Another topic changes the contexts too, but leaves the word fitting them. So odd uses count for more.
    emphasis = np.sqrt(_oddness(joint))
    emphasis /= max(joint.middle @ emphasis, 1e-9)
    kernel = np.maximum(joint.departures @ joint.departures.T, 0) * np.outer(emphasis, emphasis)
    apart = joint.documents[:, None] != joint.documents
    means = (kernel * apart) @ joint.middle / np.maximum(apart @ joint.middle, 1e-9)
    return (kernel - means - means[:, None] + means @ joint.middle) * apart


def differing_groups(joint: JointSample) -> tuple[list[Ints], Ints]:
    """The kinds of use that one corpus has more of, each with its members from both, and the other uses."""
    vectors, signed = joint.departures, _signed(joint)
    leanings = _resemblances(joint) @ signed * np.sign(signed)
    founders = []
    for side in (0, 1):
        own = np.flatnonzero(joint.sides == side)
        strongest = np.sort(leanings[own])[-_FEWEST_FOUNDERS:].mean()
        chosen = own[leanings[own] > max(_LEANING_SHARE * strongest, 0)]
        founders += [chosen[each] for each in group_uses(vectors[chosen])[0][:_GROUPS_A_SIDE]]
    owners, best = np.full(len(vectors), -1), np.zeros(len(vectors))
    for number, members in enumerate(founders):
        is_founder = np.isin(np.arange(len(vectors)), members)
        closeness = (vectors @ vectors[members].sum(axis=0) - is_founder) / (len(members) - is_founder)
        joins = closeness >= np.maximum(_AKIN * closeness[members].mean(), best)
        owners[joins], best[joins] = number, closeness[joins]
    groups: list[Ints] = [np.flatnonzero(owners == number) for number in range(len(founders))]
    groups = [members for members in groups if _differs(joint, members)]
    return groups, np.setdiff1d(np.arange(len(vectors)), np.concatenate([np.zeros(0, dtype=int), *groups]))


def _differs(joint: JointSample, members: Ints) -> bool:
    shares = np.bincount(joint.sides[members], joint.occurrences[members], minlength=2) / joint.uses
    return len(members) >= _FEWEST_FOUNDERS and shares.max() >= _LEAST_RATIO * shares.min()
