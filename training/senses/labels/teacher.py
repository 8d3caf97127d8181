"""Turns every source of labels for a word into examples with soft labels."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from spacy_newsense.arrays import Bools, Floats, Ints, Keys, groups_of, key_of
from spacy_newsense.senses.features import Surroundings, neighbours
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokens import Tokens

from ..fitting import Examples
from ..material import Material
from ..pool import NETWORK_REACH, TOPIC_REACH, Pool
from ..shared import NO_CHANCE, Shared
from .cue_rules import cue_hints
from .planting import plant_cues
from .translations import Translations

MOST_TAGGED = 600
MOST_UNTAGGED = 250
# So many raw uses of a word with cues are read, for each square root of its count.
RAW_USES_PER_ROOT = 16
MOST_ALIKE = 120  # Of the untagged uses that point at one sense, or at none.
PLANTING_GROUND = 200  # Raw uses in which a word's cues can be planted.
LEAST_HINT = 2.5
OTHER_ENTRY = -4.5  # The logit for an entry that Tatoeba's index did not choose.
# Where a tag weighs 1. A use with no hint only repeats the shared evidence, which stops cues spreading.
HINTED_WEIGHT, PLAIN_WEIGHT, PLANTED_WEIGHT, MODEL_TAG_WEIGHT = 0.3, 0.1, 1.0, 2.0
# The first two halve once a word has this many human tags, and shrink no further than to LEAST_TRUST.
TRUSTED_TAGS, LEAST_TRUST = 30, 0.2
ALSO_RIGHT = 0.4  # Beside 1 for the first of a model's tags.
LEAST_TAGS = 6  # In Tatoeba. A word with fewer would only learn its textbook sense.
PRIOR_USES = 5  # The shared evidence counts as this many uses.


class Evidence(NamedTuple):
    """On uses of one word."""

    positions: Ints  # In the pool, where Tatoeba's sentences come first. -1 for a planted cue.
    patterns: Keys
    vectors: Floats
    priors: Floats  # (uses, senses) Logits from the priors and the shared evidence.
    hints: Floats  # (uses, senses) Logits from cues, translations and the index's choice of entry.
    tags: Floats  # (uses, senses) 1 for the best. Tags in Tatoeba are human, and the others model-labelled.

    def take(self, rows: Ints | Bools) -> "Evidence":
        return Evidence._make(array[rows] for array in self)


class Teacher:
    def __init__(self, material: Material, shared: Shared) -> None:
        self.material, self.shared = material, shared
        indexed = material.indexed
        self._tatoeba_end = len(indexed.form_ids)
        # The last item stands for every position after Tatoeba's.
        self._use_at = np.full(self._tatoeba_end + 1, -1)
        self._use_at[indexed.positions[material.usable]] = material.usable.nonzero()[0]
        self.model_tagged: dict[str, list[int]] = {}
        for position in material.model_tags:
            self.model_tagged.setdefault(material.pool.form(position).norm, []).append(position)

    @cached_property
    def translations(self) -> Translations:
        return Translations(self.material.indexed.translations)

    def knows_contexts(self, norm: str) -> bool:
        """Whether there is enough evidence for weights of its own, and not just for a prior."""
        has_cues = self._has_cues(norm) and len(self.material.raw_uses(norm)) > 0
        tags = np.count_nonzero(self.material.indexed.numbers[self._use_at[self.indexed_of(norm)]])
        return has_cues or norm in self.model_tagged or bool(tags >= LEAST_TAGS)

    def indexed_of(self, norm: str) -> Ints:
        """The word's positions in Tatoeba's index."""
        positions = self.material.pool.uses.get(norm, np.empty(0, dtype=int))
        positions = positions[: positions.searchsorted(self._tatoeba_end)]
        return positions[self._use_at[positions] >= 0]

    def evidence(self, norm: str, seed: int, always: Sequence[int] = ()) -> Evidence:
        """On a sample of the word's uses, which starts with the positions in `always`."""
        random = np.random.default_rng([seed, key_of(norm)])
        positions = self._sample(norm, random)
        found = self._found(
            norm, np.concatenate([always, positions[~np.isin(positions, always)]]).astype(int)
        )
        raw = self.material.raw_uses(norm)
        if not (len(raw) and self._has_cues(norm)):
            return found
        planted = self._planted(norm, random.choice(raw, PLANTING_GROUND))
        return Evidence._make(map(np.concatenate, zip(found, planted, strict=True)))

    def examples(self, norm: str, evidence: Evidence) -> tuple[Examples, Floats]:
        """Also the change to the word's priors, which the examples already have."""
        tagged = evidence.tags.any(axis=1)
        labels = softmax(evidence.priors + evidence.hints, axis=1)
        labels[tagged] = evidence.tags[tagged] / evidence.tags[tagged].sum(axis=1, keepdims=True)
        change = np.zeros(labels.shape[1])
        if norm not in self.material.cues and len(labels):
            # Untagged uses count too. The tags alone would make a selectively tagged sense the commonest.
            expected = softmax(evidence.priors, axis=1).mean(axis=0) + 1e-4
            change = np.log((labels.sum(axis=0) / expected + PRIOR_USES) / (len(labels) + PRIOR_USES))
            labels[~tagged] = softmax(evidence.priors + change + evidence.hints, axis=1)[~tagged]
        human = tagged & (evidence.positions >= 0) & (evidence.positions < self._tatoeba_end)
        trust = max(TRUSTED_TAGS / (TRUSTED_TAGS + human.sum()), LEAST_TRUST)
        weights = trust * np.where(_hinted(evidence.hints), HINTED_WEIGHT, PLAIN_WEIGHT)
        weights[tagged] = MODEL_TAG_WEIGHT
        weights[human], weights[evidence.positions < 0] = 1, PLANTED_WEIGHT
        priors = evidence.priors + change
        return Examples(evidence.patterns, evidence.vectors, priors, labels, weights, human), change

    def _planted(self, norm: str, positions: Ints) -> Evidence:
        tokens, centres = self.material.pool.windows(positions)
        contexts = Contexts(tokens, self.material.lexicon)
        tokens, used, planted = plant_cues(self.material.cues[norm], contexts, centres)
        senses = self.material.words[norm].senses
        tags = np.array([[sense == each for each in senses] for sense in planted], dtype=float)
        patterns, vectors, priors = self._features(norm, tokens, centres[used])
        tags = tags.reshape(priors.shape)
        evidence = Evidence(np.full(len(used), -1), patterns, vectors, priors, np.zeros_like(priors), tags)
        return evidence.take((tags * (priors > NO_CHANCE)).any(axis=1))

    def _found(self, norm: str, positions: Ints) -> Evidence:
        material, senses = self.material, self.material.words[norm].senses
        hints: Floats = np.zeros((len(positions), len(senses)))
        if self._has_cues(norm):
            tokens, centres = material.pool.windows(positions)
            contexts = Contexts(tokens, material.lexicon)
            hints = cue_hints(material.cues[norm], senses, contexts, neighbours(contexts, centres))

        in_tatoeba = np.flatnonzero(positions < self._tatoeba_end)
        uses = material.indexed.positions.searchsorted(positions[in_tatoeba])
        texts = material.indexed.text_ends.searchsorted(positions[in_tatoeba])
        hints[in_tatoeba] += self.translations.hints(texts, list(map(material.dictionary.sense, senses)))
        entries, numbers = np.array(senses).T
        same_entry = material.indexed.entries[uses, None] == entries
        hints[in_tatoeba] += OTHER_ENTRY * ~same_entry
        tags = np.zeros(hints.shape)
        tags[in_tatoeba] = same_entry & (material.indexed.numbers[uses, None] == numbers)
        for row, position in enumerate(positions.tolist()):
            if right := material.model_tags.get(position):
                tags[row] = [1 if sense == right[0] else ALSO_RIGHT * (sense in right) for sense in senses]

        kept = tags.any(axis=1) | _first_few(np.where(_hinted(hints), hints.argmax(axis=1), -1))
        patterns, vectors, priors = self._features(norm, *material.pool.windows(positions[kept], TOPIC_REACH))
        return Evidence(
            positions[kept], patterns, vectors, priors, hints[kept], tags[kept] * (priors > NO_CHANCE)
        )

    def _features(self, norm: str, tokens: Tokens, centres: Ints) -> tuple[Keys, Floats, Floats]:
        word, shared = self.material.words[norm], self.shared
        seen = Surroundings.of(Contexts(tokens, self.material.lexicon), centres, shared.reader)
        row_of = {form: row for row, form in enumerate(word.forms)}
        priors = shared.priors[norm][[row_of[tokens.form(centre)] for centre in centres.tolist()]]
        uses, columns = (priors > NO_CHANCE).nonzero()
        rows = np.array([shared.rows[sense] for sense in word.senses])
        nothing = np.zeros_like(seen.views[:, 0])
        priors[uses, columns] += shared.evidence.scores(seen, uses, rows[columns], nothing)[:, 0]
        near, places = Pool(tokens.forms, tokens.form_ids, {}).windows(centres, NETWORK_REACH)
        read = Contexts(near, self.material.lexicon, self.material.network).expectations
        return seen.patterns, seen.vectors(read, places), priors

    def _sample(self, norm: str, random: np.random.Generator) -> Ints:
        indexed = random.permutation(self.indexed_of(norm))
        is_tagged = self.material.indexed.numbers[self._use_at[indexed]] > 0
        model_tagged = np.array(self.model_tagged.get(norm, []), dtype=int)
        untagged = indexed[~is_tagged][:MOST_UNTAGGED]
        if self._has_cues(norm):
            raw = self.material.raw_uses(norm)
            raw = random.choice(raw, min(int(RAW_USES_PER_ROOT * len(raw) ** 0.5), len(raw)), replace=False)
            untagged = random.permutation(np.concatenate([untagged, np.setdiff1d(raw, model_tagged)]))
        return np.concatenate([untagged, indexed[is_tagged][:MOST_TAGGED], model_tagged])

    def _has_cues(self, norm: str) -> bool:
        return any(not cue.startswith("=") for row in self.material.cues.get(norm, []) for cue in row.cues)


def _hinted(hints: Floats) -> Bools:
    """The index's choice of entry is a hint too, but it is negative and leaves the sense open."""
    return hints.max(axis=1) >= LEAST_HINT


def _first_few(kinds: Ints) -> Bools:
    kept = np.zeros(len(kinds), dtype=bool)
    for alike in groups_of(kinds):
        kept[alike[:MOST_ALIKE]] = True
    return kept
