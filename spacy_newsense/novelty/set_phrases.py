"""Names, compounds and idioms, in which a word looks odd without having a new sense."""

import numpy as np

from ..arrays import Floats, Ints, Keys, find, key_of, mix
from ..text.context import Contexts, Trait

_IN_NAME_OR_IDIOM = 0.4
_IN_COMPOUND = 0.7
_IDIOM_REACH = 3
_ADVERBIAL_NOUN = np.uint64(key_of("名詞-普通名詞-副詞可能"))
_SIDES = np.array([-1, 1])


def content_pairs(contexts: Contexts, positions: Ints) -> Keys:
    """Each word with the content word before it, and with the one after; 0 if far. Shape (n, 2)."""
    others = contexts.around(positions, contexts.has(Trait.CONTENT), 1)
    own = positions[:, None]
    pairs = mix(contexts.word[np.minimum(others, own)], contexts.word[np.maximum(others, own)])
    return pairs * ((others > 0) & (np.abs(others - own) <= _IDIOM_REACH))


def trust(contexts: Contexts, positions: Ints, idioms: Keys) -> Floats:
    """The share of its evidence for a new sense that each use keeps."""
    adjacent = contexts.beside(positions[:, None], _SIDES)
    own, others = contexts.traits[positions, None], contexts.traits[adjacent]
    nominal = (Trait.NOUN | Trait.AFFIX).value
    topical_verb = (Trait.VERB | Trait.TOPICAL).value
    joins = (others & nominal > 0) & (own & Trait.NOUN.value > 0)
    joins |= own & others & topical_verb == topical_verb
    # 昨日 in 昨日サーバーが落ちた is no part of the noun after it.
    joins[:, 0] &= contexts.tag[adjacent[:, 0]] != _ADVERBIAL_NOUN
    in_name = (joins & (others & Trait.NAME.value > 0)).any(axis=1)
    in_idiom = (find(idioms, content_pairs(contexts, positions)) >= 0).any(axis=1)
    return np.where(in_name | in_idiom, _IN_NAME_OR_IDIOM, np.where(joins.any(axis=1), _IN_COMPOUND, 1.0))
