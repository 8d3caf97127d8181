"""What a model stores of a user's labelled uses."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints, Keys
from ..text.context import Contexts, Trait
from ..text.lexicon import WordVectors
from ..text.neighbours import PARTNER, neighbours_of
from ..text.phrases import plain
from .uses import grammar_of

_ENDINGS = ("助詞", "助動詞", "動詞", "形容詞", "補助記号-句点", "補助記号-読点")


class Row(NamedTuple):
    """A labelled use in its sentence."""

    left: str
    word: str
    right: str
    sense: str


@dataclass(frozen=True)
class Examples:
    """Labelled uses, by hashed words alone, so that they hold under any bundled model."""

    words: list[str]  # (examples,) Normalised forms, or the text of a word of several tokens.
    labels: list[str]  # (examples,)
    neighbours: Keys  # (examples, NEIGHBOURS) 0 for none.
    marks: Ints  # (examples, 6) As `grammar_of` gives them.
    has_row: Bools  # (examples,) Whether the model's sheet has its text. Format 1 kept none.

    @classmethod
    def of(cls, contexts: Contexts, positions: Ints, words: list[str], labels: list[str]) -> "Examples":
        neighbours = neighbours_of(contexts, positions)
        marks = grammar_of(contexts, positions, positions, neighbours[:, PARTNER])
        return cls(words, labels, contexts.word[neighbours], marks, np.ones(len(words), dtype=bool))

    def __len__(self) -> int:
        return len(self.words)

    def select(self, chosen: Ints) -> "Examples":
        words, labels = [self.words[each] for each in chosen], [self.labels[each] for each in chosen]
        return Examples(words, labels, self.neighbours[chosen], self.marks[chosen], self.has_row[chosen])

    def joined(self, later: "Examples") -> "Examples":
        return Examples(
            self.words + later.words,
            self.labels + later.labels,
            np.concatenate([self.neighbours, later.neighbours]),
            np.concatenate([self.marks, later.marks]),
            np.concatenate([self.has_row, later.has_row]),
        )

    def distinct(self, vectors: WordVectors) -> "Examples":
        """Of the examples that cannot be told apart the last stays, so a use takes its newest label."""
        described = np.hstack([vectors.rows_of(self.neighbours), self.marks]).tolist()
        last = {(word, *use): at for at, (word, use) in enumerate(zip(self.words, described, strict=True))}
        return self.select(np.array(sorted(last.values()), dtype=int))


def labelled_word(contexts: Contexts, positions: list[int]) -> tuple[int, str]:
    """The word's last position and its name: 投げる for 投げてくれた, 炎上 for 炎上する, all of Vue.js."""
    tokens, positions = contexts.tokens, positions.copy()
    is_predicate = contexts.has(Trait.VERB | Trait.ADJECTIVE)
    content = [each for each in positions if contexts.has(Trait.TOPICAL)[each]]
    content = content or [each for each in positions if contexts.has(Trait.CONTENT)[each]]
    # What follows the main predicate is an auxiliary, even if it is tagged as a verb.
    if predicates := list(takewhile(lambda each: is_predicate[each], reversed(content))):
        positions = predicates[-1:]
    while content and positions[-1] > content[-1] and tokens.form(positions[-1]).tag.startswith(_ENDINGS):
        positions.pop()
    *leading, last = map(tokens.form, positions)
    return positions[-1], plain(
        "".join(form.surface for form in leading) + last.lemma
    ) if leading else last.norm
