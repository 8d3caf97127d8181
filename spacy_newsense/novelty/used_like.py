"""What a word is used like: the words that its context expects, or whose own uses resemble its uses."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..dictionary.packed import PackedDictionary
from ..senses.classifier import SenseModel
from ..senses.encoder import LENGTH, in_whole_numbers
from ..senses.inventory import Register
from ..senses.keys import entry_of, is_listed, number_of
from ..text.context import Contexts, Trait, traits_of
from ..text.network import Network
from ..text.tokenizer import tokenize

_CANDIDATES = 60
_CANDIDATE_SENSES = 300
_FEWEST_USES = 5  # Of a sense whose centre is sure enough.
_SUPPORT_WEIGHT = 0.02  # In cosines, for the log of its uses. A familiar word says more to the reader.
_PARTS_OF_SPEECH = (
    Trait.NOUN | Trait.VERB | Trait.ADJECTIVE | Trait.NAME | Trait.TOPICAL | Trait.JAPANESE
).value


def used_like(network: Network, contexts: Contexts, positions: Ints, count: int = 5) -> Iterator[list[str]]:
    """For each use: other words of its part of speech, in normalised form, likeliest first."""
    candidates = network.expected_words(contexts.expectations.expected[positions], _CANDIDATES)
    for own, numbers in zip(map(contexts.tokens.form, positions), candidates.tolist(), strict=True):
        wanted, words = part_of_speech(traits_of(own)), map(network.words.__getitem__, numbers)
        yield [word for word in words if word != own.norm and _part_of_speech_of(word) == wanted][:count]


class SenseCentres:
    """Finds words by their labelled uses.

    Unlike the context network's guesses, these owe little to a verb's conjugation or to its frequency.
    """

    def __init__(self, model: SenseModel, dictionary: PackedDictionary) -> None:
        inventory, labelled = model.inventory, model.labelled
        senses = inventory.described.nonzero()[0]
        is_fit = (labelled.counts[1:] >= _FEWEST_USES) & is_listed(inventory.keys[senses])
        senses = senses[is_fit & ~inventory.are(Register.OFFENSIVE, senses)]
        self._dictionary, self._keys = dictionary, inventory.keys[senses]
        self._centres = labelled.centres[inventory.described[senses]].astype(np.float32)
        self._support = _SUPPORT_WEIGHT * np.log1p(labelled.counts[inventory.described[senses]], dtype=float)

    def nearest_words(self, direction: Floats, wanted: int) -> Iterator[tuple[int, str]]:
        """The entries and headwords of the `wanted` part of speech, for a mean of encoded uses."""
        values = self._centres @ in_whole_numbers(direction[None])[0] / LENGTH**2 + self._support
        best = (values >= np.sort(values)[-_CANDIDATE_SENSES:].min(initial=np.inf)).nonzero()[0]
        seen = set()
        for key in self._keys[best[np.argsort(-values[best], kind="stable")]].tolist():
            word = self._dictionary.described(entry_of(key), number_of(key)).headword
            if word and word not in seen and _part_of_speech_of(word) == wanted:
                seen.add(word)
                yield entry_of(key), word


def part_of_speech(traits: int) -> int:
    """That of the words which can stand in for one with these traits."""
    return traits & _PARTS_OF_SPEECH | Trait.TOPICAL.value


@lru_cache(maxsize=20_000)
def _part_of_speech_of(word: str) -> int:
    forms = tokenize([word]).forms[1:]
    return traits_of(forms[0]) & _PARTS_OF_SPEECH if len(forms) == 1 else 0
