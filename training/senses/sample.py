"""Uses that have been read once and described, with the entries that each can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Floats, Ints, Keys, expand_ranges
from spacy_newsense.entries import EntryFinder
from spacy_newsense.entries.units import Candidates, Units, joined
from spacy_newsense.senses.classifier import Choices, SenseModel
from spacy_newsense.senses.encoder import UseEncoder
from spacy_newsense.senses.uses import Uses, describe
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon, WordVectors
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokens import Tokens

MOST_LABELS = 3


@dataclass(frozen=True)
class Sample:
    """The first six arrays have one row a use, and the others one a candidate entry."""

    features: Ints
    expected: Ints
    topic: Ints
    spellings: Keys
    labels: Ints  # (uses, MOST_LABELS) The keys of the senses that fit, the best first, and then zeros.
    sizes: Ints  # Of each use's candidates.
    entry: Ints
    log_prior: Floats
    senses: Keys

    @classmethod
    def of(cls, contexts: Contexts, units: Units, labels: Ints | None = None) -> "Sample":
        uses = describe(contexts, units.first, units.last, units.head)
        labels = np.zeros((len(units.head), MOST_LABELS), np.int32) if labels is None else labels
        sizes = np.bincount(units.candidates.unit, minlength=len(units.head))
        return cls(*uses, contexts.lemma[units.head], labels, sizes, *units.candidates[1:])

    @classmethod
    def joined(cls, samples: Sequence["Sample"]) -> "Sample":
        return cls(*map(np.concatenate, zip(*(vars(each).values() for each in samples), strict=True)))

    def __len__(self) -> int:
        return len(self.sizes)

    def select(self, chosen: Ints) -> "Sample":
        ends = self.sizes.cumsum()[chosen]
        own = expand_ranges(ends - self.sizes[chosen], ends)[1]
        arrays = list(vars(self).values())
        return Sample(*(each[chosen] for each in arrays[:6]), *(each[own] for each in arrays[6:]))

    @property
    def uses(self) -> Uses:
        return Uses(self.features, self.expected, self.topic)

    @property
    def candidates(self) -> Candidates:
        return Candidates(np.arange(len(self)).repeat(self.sizes), self.entry, self.log_prior, self.senses)

    @property
    def likeliest_entries(self) -> Ints:
        return self.entry[self.sizes.cumsum() - self.sizes]


@dataclass(frozen=True)
class Encoded:
    sample: Sample
    vectors: Floats

    @classmethod
    def of(cls, sample: Sample, encoder: UseEncoder, words: WordVectors) -> "Encoded":
        return cls(sample, encoder.encode(sample.uses, words).astype(np.int8))

    def select(self, chosen: Ints) -> "Encoded":
        return Encoded(self.sample.select(chosen), self.vectors[chosen])

    def choices(self, model: SenseModel) -> Choices:
        sample = self.sample
        return model.choose(
            self.vectors.astype(np.float32), sample.features, sample.candidates, sample.spellings
        )


@dataclass(frozen=True)
class Reader:
    """The parts of the model that come before the senses."""

    lexicon: Lexicon
    network: Network
    finder: EntryFinder

    @classmethod
    def of(cls, build: Path) -> "Reader":
        return cls(
            load_part(Lexicon, build / "lexicon", "lexicon"),
            load_part(Network, build / "network", "network"),
            load_part(EntryFinder, build / "entries", "entries"),
        )

    def read(self, tokens: Tokens) -> tuple[Contexts, Units]:
        """All the units, with those inside compounds and expressions last."""
        contexts = Contexts(tokens, self.lexicon, self.network)
        return contexts, joined(*self.finder.find(contexts))
