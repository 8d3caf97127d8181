"""All that the sense model learns from, in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Bools, Ints
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form, Tokens

from ..data.corpus import shards_in
from ..data.jmdict import read_jmdict
from .candidates import Candidates, candidates
from .dictionary import Dictionary, SenseId
from .labels.cue_rules import SenseCues, read_cues
from .labels.model_tags import ModelTags
from .pool import Pool, balanced, can_have_sense
from .tagged import IndexedUses, indexed_uses, is_held_out


@dataclass(frozen=True)
class Material:
    build: Path
    dictionary: Dictionary
    lexicon: Lexicon
    network: Network
    indexed: IndexedUses
    usable: Bools  # Beside `indexed.positions`: whether training may see it.
    pool: Pool  # Tatoeba's indexed sentences come first, and keep their positions.
    model_tags: dict[int, list[SenseId]]  # By position in the pool.
    cues: dict[str, list[SenseCues]]
    words: dict[str, Candidates]  # Every word that Sudachi takes as one token, if it has a sense.

    @classmethod
    def of(cls, data: Path, build: Path, without: Collection[str] = ()) -> "Material":
        """`without` names sources of raw text to leave out, with their tags."""
        dictionary = Dictionary(read_jmdict(data))
        indexed = indexed_uses(data, build, dictionary)
        tags, model_tags = ModelTags(dictionary), {}

        def batches() -> Iterator[Tokens]:
            yield indexed.tokens()
            first = len(indexed.form_ids)
            # Tatoeba enters only through the index, so that sentences can be held out.
            for shard in balanced(
                each for each in shards_in(build) if each.source not in ("tatoeba", *without)
            ):
                tokens = shard.tokens()
                model_tags.update({first + at: senses for at, senses in tags.locate(shard, tokens).items()})
                first += len(tokens)
                yield tokens

        pool, cues = Pool.of(batches()), read_cues(dictionary)
        lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
        network = load_part(Network, build / "network", "network")
        usable = ~is_held_out(indexed.text_groups)[indexed.text_ends.searchsorted(indexed.positions)]
        words = known_words(dictionary, pool, model_tags, cues)
        return cls(build, dictionary, lexicon, network, indexed, usable, pool, model_tags, cues, words)

    def raw_uses(self, word: str) -> Ints:
        """Its positions outside Tatoeba."""
        uses = self.pool.uses.get(word, np.empty(0, dtype=int))
        return uses[uses.searchsorted(len(self.indexed.form_ids)) :]


def known_words(
    dictionary: Dictionary, pool: Pool, tags: dict[int, list[SenseId]], cues: dict[str, list[SenseCues]]
) -> dict[str, Candidates]:
    seen = defaultdict(set, {word: {row.sense.entry for row in rows} for word, rows in cues.items()})
    for position, senses in tags.items():
        seen[pool.form(position).norm] |= {sense.entry for sense in senses}
    forms = defaultdict(list)
    # A word's first form gives its default priors, so that should be the usual one.
    commonest = np.argsort(-np.bincount(pool.form_ids), kind="stable").tolist()
    for form in dict.fromkeys([*(pool.forms[each] for each in commonest), *_listed_forms(dictionary)]):
        if can_have_sense(form):
            forms[form.norm].append(form)
    found = (
        (word, candidates(forms[word], dictionary, [dictionary.entries[each] for each in seen.get(word, ())]))
        for word in sorted(forms)
    )
    return {word: each for word, each in found if each.senses}


def _listed_forms(dictionary: Dictionary) -> list[Form]:
    tokens = tokenize(dictionary.texts)
    single = np.diff(tokens.text_ends, prepend=0) == 2
    forms = map(tokens.form, (tokens.text_ends[single] - 1).tolist())
    return sorted(forms, key=lambda form: form.lemma != form.norm)
