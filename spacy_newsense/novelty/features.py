"""What the judge of new senses knows of a use."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, highest, log_sums, logistic
from ..senses.classifier import Choices, SenseModel
from ..senses.inventory import Register
from ..senses.keys import is_listed
from ..text.context import Contexts, Trait
from .generative import surprise
from .lof import distances
from .setting import Setting
from .shapes import Shape

_LEAST_CHANCE, _LEAST_OTHER_CHANCE, _SUREST = 0.003, 0.1, 0.97
_MOST_DEVIATIONS = 8
_NO_ERROR = -30  # Log odds.


class Outlier(NamedTuple):
    """How far each use lies from the known uses: those of its word's ordinary senses."""

    lof: Floats
    neighbourhood: Floats
    generative: Floats
    likeness: Floats  # The cosine with the centre of the nearest known sense.
    # The paper standardises over a word's uses, since some words' contexts vary far more than others'.
    least_deviation: Floats  # From the known sense that it fits best,
    mean_deviation: Floats  # and from them all, by their shares.
    support: Floats  # The log of one more than the number of the known uses.


class Marked(NamedTuple):
    """Of the word's slang and jargon senses. A chance is the sense model's, for this use."""

    may_be_marked: Bools  # Any of the chances below is worth weighing.
    marked_chance: Floats  # That it takes a marked sense, of a word that has ordinary ones too,
    marked_odds: Floats  # and the same as log odds, from 0 up.
    marked_lead: Floats  # By how much it is nearer to their uses than to the known ones.
    usual_chance: Floats  # That it takes one which is among the word's usual senses, and so hardly new.
    familiar_chance: Floats  # That it takes one which a reader would hardly notice.
    unlisted_chance: Floats  # That it takes one which JMdict lacks.
    slang_chance: Floats  # That it takes a sense which JMdict calls slang or colloquial,
    marked_slang_chance: Floats  # one that is marked as well,
    field_chance: Floats  # or one of a field, in a word that has no written sentences.
    slang_word_chance: Floats  # That it is a word with no ordinary sense at all,
    slang_phrase_chance: Floats  # or stands in a compound or an expression that is used as slang.


class Word(NamedTuple):
    """Concrete verbs and loanwords gain senses more readily than others."""

    is_verb: Bools
    is_adjective: Bools
    is_loanword: Bools
    is_respelt: Bools
    is_in_hiragana: Bools
    is_one_kanji: Bools
    is_two_kanji: Bools
    is_adverbial: Bools
    is_light: Bools
    frequency: Floats  # The network's band of the spelling, in tens.
    fit: Floats  # How much likelier the network finds the word here than anywhere.
    error_chance: Floats  # That there is a typo at or beside it, by the network.


class NoveltyFeatures(NamedTuple):
    outlier: Outlier
    marked: Marked
    word: Word
    setting: Setting

    def matrix(self) -> Floats:
        return np.column_stack([column for group in self for column in group]).astype(np.float64)


NAMES = (*Outlier._fields, *Marked._fields, *Word._fields, *Setting._fields)


def marked_options(senses: SenseModel, choices: Choices) -> Bools:
    """A word that is slang in all its senses has no other to depart from."""
    is_marked = senses.inventory.are(Register.MARKED, choices.options.sense)
    return is_marked & (np.bincount(choices.options.use, ~is_marked)[choices.options.use] > 0)


def known_options(senses: SenseModel, choices: Choices) -> Bools:
    return ~marked_options(senses, choices) & (senses.inventory.described[choices.options.sense] > 0)


def outlier_of(choices: Choices, is_known: Bools, k: int) -> Outlier:
    """`is_known` tells which options are known senses. A use without any gets NaN."""
    options, comparison, count = choices.options, choices.comparison, len(choices.totals)
    uses, is_pair = options.use[is_known], is_known[comparison.options]
    likeness = highest(comparison.likeness[is_known], uses, count)
    likeness[np.isinf(likeness)] = np.nan
    log_shares, deviations = (options.entry_prior + options.share)[is_known], comparison.deviation[is_known]
    shares = np.exp(log_shares - log_sums(log_shares, uses, count)[uses])
    with np.errstate(invalid="ignore"):
        generative = surprise(comparison.ratios[is_known], log_shares, uses, count)
    return Outlier(
        *distances(comparison.cosines[is_pair], options.use[comparison.options[is_pair]], likeness, k),
        generative=generative,
        likeness=likeness,
        least_deviation=-highest(-deviations, uses, count, -_MOST_DEVIATIONS),
        mean_deviation=np.bincount(uses, shares * deviations, count).clip(max=_MOST_DEVIATIONS),
        support=np.log1p(np.bincount(uses, np.expm1(comparison.support[is_known]), count)),
    )


def marked_of(senses: SenseModel, choices: Choices, phrases: Ints) -> Marked:
    """`phrases` has the use of the compound or expression that each use is part of, or -1."""
    is_marked = marked_options(senses, choices)
    inventory, options, count = senses.inventory, choices.options, len(choices.totals)
    has_marked, chance = np.bincount(options.use, is_marked, count) > 0, choices.chance(is_marked)
    closeness = choices.comparison.likeness + choices.comparison.nearest
    marked, ordinary = (
        highest(closeness[each], options.use[each], count, 0) for each in (is_marked, ~is_marked)
    )
    is_unwritten = ~inventory.are(Register.WRITTEN, options.sense)

    any_marked = choices.chance(inventory.are(Register.MARKED, options.sense))

    def beside_others(register: Register) -> Bools:
        is_tagged = inventory.are(register, options.sense)
        return is_tagged & (np.bincount(options.use, ~is_tagged)[options.use] > 0)

    is_slang = beside_others(Register.SLANG)
    other_chances = {
        "slang_chance": choices.chance(is_slang),
        "field_chance": choices.chance(beside_others(Register.FIELD) & is_unwritten),
        "slang_word_chance": any_marked * ~has_marked,
        "slang_phrase_chance": any_marked[phrases] * (phrases >= 0),
    }
    shares = np.exp(options.share + options.entry_share)
    return Marked(
        may_be_marked=(chance > _LEAST_CHANCE) | (sum(other_chances.values()) > _LEAST_OTHER_CHANCE),
        marked_chance=chance,
        marked_odds=np.log((chance / _LEAST_CHANCE + 1) / (1 - chance * _SUREST)),
        marked_lead=(marked - ordinary) * has_marked,
        usual_chance=choices.chance(is_marked * np.sqrt(shares)),
        familiar_chance=choices.chance(inventory.are(Register.FAMILIAR, options.sense)),
        unlisted_chance=choices.chance(~is_listed(inventory.keys[options.sense])),
        marked_slang_chance=choices.chance(is_slang & is_marked),
        **other_chances,
    )


def word_of(contexts: Contexts, shapes: Ints, positions: Ints) -> Word:
    read, near = contexts.expectations, contexts.beside(positions[:, None], np.array([-1, 0, 1]))

    def has(shape: Shape) -> Bools:
        return shapes[positions] & shape.value > 0

    return Word(
        is_verb=contexts.has(Trait.VERB)[positions],
        is_adjective=contexts.has(Trait.ADJECTIVE)[positions],
        is_loanword=has(Shape.LOANWORD),
        is_respelt=has(Shape.RESPELT),
        is_in_hiragana=contexts.has(Trait.HIRAGANA)[positions],
        is_one_kanji=has(Shape.ONE_KANJI),
        is_two_kanji=has(Shape.TWO_KANJI),
        is_adverbial=has(Shape.ADVERBIAL),
        is_light=~contexts.has(Trait.TOPICAL)[positions],
        frequency=read.band[positions] / 10,
        fit=read.fit[positions] / 5,
        error_chance=logistic(np.where(near > 0, read.error[near], _NO_ERROR).max(axis=1).astype(float)),
    )
