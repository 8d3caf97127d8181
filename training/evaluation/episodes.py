"""The hidden-sense protocol: a sense that training never shows stands in for a new one."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from spacy_newsense.arrays import Bools, Ints, key_of

from .tagged import TaggedUsages

LEAST_HIDDEN_TAGS = 3
LEAST_OTHER_TAGS = 60
TRAINING_SIZE = 50
TEST_SIZE = 50
HIDDEN_SHARE = 0.0065  # As in the paper: one new usage in about a third of the test sets.


@dataclass(frozen=True)
class Episode:
    word: str
    training: Ints  # Indices into TaggedUsages.
    test: Ints  # Likewise.
    hidden: Bools  # Which of the test usages have the hidden sense.


def is_tuning_word(word: str) -> bool:
    """Splits words into the half on which the default scorer is tuned and the half that is reported."""
    return key_of(word) % 2 == 0


def episodes(tagged: TaggedUsages, repeats: int = 12, seed: int = 0) -> list[Episode]:
    """`repeats` episodes for each word that has a sense to hide. Each draws one such sense anew.

    No test usage is a near-duplicate of a training usage.
    """
    all_senses = np.array(tagged.senses)
    drawn = []
    for word, usages in tagged.by_word().items():
        senses = all_senses[usages]
        hideable = [
            sense
            for sense, count in sorted(Counter(senses).items())
            if count >= LEAST_HIDDEN_TAGS and len(usages) - count >= LEAST_OTHER_TAGS
        ]
        random = np.random.default_rng([seed, key_of(word)])
        for _ in range(repeats if hideable else 0):
            is_hidden = senses == random.choice(hideable)
            training = random.permutation(usages[~is_hidden])[:TRAINING_SIZE]
            unlike = ~np.isin(tagged.groups[usages], tagged.groups[training])
            ordinary = random.permutation(usages[unlike & ~is_hidden])[:TEST_SIZE]
            count = int(random.random() < HIDDEN_SHARE * len(ordinary))
            test = np.concatenate([ordinary, random.permutation(usages[unlike & is_hidden])[:count]])
            if len(test):
                drawn.append(Episode(word, training, test, np.arange(len(test)) >= len(ordinary)))
    return drawn
