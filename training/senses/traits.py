"""What JMdict notes of a sense's grammar and register."""

import math
import re

from spacy_newsense.dictionary.entries import Entry, Sense

SLANG = frozenset({"sl", "net-sl", "m-sl"})
RARE = frozenset({"arch", "obs", "obsc", "rare", "hist", "dated", "poet"})
OFFENSIVE = frozenset({"vulg", "derog", "sens", "X"})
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


def traits_of(sense: Sense) -> list[bool]:
    """Those that the grammar around a use can speak for."""
    return [
        *(not codes.isdisjoint(sense.pos) for codes in _BY_PART_OF_SPEECH),
        *(bool(pattern.search(sense.note)) for pattern in _BY_NOTE),
        *(bool(pattern.match(sense.glosses[0])) for pattern in _BY_GLOSS),
    ]


def standing_of(entry: Entry, number: int) -> list[float]:
    """What speaks for a sense being its entry's usual one."""
    sense = entry.senses[number - 1]
    return [
        math.log(sense.order),
        sense.order == 1,
        not RARE.isdisjoint(sense.misc),
        not SLANG.isdisjoint(sense.misc),
        bool(sense.fields),
        "comp" in sense.fields,
        "abbr" in sense.misc,
        math.log(len(sense.glosses)),
        bool(sense.only_spellings or sense.only_readings),
    ]
