"""How a text may depart from an expression's wording between a noun and its predicate."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Ints, Keys, keys_of
from .hashing import among, hashes_of
from .morphemes import Morphemes, Role, WordClass

LONGEST_GAP = 4  # Morphemes between a particle and its predicate.


class Change(IntEnum):
    NONE = 0
    FOCUS = 1  # 腹も立つ
    OTHER_CASE = 2  # 腹の立つ, 手が出せる
    NO_PARTICLE = 3  # 腹立つ


class Gap(IntEnum):
    NONE = 0
    ADVERB = 1  # 腹がひどく立つ
    PHRASE = 2  # 耳を彼の話に傾ける


class Joints(NamedTuple):
    """Each field has shape (joints,)."""

    noun: Ints  # Its index among the nouns that were asked about.
    particle: Keys  # The hash of the particle that the dictionary would have.
    gap_start: Ints  # The morpheme after the text's particles.
    predicate: Ints
    change: Ints
    gap: Ints


_PARTICLES = hashes_of("が を に で")
_GA, _WO, _NI, _DE = range(4)
_NO, _HE, _MO = hashes_of("の へ も")
_FOCUS = hashes_of(
    "は も さえ すら こそ だけ しか ばかり ばっかり まで なんて なんか など くらい ぐらい って"
)
_ENDS_PHRASE = hashes_of("に と で へ から")
_PASSIVE = keys_of(["れる", "られる", "たい"])
# What stands before these is their complement, and no mere adverb: 話を複雑にする is not 話をする.
_NEED_COMPLEMENT = keys_of(["為る", "成る", "遣る", "無い", "有る", "御座る"])
_SURU = _NEED_COMPLEMENT[0]
_STEPS = np.arange(LONGEST_GAP + 1)


def joints_after(text: Morphemes, nouns: Ints) -> Joints:
    """Every way to read what follows these nouns as a case particle and a predicate, but the exact one."""
    is_particle = text.has(Role.PARTICLE)
    count = is_particle[nouns + 1] * (1 + is_particle[nouns + 2])
    ahead = (nouns + 1 + count)[:, None] + _STEPS
    barriers = text.has(Role.BARRIER)[ahead]
    noun, distance = (text.has(Role.PREDICATE)[ahead] & (barriers.cumsum(axis=1) == barriers)).nonzero()
    gap_start, predicate = ahead[noun, 0], ahead[noun, distance]
    gap = np.where(distance > 0, _gaps(text, predicate, distance), Gap.NONE.value)
    changes = _changes(text, nouns[noun], count[noun], predicate)
    is_departure = np.where(gap[:, None] > 0, (changes >= 0) & (changes <= Change.FOCUS.value), changes > 0)
    is_departure[gap == Gap.PHRASE.value, _NI:] = False
    kept, particle = (is_departure & (gap >= 0)[:, None]).nonzero()
    return Joints(
        noun[kept], _PARTICLES[particle], gap_start[kept], predicate[kept], changes[kept, particle], gap[kept]
    )


def _changes(text: Morphemes, nouns: Ints, count: Ints, predicates: Ints) -> Ints:
    """Shape (n, particles): how the text's particles differ from each, or -1 if they cannot stand for it."""
    first, second = text.surface[nouns + 1], text.surface[nouns + 2]
    is_alone, has_focus = count == 1, (count == 2) & among(second, _FOCUS)
    is_same = first[:, None] == _PARTICLES
    is_demo = (count == 2) & is_same[:, _DE] & (second == _MO)
    is_turned = text.has(Role.POTENTIAL)[predicates] | among(text.word[predicates + 1], _PASSIVE)
    changes = np.full((len(nouns), len(_PARTICLES)), -1)
    changes[is_same & is_alone[:, None]] = Change.NONE
    changes[is_same & has_focus[:, None]] = Change.FOCUS
    changes[((is_alone | has_focus) & among(first, _FOCUS)) | is_demo, :_NI] = Change.FOCUS
    changes[(count == 0) & (text.word[predicates] != _SURU), :_NI] = Change.NO_PARTICLE  # 質問する is a verb.
    changes[is_alone & (first == _NO), _GA] = Change.OTHER_CASE
    changes[is_alone & (first == _HE), _NI] = Change.OTHER_CASE
    changes[is_alone & is_same[:, _GA] & is_turned, _WO] = Change.OTHER_CASE
    return changes


def _gaps(text: Morphemes, predicates: Ints, lengths: Ints) -> Ints:
    """What the words before each predicate are, or -1 if a particle cannot reach over them."""
    last, is_longer = predicates - 1, lengths > 1
    is_adverbial = text.has(Role.ADVERBIAL)
    is_free = ~among(text.word[predicates], _NEED_COMPLEMENT)
    is_adjective = (text.word_class[last] == WordClass.ADJECTIVE.value) & text.has(Role.INFLECTED)[last]
    is_phrase = is_free & is_longer & among(text.surface[last], _ENDS_PHRASE)
    is_adverb = (
        is_adverbial[last]
        | (is_longer & (text.surface[last] == _MO))
        | (is_free & is_adjective)
        | (is_phrase & text.has(Role.ADVERBIAL | Role.PREDICATE)[last - 1])
    )
    return np.where(is_adverb, Gap.ADVERB.value, np.where(is_phrase, Gap.PHRASE.value, -1))
