"""Compiles the dictionary into the table that the finder searches."""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from spacy_newsense.arrays import Ints
from spacy_newsense.dictionary.entries import Entry, Sense, Spelling, fold
from spacy_newsense.entries.hashing import LONGEST_TEXT, hash_of, letter_bits, plain
from spacy_newsense.entries.morphemes import WordClass, script_of
from spacy_newsense.entries.table import (
    FIRST_READING,
    PREFIX_BITS,
    EntryTable,
    Listing,
    Usage,
    prefix_places,
    row_keys,
)
from spacy_newsense.text.tokens import Form

from .kinds import kind_of

_MOST_SENSES = 64
_VERBS = ("v1", "v2", "v4", "v5", "vs-", "vk", "vz", "vr", "vn", "aux-v")
_ADJECTIVES = ("adj-i", "adj-ku", "adj-shiku", "aux-adj")
_FUNCTIONS = ("prt", "conj", "aux", "cop", "exp", "suf")
_ARCHAIC = frozenset({"arch", "obs", "obsc", "rare"})
_SLANG = frozenset({"sl", "m-sl", "net-sl", "vulg", "X"})
_NAMES = frozenset(
    "char company dei fict group leg myth organization person place product serv ship work".split()
)
_PEOPLE = frozenset({"person", "char", "dei", "surname", "given"})
_PERSON = re.compile(r"\(.*\d{3,4}.*[-\u2013].*\)")  # As in "Confucius (551-479 BCE)".
_COMMON = frozenset({"ichi1", "news1", "spec1", "gai1"})


def compile_table(entries: list[Entry], headwords: list[list[Form]]) -> EntryTable:
    """`headwords` has each entry's usual tokens in split mode C."""
    pos_ids: dict[tuple[str, ...], int] = {}
    listing_ids: dict[Listing, int] = {}
    sense_ids: dict[tuple[int, ...], int] = {}
    rows = []
    for index, (entry, forms) in enumerate(zip(entries, headwords, strict=True)):
        senses = {
            number: entry.senses[number - 1] for number in entry.current_senses if number <= _MOST_SENSES
        }
        main = next(iter(senses.values()))
        shared = (
            max(map(_priority, entry.spellings + entry.readings)),
            _usage(entry, list(senses.values())),
            pos_ids.setdefault(_main_pos(main.pos), len(pos_ids)),
            min(map(_rarity, senses.values())),
            min(len(senses).bit_length() - 1, 3),
            kind_of(entry, forms),
            len(forms) == 1,
        )
        classes = {number: _classes(sense) for number, sense in senses.items()}
        for text, places in _texts(entry).items():
            written = [(entry.spellings + entry.readings)[place] for place in places]
            is_reading = places[0] >= len(entry.spellings)
            listing = Listing(
                FIRST_READING * is_reading + (places[0] > is_reading * len(entry.spellings)),
                _scripts(written),
                min(2 if each.is_search_only else not each.is_usual for each in written),
                min(max(map(_priority, written)), 2),
                *shared,
            )
            allowed = [number for number, sense in senses.items() if _allows(sense, written, is_reading)]
            bits = _bits(tuple((number, classes[number]) for number in allowed or senses))
            ids = (
                listing_ids.setdefault(listing, len(listing_ids)),
                sense_ids.setdefault(bits, len(sense_ids)),
            )
            rows.append((text, index, *ids))
    texts, indices, listings, senses_of_rows = zip(*rows, strict=True)
    keys = row_keys(np.array(list(map(hash_of, texts)), dtype=np.uint64)) + np.array(indices, dtype=np.uint64)
    order = keys.argsort()
    return EntryTable(
        keys=keys[order],
        listing_ids=_smallest(listings)[order],
        listings=np.array(list(listing_ids), dtype=np.uint16),
        sense_ids=_smallest(senses_of_rows)[order],
        senses=np.array(list(sense_ids), dtype=np.uint64),
        numbers=np.array([entry.number for entry in entries], dtype=np.uint32),
        letters=np.array(
            [letter_bits(plain("".join(each.text for each in entry.spellings))) for entry in entries],
            np.uint64,
        ),
        prefixes=_prefixes(texts),
    )


def _texts(entry: Entry) -> dict[str, list[int]]:
    """For each plain text, the places among the spellings and readings of the forms that have it."""
    places = defaultdict(list)
    for place, form in enumerate(entry.spellings + entry.readings):
        if len(form.text) < LONGEST_TEXT:
            places[plain(form.text)].append(place)
    return places


def _scripts(forms: list[Spelling]) -> int:
    scripts = 0
    for form in forms:
        scripts |= script_of(fold(form.text))
    return scripts


def _allows(sense: Sense, forms: list[Spelling], is_reading: bool) -> bool:
    """A search-only form is a variant of another, which the restrictions name in its place."""
    only = sense.only_readings if is_reading else sense.only_spellings
    return not only or any(form.text in only or form.is_search_only for form in forms)


@cache
def _bits(senses: tuple[tuple[int, frozenset[WordClass]], ...]) -> tuple[int, ...]:
    return tuple(sum(1 << (number - 1) for number, own in senses if each in own) for each in WordClass)


def _classes(sense: Sense) -> frozenset[WordClass]:
    is_person = not _PEOPLE.isdisjoint(sense.misc) or bool(_PERSON.search(sense.glosses[0]))
    is_name = (
        is_person or not _NAMES.isdisjoint(sense.misc) or any(each[0].isupper() for each in sense.glosses)
    )
    return _classes_of(sense.pos, is_name, is_person)


@cache
def _classes_of(pos: tuple[str, ...], is_name: bool, is_person: bool) -> frozenset[WordClass]:
    def has(prefixes: tuple[str, ...]) -> bool:
        return any(each.startswith(prefixes) for each in pos)

    is_uninflected = any(
        not each.startswith((*_VERBS, *_ADJECTIVES, "vt", "vi", "prt", "exp")) for each in pos
    )
    allowed = {
        WordClass.ANY: True,
        WordClass.INFLECTING: has((*_VERBS, *_ADJECTIVES, "exp", "aux", "cop", "suf")),
        WordClass.VERB: has(_VERBS),
        WordClass.ADJECTIVE: has(_ADJECTIVES),
        WordClass.FUNCTION: has(_FUNCTIONS),
        WordClass.UNINFLECTED: is_uninflected or not has((*_VERBS, *_ADJECTIVES, "prt")),
        WordClass.PLACE: is_name,
        WordClass.PERSON: is_person,
    }
    return frozenset(each for each, is_allowed in allowed.items() if is_allowed)


def _main_pos(pos: tuple[str, ...]) -> tuple[str, ...]:
    """Without a verb's conjugation and transitivity."""
    return tuple(
        sorted({"v" if each.startswith(_VERBS[:-1]) else each for each in pos if each not in ("vt", "vi")})
    )


def _priority(form: Spelling) -> int:
    """nf01 holds the 500 commonest words of a newspaper, and nf48 the last of 24,000."""
    band = min((int(mark[2:]) for mark in form.priorities if mark.startswith("nf")), default=48)
    is_common = not _COMMON.isdisjoint(form.priorities)
    return bool(form.priorities) + is_common + ("ichi1" in form.priorities) + (band <= 12) + (band <= 4)


def _usage(entry: Entry, senses: list[Sense]) -> Usage:
    if all(each.is_search_only for each in entry.spellings):
        return Usage.ONLY_KANA
    if "uk" in senses[0].misc:
        return Usage.KANA
    return Usage.SOMETIMES_KANA if any("uk" in sense.misc for sense in senses) else Usage.KANJI


def _rarity(sense: Sense) -> int:
    if not _ARCHAIC.isdisjoint(sense.misc):
        return 3
    if not _NAMES.isdisjoint(sense.misc):
        return 2
    return int(bool(sense.fields) or not _SLANG.isdisjoint(sense.misc))


def _prefixes(texts: tuple[str, ...]) -> Ints:
    prefixes = {text[:length] for text in texts for length in range(1, len(text))}
    bits = np.zeros(2**PREFIX_BITS, dtype=bool)
    bits[prefix_places(np.array(list(map(hash_of, prefixes)), dtype=np.uint64))] = True
    return np.packbits(bits, bitorder="little")


def _smallest(numbers: tuple[int, ...]) -> Ints:
    return np.array(numbers, dtype=np.min_scalar_type(max(numbers)))
