"""The judge's lessons: the sites of ordinary text, and those at known errors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Bools, Floats, groups_of
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.corrections import Correction
from spacy_newsense.typos.judge import FOR_EACH_DOUBLING, TypoModel
from spacy_newsense.typos.repeats import Repeats
from spacy_newsense.typos.terms import Terms

from .mistakes import KnownError

_TEXTS_AT_ONCE = 500


class Case(NamedTuple):
    """One site. Its arrays have a value or row for each correction."""

    text: int
    edits: list[tuple[int, int, str]]  # The start, the end and what replaces the span.
    features: Floats
    doubts: Floats  # What the document's habits take from the log odds.
    mends: Bools | None = None  # None where the text is right.
    weight: float = 1.0


class Reader(NamedTuple):
    typos: TypoModel
    lexicon: Lexicon
    network: Network

    def cases(self, texts: Sequence[str], documents: Sequence[Repeats] | None = None) -> Iterator[Case]:
        for offset in range(0, len(texts), _TEXTS_AT_ONCE):
            some = slice(offset, offset + _TEXTS_AT_ONCE)
            tokens = tokenize(texts[some])
            contexts = Contexts(tokens, self.lexicon, self.network)
            terms = Terms(contexts, documents[some] if documents else None, None)
            for sites, features in self.typos.cases(contexts):
                corrections: list[Correction] = [each for site in sites for each in site.corrections.values()]
                for rows in groups_of(features.site):
                    rows = rows[~features.is_variant[rows]]
                    if own := [corrections[row] for row in rows]:
                        yield Case(
                            offset + int(tokens.text_of(np.array(own[0].first))),
                            [
                                (int(tokens.starts[each.first]), tokens.end(each.last), each.text)
                                for each in own
                            ],
                            features.values[rows].astype(np.float32),
                            FOR_EACH_DOUBLING * np.log2(list(map(terms.uses, own)), dtype=np.float32),
                        )

    def cases_at(self, errors: Sequence[KnownError]) -> Iterator[Case]:
        for case in self.cases([each.wrong for each in errors]):
            error = errors[case.text]
            results = (error.wrong[:start] + text + error.wrong[end:] for start, end, text in case.edits)
            mends = np.array([result == error.right for result in results])
            if mends.any() or any(error.touches(start, end) for start, end, _ in case.edits):
                yield case._replace(mends=mends)
