"""How likely a use is to fit none of the dictionary's senses, not even a slang or field sense."""

import numpy as np

from ..arrays import Floats
from ..senses.classifier import Choices, SenseModel
from ..senses.keys import is_listed
from .features import Marked, NoveltyFeatures, marked_options, outlier_of
from .judge import NoveltyModel

_LEAST_CHANCE = 1e-12


def unlisted_log_odds(
    novelty: NoveltyModel, senses: SenseModel, choices: Choices, features: NoveltyFeatures, new: Floats
) -> Floats:
    """`new` has the log odds of a new sense, which these never pass. NaN where a use has no score.

    Either the use lies far from every listed sense, or its new sense is slang that JMdict lacks.
    """
    options, inventory = choices.options.sense, senses.inventory
    in_dictionary = is_listed(inventory.keys[options])
    as_if_all_known = features._replace(
        outlier=outlier_of(choices, in_dictionary & (inventory.described[options] > 0), novelty.k),
        marked=Marked._make(np.zeros_like(each) for each in features.marked),
    )
    far = novelty.log_odds(as_if_all_known.matrix())
    # A little of a sure listed slang sense's chance always goes to the unlisted one, and that is no evidence.
    beyond_listed = choices.chance(~in_dictionary) - choices.chance(
        in_dictionary & marked_options(senses, choices)
    )
    as_slang = new + np.log(np.maximum(beyond_listed, _LEAST_CHANCE))
    with np.errstate(invalid="ignore"):
        either = np.logaddexp(far, as_slang)
    # It is NaN for a word that only a user's corpus has, any new use of which is unlisted.
    return np.where(either < new, either, new)
