"""The sense classifier: a prior for each way of writing a word, and evidence from the context."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, expand_ranges, find, keys_of
from ..text.context import Contexts, Trait
from .evidence import EXPECTED_STEPS, SharedEvidence
from .features import Surroundings
from .inventory import IMPOSSIBLE, PRIOR_STEP, Inventory
from .topics import TopicReader
from .word_weights import WordWeights

# The logits that are weighed together.
PRIOR, SHARED, NETWORK, OWN = range(4)
NETWORK_STEP = 2**-18
_BATCH = 4096  # Uses, which bounds the memory.


class Choices(NamedTuple):
    """The senses that some uses can have, use by use. An unknown word has none."""

    uses: Ints  # Indices of the positions that were asked about.
    senses: Ints
    probabilities: Floats
    fits: Floats  # The evidence that needs no label, as a logit. 0 for a word of one sense.

    def best(self, count: int) -> tuple[Ints, Floats]:
        """The likeliest sense of each of `count` uses and its probability, or -1 and 0."""
        senses, confidences = np.full(count, -1), np.zeros(count)
        np.maximum.at(confidences, self.uses, self.probabilities)
        # Backwards, so that the first of equals is written last.
        winners = (self.probabilities == confidences[self.uses]).nonzero()[0][::-1]
        senses[self.uses[winners]] = self.senses[winners]
        return senses, confidences


class Logits(NamedTuple):
    uses: Ints
    slots: Ints
    words: Ints
    parts: Floats  # (choices, 4)


@dataclass(frozen=True)
class Weighing:
    """How far each source of evidence is trusted. Fitted on text that no other part has learnt from."""

    kinds: Ints  # (words,) Words of one kind share their gains.
    gains: Floats  # (kinds, 4) On each logit.
    ceiling: float  # The chance that the word has any of its listed senses.


@dataclass(frozen=True)
class SenseModel:
    labels: list[str]  # By sense.
    glosses: list[str]
    entries: Ints  # JMdict's numbers.
    marks: Ints  # Bits of `Mark`.
    subjects: Ints  # JMdict's subject fields and dialects, numbered from 1.
    inventory: Inventory
    reader: TopicReader
    shared: SharedEvidence
    network_map: Ints  # From what the network expects to the word vectors' space.
    own: WordWeights
    weighing: Weighing
    shifts: Floats  # (slots,) Logits that a user's field adds. Empty without one.

    def __len__(self) -> int:
        return len(self.inventory.words)

    def senses_of(self, word: str) -> list[int]:
        """Every sense of a normalised form."""
        number = int(find(self.inventory.words, keys_of([word]))[0])
        if number < 0:
            return []
        start, end = self.inventory.starts[number : number + 2]
        return self.inventory.senses[start:end].tolist()

    def vectors_of(self, senses: Ints) -> Floats:
        """From the glosses, among the word vectors. Zero for the sense of a word that has no other."""
        return self.shared.vectors[self.shared.rows[senses]].astype(np.float32)

    def topics(self, contexts: Contexts, positions: Ints) -> Floats:
        """What the paragraph is about around each position, as a word vector."""
        return self.reader.read(contexts, positions)[:, 2]

    def extra_targets(self, contexts: Contexts) -> Ints:
        """Positions outside `contexts.targets` that have a sense: the dictionary's numerals, in kanji."""
        wanted = Trait.NUMBER.value | Trait.KANJI.value
        numerals = (contexts.traits & wanted == wanted).nonzero()[0]
        return numerals[find(self.inventory.words, contexts.word[numerals]) >= 0]

    def predict(self, contexts: Contexts, positions: Ints) -> tuple[Ints, Floats]:
        """The likeliest sense and its probability; -1 and 0 for a word that is not known."""
        return self.choices(contexts, positions).best(len(positions))

    def ranked(self, contexts: Contexts, position: int) -> list[tuple[int, float]]:
        """The senses that the token can have with their probabilities, likeliest first."""
        return self.mean_probabilities(contexts, np.array([position]))

    def mean_probabilities(self, contexts: Contexts, positions: Ints) -> list[tuple[int, float]]:
        """As `ranked`, averaged over uses of one word."""
        if len(np.unique(contexts.word[positions])) > 1:
            raise ValueError("The positions must hold one word.")
        choices = self.choices(contexts, positions)
        senses, places = np.unique(choices.senses, return_inverse=True)
        means = (np.bincount(places, choices.probabilities) / max(len(positions), 1)).round(6)
        order = np.argsort(-means, kind="stable")
        return list(zip(senses[order].tolist(), means[order].tolist(), strict=True))

    def choices(self, contexts: Contexts, positions: Ints) -> Choices:
        uses, slots, words, parts = self.logits(contexts, positions)
        parts *= self.weighing.gains[self.weighing.kinds[words]]
        fits = parts[:, SHARED] + parts[:, NETWORK]
        scores = parts[:, PRIOR] + fits + parts[:, OWN]
        if len(self.shifts):
            scores += self.shifts[slots]
        highest = np.full(len(positions), -np.inf)
        np.maximum.at(highest, uses, scores)
        odds = np.exp(scores - highest[uses])
        probabilities = odds * self.weighing.ceiling / np.bincount(uses, odds)[uses]
        return Choices(uses, self.inventory.senses[slots], probabilities.round(6), fits.round(4))

    def logits(self, contexts: Contexts, positions: Ints) -> Logits:
        """The evidence for each sense that a use can have, before it is weighed."""
        inventory = self.inventory
        words = find(inventory.words, contexts.word[positions])
        starts = inventory.starts[words]
        sizes = (inventory.starts[words + 1] - starts) * (words >= 0)
        uses, slots = expand_ranges(starts, starts + sizes)
        priors = inventory.priors[
            slots + (inventory.prior_starts(contexts, positions, starts) - starts)[uses]
        ]
        parts = np.zeros((len(slots), 4))
        parts[:, PRIOR] = priors * PRIOR_STEP
        possible = priors != IMPOSSIBLE
        open_uses = (np.bincount(uses, possible, len(positions)) > 1).nonzero()[0]
        firsts = sizes.cumsum() - sizes
        for start in range(0, len(open_uses), _BATCH):
            batch = open_uses[start : start + _BATCH]
            owners, places = expand_ranges(firsts[batch], firsts[batch] + sizes[batch])
            surroundings = Surroundings.of(contexts, positions[batch], self.reader)
            seen = surroundings.patterns, surroundings.vectors(contexts.expectations, positions[batch])
            parts[places, OWN] = self.own.scores(*seen, words[batch], owners, slots[places])
            kept = possible[places]
            senses = inventory.senses[slots[places[kept]]]
            expected = self._expected(contexts, positions[batch])
            parts[places[kept], SHARED:OWN] = self.shared.scores(surroundings, owners[kept], senses, expected)
        uses = uses[possible]
        return Logits(uses, slots[possible], words[uses], parts[possible])

    def _expected(self, contexts: Contexts, positions: Ints) -> Floats:
        steps = np.rint(contexts.expectations.expected[positions].astype(np.float64) * EXPECTED_STEPS)
        return steps @ self.network_map * (NETWORK_STEP / EXPECTED_STEPS)
