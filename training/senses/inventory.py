"""Every sense that the model can choose, with what is known of it before any use is read."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import PoissonRegressor
from sklearn.preprocessing import normalize

from spacy_newsense.arrays import Floats, Ints, keys_of, mix
from spacy_newsense.dictionary.entries import Entry, Sense
from spacy_newsense.senses.inventory import Inventory, Register, in_share_steps
from spacy_newsense.senses.keys import MOST_SENSES, entry_of, is_listed, number_of, sense_key
from spacy_newsense.text.lexicon import WordVectors, short_keys

from .gloss_encoder import encoded
from .glosses import GlossSpace
from .labels.written import WrittenSense
from .traits import OFFENSIVE, SLANG, standing_of, traits_of

_LEAST_SHARE = 0.1  # In percent. What a written share of 0 stands for.
_LEAST_TERM_SENSES = 8
_FUNCTION_WORDS = frozenset({"prt", "cop"})
_LEAST_TO_ENCODE = 5000  # Fewer senses cannot teach so many weights.


@dataclass(frozen=True)
class Glosses:
    """One row a sense."""

    vectors: Floats  # Among the word vectors, then the sense's traits, and then as the encoder reads them.
    terms: csr_array  # The English words that several senses share.


def inventory_of(entries: dict[int, Entry], written: list[WrittenSense]) -> Inventory:
    """The written shares, and for other words the shares that those teach of JMdict's order and tags."""
    by_key = {each.key: each for each in written}
    listed = [(entry, number) for entry in entries.values() for number in entry.current_senses]
    senses = {
        sense_key(entry.number, number): (entry, number) for entry, number in listed if number < MOST_SENSES
    }
    keys = np.array(sorted({*senses, *by_key}), dtype=np.int32)
    owners = np.unique(entry_of(keys), return_inverse=True)[1]
    percents = np.array(
        [max(by_key[key].share, _LEAST_SHARE) if key in by_key else 0 for key in keys.tolist()]
    )
    totals = np.bincount(owners, percents)[owners]
    in_dictionary = is_listed(keys)
    standings = np.array([standing_of(*senses[key]) for key in keys[in_dictionary].tolist()])
    guessed = np.zeros(len(keys))
    guessed[in_dictionary] = _guessed(
        standings, owners[in_dictionary], percents[in_dictionary] / np.maximum(totals, 1)[in_dictionary]
    )
    shares = np.where(totals > 0, np.maximum(percents, _LEAST_SHARE), guessed)
    registers = [
        _register(
            entries[entry_of(key)].senses[number_of(key) - 1] if key in senses else None, by_key.get(key)
        )
        for key in keys.tolist()
    ]
    return Inventory(
        keys,
        in_share_steps(shares / np.bincount(owners, shares)[owners]),
        np.array(registers, dtype=np.uint8),
        *_entry_shares(written),
    )


def _guessed(standings: Floats, owners: Ints, shares: Floats) -> Floats:
    sizes = np.bincount(owners)[owners]
    inputs, taught = np.column_stack([standings, np.log(sizes)]), (shares > 0) & (sizes > 1)
    if taught.sum() < 10 * inputs.shape[1]:
        return np.exp(-2 * standings[:, 0])
    return PoissonRegressor(alpha=1e-4, max_iter=500).fit(inputs[taught], shares[taught]).predict(inputs)


def _register(sense: Sense | None, written: WrittenSense | None) -> int:
    misc, fields = (sense.misc, sense.fields) if sense else ((), ())
    is_slang = not SLANG.isdisjoint(misc)
    is_judged = written is not None and bool(written.labels)
    flags = {
        Register.MARKED: written.kind != "ordinary" if written and is_judged else is_slang,
        Register.FAMILIAR: written is not None and written.kind == "familiar",
        Register.WRITTEN: is_judged,
        Register.SLANG: is_slang or "col" in misc,
        Register.FIELD: bool(fields),
        Register.FUNCTION_WORD: sense is not None and _FUNCTION_WORDS.issuperset(sense.pos[:1]),
        Register.OFFENSIVE: not OFFENSIVE.isdisjoint(misc),
    }
    return sum(flag for flag, is_set in flags.items() if is_set)


def _entry_shares(written: list[WrittenSense]) -> tuple[Ints, Ints]:
    """Of each entry in the uses of a word's commonest spelling, where that can be several entries."""
    percents: dict[tuple[str, ...], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for each in written:
        percents[each.spellings][entry_of(each.key)] += max(each.share, _LEAST_SHARE)
    rows = [
        (spellings[0], entry, percent / sum(own.values()))
        for spellings, own in percents.items()
        for entry, percent in own.items()
        if len(own) > 1
    ]
    keys = short_keys(mix(keys_of([row[0] for row in rows]), np.array([row[1] for row in rows], dtype=int)))
    keys, firsts = np.unique(keys, return_index=True)
    return keys, in_share_steps(np.array([row[2] for row in rows])[firsts])


def glosses_of(
    keys: Ints, entries: dict[int, Entry], written: list[WrittenSense], words: WordVectors, build: Path
) -> Glosses:
    unlisted = {each.key: each.gloss for each in written if each.gloss}
    senses = [_glossed(entries[entry_of(key)], number_of(key), unlisted.get(key)) for key in keys.tolist()]
    sums, terms = GlossSpace(entries, words).read(senses)
    traits = np.array([traits_of(entry.senses[number - 1]) for entry, number in senses])
    blocks = [normalize(sums), traits / 4]
    if len(senses) >= _LEAST_TO_ENCODE:
        read = encoded([entry.senses[number - 1] for entry, number in senses], build)
        blocks.append((read - read.mean(axis=0)) * np.float32(1.5))
    terms = terms[:, (terms > 0).sum(axis=0) >= min(_LEAST_TERM_SENSES, len(senses) // 1000)]
    return Glosses(np.hstack(blocks, dtype=np.float32), csr_array(terms))


def _glossed(entry: Entry, number: int, gloss: str | None) -> tuple[Entry, int]:
    """A sense that JMdict lacks has its written gloss, and the word's part of speech."""
    if gloss is None:
        return entry, number
    return entry._replace(senses=(Sense(tuple(gloss.split("; ")), entry.senses[0].pos),)), 1
