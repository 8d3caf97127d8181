"""What an English translation says of a usage's sense: whether it holds one of the sense's glosses."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from gensim.parsing.porter import PorterStemmer

from spacy_newsense.arrays import Floats, Ints

from ...data.jmdict import Sense

_STRONGEST = 3.5  # As a logit. A translator often picks a word that glosses a neighbouring sense.
_PER_RARITY = 0.5
_ASIDE = re.compile(r"\([^)]*\)")
_WORD = re.compile("[a-z]+")
_EMPTY_WORDS = frozenset(
    "a an the to be of for with in on at as or and s one oneself someone something somebody etc".split()
)
_IRREGULAR = {
    form: verb
    for verb, *forms in map(
        str.split,
        "become became,begin began begun,break broke broken,bring brought,build built,buy bought,"
        "catch caught,choose chose chosen,come came,draw drew drawn,drink drank drunk,drive drove driven,"
        "eat ate eaten,fall fell fallen,feel felt,find found,fly flew flown,forget forgot forgotten,"
        "get got gotten,give gave given,go went gone,grow grew grown,have has had,hear heard,hold held,"
        "keep kept,know knew known,lay laid,lead led,leave left,lose lost,make made,mean meant,meet met,"
        "pay paid,ride rode ridden,rise rose risen,run ran,say said,see saw seen,sell sold,send sent,"
        "sing sang sung,sit sat,sleep slept,speak spoke spoken,spend spent,stand stood,steal stole stolen,"
        "take took taken,teach taught,tell told,think thought,throw threw thrown,understand understood,"
        "wake woke woken,wear wore worn,win won,write wrote written".split(","),
    )
    for form in forms
}
_stem = cache(PorterStemmer().stem)


def stems_of(text: str) -> frozenset[str]:
    words = _WORD.findall(_ASIDE.sub("", text).lower())
    return frozenset(_stem(_IRREGULAR.get(word, word)) for word in words if word not in _EMPTY_WORDS)


class Translations:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._stems = [stems_of(sentence) for sentence in sentences]
        counts = Counter(stem for stems in self._stems for stem in stems)
        self._rarity = {stem: math.log(len(sentences) / count) for stem, count in counts.items()}

    def hints(self, texts: Ints, senses: Sequence[Sense]) -> Floats:
        """Logits of shape (usages, senses). A rare gloss says more, since it is no coincidence."""
        glosses: dict[str, list[tuple[int, frozenset[str], float]]] = {}
        for column, sense in enumerate(senses):
            for stems in filter(None, map(stems_of, sense.glosses)):
                strength = min(
                    _PER_RARITY * sum(self._rarity.get(stem, 0) for stem in sorted(stems)), _STRONGEST
                )
                glosses.setdefault(min(stems), []).append((column, stems, strength))
        hints = np.zeros((len(texts), len(senses)))
        for row, text in enumerate(texts.tolist()):
            present = self._stems[text]
            for stem in present & glosses.keys():
                for column, stems, strength in glosses[stem]:
                    if stems <= present:
                        hints[row, column] = max(hints[row, column], strength)
        return hints
