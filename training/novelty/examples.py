"""The uses that the judge learns from, with their clues.

Nearly every use in running text is ordinary, so those without a verdict count as weak examples of that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_newsense.arrays import Bools, Ints, Keys, keys_of
from spacy_newsense.expressions import Expressions, covered
from spacy_newsense.novelty.clues import Hints
from spacy_newsense.novelty.judge import Clues
from spacy_newsense.novelty.reference import Reference
from spacy_newsense.novelty.score import clues_in_batches
from spacy_newsense.novelty.surroundings import Surroundings
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Tokens

from . import labels

_PARAGRAPHS_AT_ONCE = 1000


class Origin(IntEnum):
    PROSE = 0  # Held out of the ordinary prose.
    UNSEEN = 1  # The tuning half of the evaluation's running text.
    WRITTEN = 2


class Verdict(IntEnum):
    NONE = 0
    NEW = 1
    ORDINARY = 2
    DOUBTFUL = 3


@dataclass(frozen=True)
class Examples:
    """One row a use."""

    clues: Clues
    documents: Keys  # 0 outside the unseen sources.
    texts: Ints
    starts: Ints
    origins: Ints
    verdicts: Ints
    text_count: int

    @property
    def words(self) -> Keys:
        return self.clues.words

    def select(self, chosen: Ints | Bools) -> "Examples":
        documents, texts, starts, origins, verdicts = (each[chosen] for each in self._columns())
        clues = Clues._make(each[chosen] for each in self.clues)
        return Examples(clues, documents, texts, starts, origins, verdicts, self.text_count)

    def _columns(self) -> tuple[Any, ...]:
        return self.documents, self.texts, self.starts, self.origins, self.verdicts

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        """Numbers the texts on from one part to the next."""
        firsts = np.cumsum([0, *(part.text_count for part in parts)])
        parts = [replace(part, texts=part.texts + first) for part, first in zip(parts, firsts, strict=False)]
        clues = Clues(*map(np.concatenate, zip(*(part.clues for part in parts), strict=True)))
        columns = zip(*(part._columns() for part in parts), strict=True)
        documents, texts, starts, origins, verdicts = map(np.concatenate, columns)
        return cls(clues, documents, texts, starts, origins, verdicts, int(firsts[-1]))


class Reader(NamedTuple):
    """The parts of a model that give the clues."""

    lexicon: Lexicon
    network: Network
    senses: SenseModel
    expressions: Expressions
    reference: Reference
    hints: Hints

    def contexts(self, tokens: Tokens) -> Contexts:
        return Contexts(tokens, self.lexicon, self.network)

    def examples(self, contexts: Contexts, positions: Ints, origin: Origin) -> Examples:
        """Those that get a score, in the order of `positions`."""
        tokens, comparer = contexts.tokens, self.reference.comparer(self.lexicon)
        choices = self.senses.choices(contexts, positions)
        in_expression = covered(self.expressions.find(contexts), len(tokens))
        around = Surroundings.of(contexts, positions, self.senses, choices, in_expression)
        batches = [
            (indices, *map(_compact, clues, Clues._fields))
            for indices, _, clues in clues_in_batches(comparer, self.hints, contexts, positions, around)
        ]
        indices, *columns = map(np.concatenate, zip(*batches, strict=True))
        order = indices.argsort()
        scored, nothing = positions[indices[order]], np.zeros(len(order), dtype=np.int8)
        return Examples(
            Clues(*(each[order] for each in columns)),
            nothing.astype(np.uint64),
            tokens.text_of(scored),
            tokens.starts[scored],
            nothing + origin,
            nothing,
            len(tokens.text_ends),
        )


def written_examples(reader: Reader, cases: list[labels.Case]) -> Examples:
    contexts = reader.contexts(tokenize(case.text for case in cases))
    examples = reader.examples(contexts, labels.positions_of(contexts, cases), Origin.WRITTEN)
    is_new = np.array([case.new for case in cases])[examples.texts]
    return replace(examples, verdicts=np.where(is_new, Verdict.NEW, Verdict.ORDINARY).astype(np.int8))


def unseen_examples(reader: Reader, data: Path) -> Iterator[Examples]:
    verdicts = labels.read_verdicts(labels.TUNING_VERDICTS)
    for source in labels.unseen_sources(data, "tuning"):
        for first in range(0, len(source), _PARAGRAPHS_AT_ONCE):
            paragraphs = source[first : first + _PARAGRAPHS_AT_ONCE]
            contexts = reader.contexts(tokenize(each.text for each in paragraphs))
            examples = reader.examples(contexts, contexts.targets, Origin.UNSEEN)
            places = zip(examples.texts.tolist(), examples.starts.tolist(), strict=True)
            names = (verdicts.get((*paragraphs[text][:3], start), "none") for text, start in places)
            yield replace(
                examples,
                documents=keys_of([f"{each.source} {each.document}" for each in paragraphs])[examples.texts],
                verdicts=np.array([Verdict[name.upper()] for name in names], dtype=np.int8),
            )


def reported_words(lexicon: Lexicon) -> Keys:
    """The judge may learn from no use of these, since it is tested on them."""
    cases = labels.read_sentences(labels.REPORTED_SENTENCES)
    contexts = Contexts(tokenize(case.text for case in cases), lexicon)
    return np.unique(contexts.word[labels.positions_of(contexts, cases)])


def _compact(values: NDArray[Any], name: str) -> NDArray[Any]:
    if name == "words":
        return values
    return values.astype(np.int8 if name.endswith("vectors") else np.float32)
