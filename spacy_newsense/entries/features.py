"""What the two linear models know of a match. A feature is a combination of named facts, and is hashed."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Floats, Ints, key_of
from .matching import Matches, is_listed_so
from .morphemes import Morphemes, Role
from .table import EntryTable

WEIGHT_BITS = 21
WEIGHT_SCALE = 20  # Weights are stored as whole twentieths, so a sum is exact.
_SHIFT = np.array(64 - WEIGHT_BITS, dtype=np.uint64)
_LONGEST_COUNTED = 8


class Features:
    def __init__(self, *names: str) -> None:
        """Each name lists up to four facts, such as "entry tag"."""
        combinations = [["one", *name.split(), "one", "one", "one"][:5] for name in names]
        self._facts = sorted({fact for each in combinations for fact in each})
        self._columns = np.array([[self._facts.index(fact) for fact in each] for each in combinations])
        multipliers = [[key_of(f"{name} {place}") | 1 for place in range(5)] for name in names]
        self._multipliers = np.array(multipliers, dtype=np.uint64)[:, :, None]

    def places(self, facts: Mapping[str, Ints]) -> Ints:
        """Shape (features, matches): where each one's weight is. This is multiply-shift hashing."""
        values = np.array([facts[fact] for fact in self._facts], dtype=np.uint64)
        keys = np.zeros((len(self._columns), values.shape[1]), dtype=np.uint64)
        for place in range(self._columns.shape[1]):
            keys += values[self._columns[:, place]] * self._multipliers[:, place]
        return (keys >> _SHIFT).view(np.int64)

    def score(self, facts: Mapping[str, Ints], weights: Ints) -> Floats:
        return weights[self.places(facts)].sum(axis=0) / WEIGHT_SCALE


# Which of a span's entries is meant.
ENTRY_FEATURES = Features(
    "ways script usage is_single",
    "form written_as usage script",
    "oddness form script",
    "form_priority form script",
    "priority usage script",
    "rarity script",
    "size",
    "last_tag pos",
    "last_tag pos tag_before",
    "last_tag pos tag_after",
    "last_tag ways",
    "entry",
    "entry text script",
    "entry last_tag",
    "entry sound",
    "entry last_word",
    "entry word_before",
    "entry word_after",
    "entry tag_before",
    "entry tag_after",
)
# Whether several morphemes are one entry.
UNIT_FEATURES = Features(
    "kind is_one_token",
    "kind ways script usage",
    "kind departure",
    "kind modifier_before first_tag",
    "is_one_token ways oddness",
    "length script usage is_one_token",
    "form written_as script",
    "priority form_priority is_one_token",
    "rarity kind",
    "first_tag last_tag is_one_token",
    "first_tag last_tag is_listed_so",
    "first_tag second_tag pos",
    "last_tag is_inflected pos ways",
    "first_tag tag_before",
    "last_tag is_inflected tag_after",
    "pos tag_before",
    "pos is_inflected tag_after",
    "first_tag is_listed_so kind",
    "first_word is_listed_so",
    "last_word is_listed_so",
    "entry",
    "entry text departure",
    "entry first_tag last_tag",
    "entry first_word last_word",
    "entry word_before",
    "entry word_after",
    "entry tag_before",
    "entry tag_after",
    "entry word_before word_two_before",
    "entry word_after word_two_after",
    "entry last_surface",
)


def facts_of(matches: Matches, text: Morphemes, table: EntryTable) -> dict[str, Ints]:
    first, last = matches.first, matches.last
    listed = table.listed(matches.row)
    return {
        **listed,
        "written_as": listed["script"],
        "script": matches.script,
        "is_listed_so": is_listed_so(matches, listed).view(np.uint8),
        "one": np.ones_like(first),
        "entry": table.numbers[matches.entry],
        "text": matches.text,
        "ways": matches.ways,
        "departure": matches.departure,
        "is_single": (first == last).view(np.uint8),
        "length": np.minimum(text.end[last] - text.start[first], _LONGEST_COUNTED),
        "is_inflected": text.has(Role.INFLECTED)[last].view(np.uint8),
        "sound": text.sound[first],
        "first_word": text.word[first],
        "last_word": text.word[last],
        "last_surface": text.surface[last],
        "first_tag": text.tag[first],
        "second_tag": text.tag[first + 1],
        "last_tag": text.tag[last],
        "modifier_before": text.modifier[first - 1],
        "word_before": text.word[first - 1],
        "word_after": text.word[last + 1],
        "tag_before": text.tag[first - 1],
        "tag_after": text.tag[last + 1],
        # Past a boundary is another text.
        "word_two_before": text.word[first - 2] * (text.tag[first - 1] != 0),
        "word_two_after": text.word[last + 2] * (text.tag[last + 1] != 0),
    }
