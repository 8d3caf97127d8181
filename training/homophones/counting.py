"""Reads shards into counts of words with their clues, and into examples for the fit network."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Ints, key_of
from spacy_newsense.counts import CountTable, Tally, tally_once
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.clues import CLUES
from spacy_newsense.typos.homophones import Homophones
from spacy_newsense.typos.sightings import DOCUMENT_WEIGHT, sightings_of
from spacy_newsense.typos.word_fit import Scenes

from ..data.corpus import Shard
from ..data.jmdict import Entry
from .inventory import count_forms

# Large sources with dated kanji or with a narrow vocabulary.
DAMPED_SOURCES = ("aozora", "economy_watchers")
# One sighting says much about a rare word and little about a frequent one, so each band of uses has
# its own least count. A word with no rival of its own needs no defence, and moves up a band.
BAND_EDGES = (300, 5000)
LEAST_COUNTS = (3, 4, 6, 12)
_HEADWORD_WEIGHT = 2 * DOCUMENT_WEIGHT
_TABLE_LOAD = 2.8
_EXAMPLES_OF_ALL_USES = 300  # A word with more uses gives the network only some of them.


def weight_of(shard: Shard) -> int:
    return DOCUMENT_WEIGHT // 2 if shard.source in DAMPED_SOURCES else DOCUMENT_WEIGHT


def forms_in(shard: Shard) -> Counter[Form]:
    """Weighted counts: a plain use adds DOCUMENT_WEIGHT."""
    counts = count_forms(shard.tokens("A")) | count_forms(shard.tokens("C"))
    weight = weight_of(shard)
    return Counter({form: count * weight for form, count in counts.items()})


class Reading(NamedTuple):
    bands: list[Tally]
    scenes: Scenes
    words: Ints


def read_shard(homophones: Homophones, lexicon: Lexicon, seed: int, shard: Shard) -> Reading:
    """Counts both of Sudachi's modes, so that the model knows compounds and their parts."""
    random = np.random.default_rng([seed, key_of(f"{shard.source}/{shard.folder.name}")])
    document_ends = np.cumsum([paragraphs for _, paragraphs in shard.documents()])
    keys, documents, ranks, examples = [], [], [], []
    for mode in ("A", "C"):
        contexts = Contexts(shard.tokens(mode), lexicon)
        seen = sightings_of(homophones, contexts)
        keys.append(seen.keys)
        documents.append(document_ends.searchsorted(contexts.tokens.text_of(seen.spans.first), "right"))
        uses = homophones.uses_of(seen.word)
        ranks.append(np.searchsorted(BAND_EDGES, uses) + ~seen.has_rival)
        chance = np.minimum(1, _EXAMPLES_OF_ALL_USES / (uses + 1)) ** 0.6 * weight_of(shard)
        chosen = (seen.word >= 0) & (random.random(len(chance)) * DOCUMENT_WEIGHT < chance)
        examples.append((*Scenes.of(contexts, seen.around.take(chosen)), seen.word[chosen].astype(np.int32)))
    all_keys, all_documents = np.concatenate(keys), np.concatenate(documents)
    band = np.concatenate(ranks)
    bands = [
        tally_once(all_keys[band == number], all_documents[band == number], weight_of(shard))
        for number in range(len(LEAST_COUNTS))
    ]
    rows, shapes, words = map(np.concatenate, zip(*examples, strict=True))
    return Reading(bands, Scenes(rows, shapes), words)


def read_dictionary(homophones: Homophones, lexicon: Lexicon, entries: Iterable[Entry]) -> Tally:
    """JMdict's compounds and idioms, which vouch for many pairs of words that the corpora lack."""
    texts = [
        each.text for entry in entries for each in entry.spellings if not each.notes and len(each.text) > 2
    ]
    contexts = Contexts(tokenize(texts, "A"), lexicon)
    seen = sightings_of(homophones, contexts)
    # The ends of a headword are not those of a sentence.
    left, right = (contexts.has(Trait.JAPANESE)[side[:, 0]] for side in (seen.around.left, seen.around.right))
    usable = {"left 1": left, "previous word": left, "right 1": right, "next word": right}
    usable |= {"left phrase": left, "right phrase": right, "both 1": left & right}
    keys = np.column_stack([seen.keys[:, CLUES.index(name)] * inside for name, inside in usable.items()])
    return tally_once(keys, np.zeros(len(keys), dtype=np.int64), _HEADWORD_WEIGHT)


class Totals:
    """The sum of some readings."""

    def __init__(self, dictionary: Tally) -> None:
        self.dictionary = dictionary
        self.bands: list[list[Tally]] = [[] for _ in LEAST_COUNTS]
        self._examples: list[tuple[Ints, Ints, Ints]] = []

    def add(self, readings: Iterable[Reading]) -> None:
        for reading in readings:
            self._examples.append((*reading.scenes, reading.words))
            for tallies, tally in zip(self.bands, reading.bands, strict=True):
                tallies.append(tally)
                if sum(map(len, tallies[1:])) > len(tallies[0]):
                    tallies[:] = [Tally.merge(tallies)]
        for tallies in self.bands:
            tallies[:] = [Tally.merge(tallies)]

    def take_examples(self) -> tuple[Scenes, Ints]:
        rows, shapes, words = map(np.concatenate, zip(*self._examples, strict=True))
        self._examples = []
        return Scenes(rows, shapes), words

    def table(self) -> CountTable:
        kept = (tally.at_least(least) for (tally,), least in zip(self.bands, LEAST_COUNTS, strict=True))
        return CountTable.pack(Tally.merge([self.dictionary, *kept]), _TABLE_LOAD)
