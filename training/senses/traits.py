"""What JMdict notes of a sense's grammar and register."""

import re

from spacy_newsense.dictionary.entries import Sense
from spacy_newsense.senses.inventory import Mark

from .candidates import RARE, SLANG

_BY_PART_OF_SPEECH = [
    set(each.split())
    for each in (
        "n", "vs", "vt", "vi", "adj-na adj-t", "adj-no", "adj-f pref n-pref adj-pn", "adv", "adv-to",
        "n-adv n-t", "suf n-suf", "ctr", "num", "aux aux-v aux-adj", "int", "conj prt", "pn", "exp",
    )
]  # fmt: skip
_BY_NOTE = [re.compile(each) for each in ("neg", "-te |て form", "masu|ます", "after", "passive")]
_BY_GLOSS = [
    re.compile(each) for each in (r"to (be|become|get) ", r"to \w+ (some|\(some)", r"\S+ly\b", "counter")
]
TRAITS = len(_BY_PART_OF_SPEECH) + len(_BY_NOTE) + len(_BY_GLOSS)


def traits_of(sense: Sense) -> list[bool]:
    """Those that the grammar around a use can speak for."""
    return [
        *(not codes.isdisjoint(sense.pos) for codes in _BY_PART_OF_SPEECH),
        *(bool(pattern.search(sense.note)) for pattern in _BY_NOTE),
        *(bool(pattern.match(sense.glosses[0])) for pattern in _BY_GLOSS),
    ]


def marks_of(sense: Sense) -> int:
    return (
        Mark.SLANG.value * (not SLANG.isdisjoint(sense.misc))
        + Mark.FIELD.value * bool(sense.fields)
        + Mark.RARE.value * (not RARE.isdisjoint(sense.misc))
        + Mark.COLLOQUIAL.value * ("col" in sense.misc)
        + Mark.IDIOMATIC.value * ("id" in sense.misc)
    )
