"""Files each use under its word: a dictionary entry, or Sudachi's normalised form where there is none."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..annotations.reading import Reading
from ..arrays import Bools, Floats, Ints, Keys, expand_ranges, groups_of, mix
from ..dictionary.entries import Entry, fold
from ..entries.units import Kind, holding
from ..senses.inventory import Inventory
from ..senses.keys import MOST_SENSES, entry_of, number_of
from ..text.context import Contexts
from ..text.kana import to_hiragana
from ..text.tokens import Tokens

NO_UNIT = -1


class FiledUses(NamedTuple):
    """The uses of Japanese content words in some text, other than names. One row a use."""

    word: Keys  # The number of its entry, or else the key of its normalised form.
    entry: Ints  # Or 0.
    unit: Ints  # In the reading, or NO_UNIT for a word that the model knows nothing of.
    first: Ints  # Positions.
    last: Ints
    head: Ints
    senses: Floats  # (uses, MOST_SENSES) The chance of each sense of the entry, by its number.

    def of_units(self, values: Floats, missing: float = np.nan) -> Floats:
        """Each use's value, from one for each unit of the reading."""
        return np.append(values, [missing])[self.unit]


def filed_uses(contexts: Contexts, reading: Reading, inventory: Inventory, wanted: Bools) -> FiledUses:
    """A token of a grammar pattern is no use of a word, and nor is a piece of a longer word."""
    units, size, targets = reading.units, len(contexts.tokens), contexts.targets
    is_head, is_free = np.zeros(size, dtype=bool), np.ones(size, dtype=bool)
    is_head[units.head[(units.kind == Kind.WORD) & ~units.is_part]] = True
    is_free[expand_ranges(units.first[~units.is_part], units.last[~units.is_part] + 1)[1]] = False
    heads = targets[((is_head | is_free) & wanted)[targets]]
    own = holding(units, size)[heads]
    entries, senses = _entries(reading, inventory)
    entry = entries[own]
    first, last = (np.where(own == NO_UNIT, heads, np.append(each, [0])[own]) for each in units[:2])
    word = np.where(entry > 0, entry.astype(np.uint64), contexts.word[heads])
    return FiledUses(word, entry, own, first, last, heads, senses[own])


def _entries(reading: Reading, inventory: Inventory) -> tuple[Ints, Floats]:
    """The entry of each unit's likeliest sense, and the chances of its senses. A last row is for NO_UNIT."""
    options, chances, count = reading.choices.options, reading.choices.probabilities, len(reading.vectors) + 1
    keys, order = inventory.keys[options.sense], np.lexsort([-chances, options.use])
    likeliest = order[np.diff(options.use[order], prepend=-1) > 0]
    entries, senses = np.zeros(count, dtype=np.int64), np.zeros((count, MOST_SENSES), dtype=np.float32)
    entries[options.use[likeliest]] = entry_of(keys[likeliest])
    is_own = entry_of(keys) == entries[options.use]
    totals = reading.choices.chance(is_own)[options.use[is_own]]
    senses[options.use[is_own], number_of(keys[is_own])] = chances[is_own] / totals
    return entries, senses


def spellings_of(contexts: Contexts, uses: FiledUses) -> Iterator[tuple[int, str, int]]:
    """Each word with each of its dictionary forms, spelt as in the text, and how often it has that."""
    owners, leading = expand_ranges(uses.first, uses.last)
    keys = mix(uses.word, contexts.lemma[uses.last])
    np.add.at(keys, owners, mix(contexts.surface[leading], leading - uses.first[owners]))
    for alike in groups_of(keys):
        spelling = _dictionary_form(contexts.tokens, uses.first[alike[0]], uses.last[alike[0]])
        yield int(uses.word[alike[0]]), spelling, len(alike)


def _dictionary_form(tokens: Tokens, first: int, last: int) -> str:
    return fold("".join(tokens.form(each).surface for each in range(first, last)) + tokens.form(last).lemma)


def usual_spelling(spellings: Counter[str], entry: Entry | None) -> str:
    """The commonest, but a form of the entry comes before one that is derived from it (回す, not 回せる)."""
    listed = set(map(to_hiragana, entry.texts)) if entry else set()
    return min(spellings, key=lambda each: (to_hiragana(each) not in listed, -spellings[each], each))
