"""How the corpora use nouns with predicates, which tells whether an expression can be literal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from spacy_newsense.arrays import Ints, find
from spacy_newsense.expressions.judge import Modifier, modifier_of
from spacy_newsense.text.tokens import Tokens

PARTICLES = ("が", "を", "に", "で")
_LEAST_NOUN_USES = 50
_LEAST_PHRASES = 100_000
_WORDS = 2**24  # More than any corpus has.


@dataclass(frozen=True)
class PhraseCounts:
    """Of noun, particle and predicate in a row."""

    words: dict[str, int]  # Normalised forms, numbered.
    keys: Ints  # (phrases,) Sorted by predicate, particle and noun.
    counts: Ints  # (phrases, modifiers)
    noun_uses: Ints  # (words,)

    @classmethod
    def of(cls, shards: Iterable[Tokens]) -> "PhraseCounts":
        words: dict[str, int] = defaultdict(lambda: len(words))
        described: dict[object, tuple[int, ...]] = {}
        found = [np.zeros(0, dtype=np.int64)]
        for tokens in shards:
            for form in set(tokens.forms).difference(described):
                particle = PARTICLES.index(form.surface) if form.surface in PARTICLES else -1
                is_noun = form.tag.startswith("名詞")
                is_predicate = form.tag.startswith(("動詞", "形容詞", "形状詞"))
                described[form] = (words[form.norm], is_noun, is_predicate, particle, modifier_of(form))
            word, is_noun, is_predicate, particle, modifier = np.array(
                list(map(described.get, tokens.forms))
            ).T
            ids = tokens.form_ids
            middles = np.flatnonzero(particle[ids] >= 0)
            middles = middles[(is_noun[ids[middles - 1]] & is_predicate[ids[middles + 1]]) > 0]
            keys = _key(word[ids[middles + 1]], particle[ids[middles]], word[ids[middles - 1]])
            found.append(keys * len(Modifier) + modifier[ids[middles - 2]])
        cells, sizes = np.unique(np.concatenate(found), return_counts=True)
        keys, rows = np.unique(cells // len(Modifier), return_inverse=True)
        counts = np.zeros((len(keys), len(Modifier)), dtype=np.int64)
        counts[rows, cells % len(Modifier)] = sizes
        noun_uses = np.bincount(keys % _WORDS, counts.sum(axis=1), len(words)).astype(np.int64)
        return cls(dict(words), keys, counts, noun_uses)

    def rate(self, uses: int) -> float:
        """As a share of all phrases. In a tiny corpus, no phrase is known to be common."""
        return uses / max(self.noun_uses.sum(), _LEAST_PHRASES)

    def common_nouns(self) -> list[str]:
        return sorted(
            word for word, number in self.words.items() if self.noun_uses[number] >= _LEAST_NOUN_USES
        )

    def uses_of(self, nouns: list[str]) -> Ints:
        return np.array([self.noun_uses[self.words[noun]] if noun in self.words else 0 for noun in nouns])

    def phrases(self, nouns: list[str], particle: str, predicate: str) -> Ints:
        """Shape (nouns, modifiers)."""
        if predicate not in self.words or not len(self.keys):
            return np.zeros((len(nouns), len(Modifier)), dtype=np.int64)
        numbers = np.array([self.words.get(noun, _WORDS - 1) for noun in nouns], dtype=np.int64)
        places = find(self.keys, _key(self.words[predicate], PARTICLES.index(particle), numbers))
        return self.counts[places] * (places >= 0)[:, None]


def _key(predicate: Ints | int, particle: Ints | int, noun: Ints) -> Ints:
    return (predicate * len(PARTICLES) + particle) * _WORDS + noun
