"""Turns every source of evidence on a word into examples with soft labels."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_newsense.arrays import Bools, Floats, Ints, Keys, groups_of, key_of
from spacy_newsense.senses.features import context_vectors, neighbours, pattern_keys
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokens import Form, Tokens

from ...data.corpus import shards_in
from ...data.jmdict import read_jmdict
from ..dictionary import Dictionary, SenseId
from ..fitting import Examples
from ..pool import Pool, balanced
from ..priors import IMPOSSIBLE, candidates
from ..tagged import IndexedUsages, indexed_usages
from .cue_rules import cue_hints, cued_priors, read_cues
from .model_tags import locate_tags
from .planting import plant_cues
from .translations import Translations

DIMENSIONS = 64  # The word vectors' leading principal components do as well as all of them.
MOST_TAGGED = 400
MOST_UNTAGGED = 250
# So many raw uses of a word with cues are read, for each square root of its count.
RAW_USES_PER_ROOT = 22
MOST_ALIKE = 120  # Of the untagged uses that point at one sense, or at none.
PLANTING_GROUND = 300  # Raw uses in which a word's cues can be planted.
LEAST_HINT = 2.5
# Where a tag weighs 1. A use with no hint only repeats the prior, but that stops cues from spreading.
HINTED_WEIGHT, PLAIN_WEIGHT = 0.4, 0.15
# Both weights halve once a word has this many human tags, and shrink no further than to LEAST_TRUST.
TRUSTED_TAGS, LEAST_TRUST = 30, 0.2
LEAST_USES = 12  # In Tatoeba, for a word without cues.
PRIOR_USES = 5  # The dictionary's order of senses counts as this many uses.


class Word(NamedTuple):
    norm: str
    forms: list[Form]  # Commonest first.
    senses: list[SenseId]
    priors: Floats  # (forms, senses)


class Evidence(NamedTuple):
    """On usages of one word."""

    positions: Ints  # In the pool, where Tatoeba's sentences come first.
    patterns: Keys
    vectors: Floats
    priors: Floats  # (usages, senses)
    hints: Floats  # (usages, senses) Logits from cues, translations and the index's choice of entry.
    tags: Ints  # The column of the tag, or -1. Tags in Tatoeba are human, and the others model-labelled.

    def take(self, rows: Ints | Bools) -> "Evidence":
        return Evidence._make(array[rows] for array in self)


class Teacher:
    def __init__(
        self,
        dictionary: Dictionary,
        indexed: IndexedUsages,
        pool: Pool,
        lexicon: Lexicon,
        model_tags: dict[int, SenseId],
    ) -> None:
        self.dictionary, self.indexed, self.pool, self.lexicon = dictionary, indexed, pool, lexicon
        self.cues = read_cues(dictionary)
        self.dimensions = min(lexicon.vectors.table.shape[1], DIMENSIONS)
        self.model_tags = model_tags  # By position in the pool.
        self._model_tagged = np.array(list(model_tags), dtype=np.int32)
        # The last item stands for every position after Tatoeba's.
        self._usage_at = np.full(len(indexed.form_ids) + 1, -1)
        self._usage_at[indexed.positions] = np.arange(len(indexed.positions))

    @classmethod
    def of(cls, data: Path, build: Path) -> "Teacher":
        dictionary = Dictionary(read_jmdict(data))
        indexed = indexed_usages(data, build, dictionary)
        # Tatoeba enters only through the index, so that an evaluation can hold sentences out.
        shards = balanced(shard for shard in shards_in(build) if shard.source != "tatoeba")
        pool = Pool.of(chain([indexed.tokens()], (shard.tokens() for shard in shards)))
        model_tags = locate_tags(dictionary, shards, len(indexed.form_ids))
        return cls(dictionary, indexed, pool, load_part(Lexicon, build / "lexicon", "lexicon"), model_tags)

    @cached_property
    def translations(self) -> Translations:
        return Translations(self.indexed.translations)

    def word(self, norm: str, other_forms: Sequence[Form] = ()) -> Word:
        forms = list(dict.fromkeys([*self.pool.forms_of(norm), *other_forms]))
        rows = self.cues.get(norm, [])
        usages = self.indexed_of(norm)
        tagged = self.indexed.entries[usages[self.indexed.numbers[usages] > 0]]
        also = [*(row.sense.entry for row in rows), *np.unique(tagged).tolist()]
        senses, fit, commonness = candidates(forms, self.dictionary, also)
        return Word(norm, forms, senses, cued_priors(rows, senses, forms, fit) if rows else fit + commonness)

    def knows_contexts(self, norm: str) -> bool:
        """Whether there is enough evidence for a classifier, and not just for a prior."""
        uses = self.pool.uses.get(norm, np.empty(0, dtype=int))
        if self._has_cues(norm) or len(self.indexed_of(norm)) >= LEAST_USES:
            return len(uses) > 0
        return any(position in self.model_tags for position in uses.tolist())

    def indexed_of(self, norm: str) -> Ints:
        usages = self._usages(self.pool.uses.get(norm, np.empty(0, dtype=int)))
        return usages[usages >= 0]

    def evidence(self, word: Word, seed: int, always: Sequence[int] = ()) -> Evidence:
        """On a sample of the word's uses, which starts with the positions in `always`."""
        random = np.random.default_rng([seed, key_of(word.norm)])
        positions = self._sample(word.norm, random)
        found = self._found(
            word, np.concatenate([always, positions[~np.isin(positions, always)]]).astype(int)
        )
        raw = self.pool.uses[word.norm][self.pool.uses[word.norm] >= len(self.indexed.form_ids)]
        if not (len(raw) and self._has_cues(word.norm)):
            return found
        planted = self._planted(word, random.choice(raw, PLANTING_GROUND))
        return Evidence._make(map(np.concatenate, zip(found, planted, strict=True)))

    def _planted(self, word: Word, positions: Ints) -> Evidence:
        tokens, centres = self.pool.windows(positions)
        tokens, used, senses = plant_cues(self.cues[word.norm], Contexts(tokens, self.lexicon), centres)
        contexts = Contexts(tokens, self.lexicon)
        priors = _priors_at(word, tokens, centres[used])
        tags = np.array([word.senses.index(sense) for sense in senses], dtype=int)
        features = self._features(contexts, neighbours(contexts, centres[used]))
        return Evidence(positions[used], *features, priors, np.zeros_like(priors), tags)

    def _found(self, word: Word, positions: Ints) -> Evidence:
        tokens, centres = self.pool.windows(positions)
        contexts = Contexts(tokens, self.lexicon)
        places = neighbours(contexts, centres)
        rows = self.cues.get(word.norm, [])
        hints = cue_hints(rows, word.senses, contexts, places)

        usages = self._usages(positions)
        indexed = np.flatnonzero(usages >= 0)
        texts = self.indexed.text_ends.searchsorted(positions[indexed])
        hints[indexed] += self.translations.hints(
            texts, [self.dictionary.sense(each) for each in word.senses]
        )
        entries, numbers = np.array(word.senses).T
        same_entry = self.indexed.entries[usages[indexed], None] == entries
        hints[indexed] += IMPOSSIBLE / 2 * ~same_entry
        same_sense = same_entry & (self.indexed.numbers[usages[indexed], None] == numbers)
        tags = np.full(len(positions), -1)
        tags[indexed] = np.where(same_sense.any(axis=1), same_sense.argmax(axis=1), -1)
        for row, position in enumerate(positions.tolist()):
            if (sense := self.model_tags.get(position)) in word.senses:
                tags[row] = word.senses.index(sense)

        priors = _priors_at(word, tokens, centres)
        kept = (tags >= 0) | _first_few(np.where(_hinted(hints), (priors + hints).argmax(axis=1), -1))
        features = self._features(contexts, places[kept])
        return Evidence(positions[kept], *features, priors[kept], hints[kept], tags[kept])

    def _features(self, contexts: Contexts, places: Ints) -> tuple[Keys, Floats]:
        return pattern_keys(contexts, places), context_vectors(contexts, places, self.dimensions)

    def examples(self, word: Word, evidence: Evidence) -> tuple[Examples, Floats]:
        """Also the change to the word's priors, which the examples already have."""
        tagged = evidence.tags >= 0
        labels = softmax(evidence.priors + evidence.hints, axis=1)
        labels[tagged] = np.eye(len(word.senses))[evidence.tags[tagged]]
        change = np.zeros(len(word.senses))
        if word.norm not in self.cues:
            # Untagged uses count too. The tags alone would make a selectively tagged sense the commonest.
            expected = softmax(evidence.priors, axis=1).mean(axis=0) + 1e-4
            change = np.log((labels.sum(axis=0) / expected + PRIOR_USES) / (len(labels) + PRIOR_USES))
            labels[~tagged] = softmax(evidence.priors + change + evidence.hints, axis=1)[~tagged]
        priors = evidence.priors + change
        human = tagged & (evidence.positions < len(self.indexed.form_ids))
        trust = max(TRUSTED_TAGS / (TRUSTED_TAGS + human.sum()), LEAST_TRUST)
        weights = trust * np.where(_hinted(evidence.hints), HINTED_WEIGHT, PLAIN_WEIGHT)
        weights[tagged] = 1
        return Examples(evidence.patterns, evidence.vectors, priors, labels, weights, human), change

    def _usages(self, positions: Ints) -> Ints:
        return self._usage_at.take(positions, mode="clip")

    def _sample(self, norm: str, random: np.random.Generator) -> Ints:
        positions = random.permutation(self.pool.uses[norm])
        usages = self._usages(positions)
        numbers = np.where(usages >= 0, self.indexed.numbers[usages], -1)
        model_tagged = np.isin(positions, self._model_tagged)
        raw = int(RAW_USES_PER_ROOT * len(positions) ** 0.5) * self._has_cues(norm)
        untagged = [positions[numbers == 0][:MOST_UNTAGGED], positions[(numbers < 0) & ~model_tagged][:raw]]
        tagged = [positions[numbers > 0][:MOST_TAGGED], positions[model_tagged]]
        return np.concatenate([random.permutation(np.concatenate(untagged)), *tagged])

    def _has_cues(self, norm: str) -> bool:
        return any(not cue.startswith("=") for row in self.cues.get(norm, []) for cue in row.cues)


def _priors_at(word: Word, tokens: Tokens, positions: Ints) -> Floats:
    row_of = {form: row for row, form in enumerate(word.forms)}
    return word.priors[[row_of[tokens.form(position)] for position in positions.tolist()]]


def _hinted(hints: Floats) -> Bools:
    """The index's choice of entry is a hint too, but it is negative and leaves the sense open."""
    return hints.max(axis=1) >= LEAST_HINT


def _first_few(kinds: Ints) -> Bools:
    kept = np.zeros(len(kinds), dtype=bool)
    for alike in groups_of(kinds):
        kept[alike[:MOST_ALIKE]] = True
    return kept
