"""Weighs a user's labels against the listed senses. A label is a new sense, or a name for a listed one."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, find, log_sums, logistic, ranks_in
from .classifier import Choices, SenseModel
from .inventory import Options
from .labelled import Comparison, LabelledUses

# Chosen on real uses of minor senses, with and without that sense in the model. All of them act on the
# model's own shares and odds, which are calibrated, so they hold when it is trained again.
_SHARE = 0.5  # Of a taught word's uses that a label is expected to have, beside 1 for all its listed senses.
_CAUTION = 0.7  # On a label's odds, since to change a right answer is worse than to leave one.
_OWN_PART = 1 / 3  # Of the score of a label that names a listed sense. The rest is that sense's.
_LEAST_OWN = 0.3  # Of its own odds, so that it also gets the examples that the named sense misses.
# The log odds that a label names a listed sense. They fall as its examples disagree on the sense, and as the
# sense has more of the word's uses, since the examples of a new sense fall back on the commonest.
_NAMING, _AGREEMENT, _MINORITY = 7.3, 7.0, 5.0
_MOST_MARGIN = 10.0

_FOLDS = 5
_MOST_JUDGED = 50  # Of a label's examples. Each is compared with the others, so the time goes as the square.


@dataclass(frozen=True)
class UserLabels:
    """Labels are numbered from 0."""

    senses: SenseModel
    labelled: LabelledUses
    pairs: Ints  # Sorted. Each label with each listed sense that its examples can have, as one number,
    naming: Floats  # and the chance that it is a name for that sense. A last 0 is for other pairs.

    @classmethod
    def learn(
        cls, senses: SenseModel, labels: Ints, vectors: Floats, features: Ints, listed: Choices
    ) -> "UserLabels":
        """From encoded examples, each with its label and its listed choices."""
        uses, counts = listed.options.use, np.bincount(labels)
        pairs, firsts, places = np.unique(
            _pairs(senses, labels[uses], listed.options.sense), return_index=True, return_inverse=True
        )
        owners = labels[uses[firsts]]
        # As if one more example had disagreed, since a few may agree by chance.
        agreement = np.bincount(places, listed.probabilities) / (counts[owners] + 1)
        share = np.bincount(places, _shares(listed)) / np.bincount(places)
        log_odds = _NAMING + _AGREEMENT * np.log(agreement + 1e-9) + _MINORITY * np.log(1.01 - share)
        log_odds += _margins(senses, labels, vectors, features, listed)[owners]
        labelled = _learnt(labels, len(counts), vectors, features)
        return cls(senses, labelled, pairs, np.append(logistic(log_odds), 0))

    def probabilities(
        self, groups: Ints, uses: Ints, labels: Ints, vectors: Floats, features: Ints, listed: Choices
    ) -> Floats:
        """The first three have a row for each label that a use can have. The labels of one group compete."""
        senses, options = self.senses, listed.options
        comparison = self.labelled.compare(vectors[uses], features[uses], labels, senses.rates)
        is_listed = np.isfinite(listed.totals[uses])
        # Where nothing is listed, the rival is a use that is as like the examples as they are to each other.
        usual = self.labelled.usual[0, labels] / 100
        rival = comparison._replace(
            likeness=usual, nearest=usual, deviation=0 * usual, ratios=0 * comparison.ratios
        )
        rivals = np.where(is_listed, listed.totals[uses], _scores(senses, rival, uses, listed))
        own = np.exp(_scores(senses, comparison, uses, listed) - rivals)

        rows, chosen = expand_ranges(options.use.searchsorted(uses), options.use.searchsorted(uses, "right"))
        naming = self.naming[find(self.pairs, _pairs(senses, labels[rows], options.sense[chosen]))]
        chances, not_naming = listed.probabilities[chosen], np.log(np.maximum(1 - naming, 1e-9))
        as_name = np.bincount(rows, naming * chances ** (1 - _OWN_PART), len(uses)) * own**_OWN_PART
        as_new = own * np.exp(np.bincount(rows, not_naming, len(uses)))
        odds = _CAUTION * np.maximum(as_name + as_new, own * _LEAST_OWN)

        # A listed sense stays a rival only as far as no label of the group names it.
        _, firsts, places = np.unique(
            groups[rows] * len(options.use) + chosen, return_index=True, return_inverse=True
        )
        unnamed = chances[firsts] * np.exp(np.bincount(places, not_naming))
        rest = np.bincount(groups[rows[firsts]], unnamed, groups.max(initial=0) + 1)[groups] + ~is_listed
        return odds / (rest + np.bincount(groups, odds)[groups])


def _pairs(senses: SenseModel, labels: Ints, listed: Ints) -> Ints:
    return labels * len(senses.inventory.keys) + listed


def _learnt(labels: Ints, count: int, vectors: Floats, features: Ints) -> LabelledUses:
    return LabelledUses.learn(labels, vectors, features, glosses=np.zeros((count, vectors.shape[1])))


def _shares(listed: Choices) -> Floats:
    """The chance of each option before the context is read."""
    options = listed.options
    logs = options.entry_prior + options.share
    return np.exp(logs - log_sums(logs, options.use, len(listed.totals))[options.use])


def _scores(senses: SenseModel, comparison: Comparison, uses: Ints, listed: Choices) -> Floats:
    """A label is given the support that its listed rivals have, or its few examples would always lose."""
    support = np.bincount(listed.options.use, _shares(listed) * listed.comparison.support, len(listed.totals))
    zeros = np.zeros(len(uses))
    options = Options(uses, np.full(len(uses), -1), zeros, zeros, zeros + np.log(_SHARE))
    return senses.weigh(senses.features(options, comparison._replace(support=support[uses] + zeros)))


def _margins(senses: SenseModel, labels: Ints, vectors: Floats, features: Ints, listed: Choices) -> Floats:
    """For each label, the log odds by which the listed senses explain an example better than its fellows do.

    Those of a new sense are more like each other than like anything listed, so its margin is below 0.
    """
    ranks, counts = ranks_in(labels), np.bincount(labels)
    folds = labels * _FOLDS + ranks % _FOLDS
    examples, others = (ranks[:, None] % _FOLDS != np.arange(_FOLDS)).nonzero()
    fellows = _learnt(
        labels[examples] * _FOLDS + others, len(counts) * _FOLDS, vectors[examples], features[examples]
    )
    judged = ((ranks < _MOST_JUDGED) & (counts[labels] > 1) & np.isfinite(listed.totals)).nonzero()[0]
    comparison = fellows.compare(vectors[judged], features[judged], folds[judged], senses.rates)
    margins = listed.totals[judged] - _scores(senses, comparison, judged, listed)
    sums = np.bincount(labels[judged], margins.clip(-_MOST_MARGIN, _MOST_MARGIN), len(counts))
    return sums / np.maximum(np.bincount(labels[judged], minlength=len(counts)), 1)
