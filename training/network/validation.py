"""The share of real errors that the network alone finds, at a fixed rate of flags on clean text."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY_ID, Tokens

from ..data.corpus import read_documents
from ..data.sources import Role, real_typos, sources

FLAG_RATE = 3 / 10_000  # Flagged tokens a character, as a mean over the sources.
_CHARACTERS_A_SOURCE = 40_000  # At least, where it has them. More would take more than seconds.


@dataclass(frozen=True)
class Validation:
    clean: Tokens
    weights: Floats  # What a flag at each position of `clean` adds to the rate.
    wrong: Tokens
    places: list[list[int]]  # For each error, the positions of `wrong` that touch it.
    kinds: list[str]

    @classmethod
    def read(cls, data: Path, role: Role) -> "Validation | None":
        """None if the data has no such text, as the sample has not."""
        errors, samples = real_typos(data, role), []
        for source in sources(data, role):
            texts = [text for _, paragraphs in read_documents(source.path) for text in paragraphs]
            samples.append(texts[:: max(sum(map(len, texts)) // _CHARACTERS_A_SOURCE, 1)])
        if not errors or not samples:
            return None
        clean = tokenize(text for texts in samples for text in texts)
        of_sources = [1 / len(samples) / sum(map(len, texts)) for texts in samples]
        weights = np.repeat(of_sources, list(map(len, samples)))[clean.text_of(np.arange(len(clean)))]
        wrong, places = tokenize(error["wrong"] for error in errors), []
        for number, error in enumerate(errors):
            is_gap = error["start"] == error["end"]  # Either neighbour of a dropped character touches it.
            places.append(wrong.overlapping(number, error["start"] - is_gap, error["end"] + is_gap))
        kinds = [error["kind"] for error in errors]
        return cls(clean, weights * (clean.form_ids != BOUNDARY_ID), wrong, places, kinds)

    def found(self, network: Network, lexicon: Lexicon) -> dict[str, float]:
        """The share of "all" the errors, and of each kind."""
        clean, wrong = (
            Contexts(each, lexicon, network).expectations.error for each in (self.clean, self.wrong)
        )
        is_found = self.is_found(clean, wrong)
        kinds = np.array(self.kinds)
        by_kind = {kind: float(is_found[kinds == kind].mean()) for kind in sorted(set(self.kinds))}
        return {"all": float(is_found.mean()), **by_kind}

    def summary(self, network: Network, lexicon: Lexicon) -> str:
        return ", ".join(f"{kind} {share:.1%}" for kind, share in self.found(network, lexicon).items())

    def is_found(self, clean: Floats, wrong: Floats, rate: float = FLAG_RATE) -> Bools:
        """For each error, given the scores of all the positions."""
        order = np.argsort(-clean)
        threshold = clean[order[self.weights[order].cumsum().searchsorted(rate, "right")]]
        return np.array([(wrong[each] > threshold).any() for each in self.places])
