"""What the judge learns from: the sites of running text, and those at known errors."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.judge import TypoModel
from spacy_newsense.typos.terms import Terms

from ..evaluation.known_errors import Flag
from .confusions import Slips
from .mistakes import Mistake
from .prose import WRITTEN, Paragraph, Verdicts, author_of

_TEXTS_AT_ONCE = 500
# Beside an artificial error.
_REAL_WEIGHT, _IN_CORPORA_WEIGHT, _WRITTEN_WEIGHT = 6.0, 3.0, 3.0
_PROSE_WEIGHT, _WRITTEN_PROSE_WEIGHT = 5.0, 20.0
_USUAL_SIZE = 200_000  # Characters. A larger source weighs less a character, so that no author rules.


class Case(NamedTuple):
    """One site."""

    flags: list[Flag]  # One for each correction.
    features: Floats  # `CorrectionFeatures.matrix`
    source: str = ""
    is_error: bool = False
    mends: Sequence[bool] = ()  # For each correction, where the right text is known.
    weight: float = 1.0


class Reader(NamedTuple):
    typos: TypoModel
    lexicon: Lexicon
    network: Network
    slips: Slips

    def cases(self, texts: Sequence[Paragraph]) -> Iterator[Case]:
        """An author's text is read as if nobody knew the slips of that author, which holds for every user."""
        for author, run in groupby(range(len(texts)), lambda number: author_of(texts[number].source)):
            typos, numbers = replace(self.typos, confusions=self.slips.confusions(author)), list(run)
            for offset in numbers[::_TEXTS_AT_ONCE]:
                yield from self._cases(
                    typos, texts[offset : min(offset + _TEXTS_AT_ONCE, numbers[-1] + 1)], offset
                )

    def _cases(self, typos: TypoModel, texts: Sequence[Paragraph], offset: int) -> Iterator[Case]:
        tokens = tokenize([each.text for each in texts])
        contexts = Contexts(tokens, self.lexicon, self.network)
        terms = Terms(contexts, [each.repeats for each in texts], None)
        for sites, features in typos.described(contexts, terms):
            start, matrix = 0, features.matrix()
            for site in sites:
                text = offset + int(tokens.text_of(np.array(site.first)))
                flags = [
                    Flag(text, int(tokens.starts[each.first]), tokens.end(each.last), each.text)
                    for each in site.corrections
                ]
                yield Case(flags, matrix[start : start + len(flags)])
                start += len(flags)

    def at_mistakes(self, mistakes: Sequence[Mistake]) -> Iterator[Case]:
        texts = [Paragraph(each.source, "", 0, each.error.wrong, each.repeats) for each in mistakes]
        for case in self.cases(texts):
            mistake = mistakes[case.flags[0].text]
            error = mistake.error
            mends = [
                f"{error.wrong[: each.start]}{each.suggestion}{error.wrong[each.end :]}" == error.right
                for each in case.flags
            ]
            if any(mends) or any(error.touches(each.start, each.end) for each in case.flags):
                yield case._replace(
                    source=mistake.source, is_error=True, mends=mends, weight=weight_of(mistake)
                )


def weight_of(mistake: Mistake) -> float:
    if mistake.error.kind == "artificial":
        return 1.0
    return (
        _WRITTEN_WEIGHT
        if mistake.source == WRITTEN
        else _IN_CORPORA_WEIGHT
        if mistake.is_in_corpora
        else _REAL_WEIGHT
    )


def prose_weights(prose: Iterable[Paragraph]) -> tuple[dict[str, float], float]:
    """Of each source's sites, and the weighted number of all the characters."""
    sizes: Counter[str] = Counter()
    for each in prose:
        sizes[each.source] += len(each.text)
    weights = {source: _PROSE_WEIGHT * min(_USUAL_SIZE / size, 2) ** 0.5 for source, size in sizes.items()}
    weights[WRITTEN] = _WRITTEN_PROSE_WEIGHT
    return weights, sum(weights[source] * size for source, size in sizes.items())


def labelled(cases: Sequence[Case], prose: Sequence[Paragraph], verdicts: Verdicts) -> Iterator[Case]:
    """Edited text has real errors too, and the judge must not learn that they are right."""
    weights, _ = prose_weights(prose)
    # What one source keeps writing is one habit, and not so many proofs that such a place is right.
    habits = [
        (prose[text].source, prose[text].text[start:end], suggestion)
        for text, start, end, suggestion, _ in (case.flags[0] for case in cases)
    ]
    times = Counter(habits)
    for case, habit in zip(cases, habits, strict=True):
        paragraph = prose[case.flags[0].text]
        is_error = any(verdicts.of(paragraph.place(each.start, each.end)) for each in case.flags)
        yield case._replace(
            source=paragraph.source,
            is_error=is_error,
            mends=[_mends(each, paragraph, verdicts) for each in case.flags],
            weight=_REAL_WEIGHT if is_error else weights[paragraph.source] / times[habit] ** 0.5,
        )


def _mends(flag: Flag, paragraph: Paragraph, verdicts: Verdicts) -> bool:
    text, offset = paragraph.text, paragraph.offset
    return any(
        f"{text[: flag.start]}{flag.suggestion}{text[flag.end :]}"
        == text[: place.start - offset] + replacement + text[place.end - offset :]
        for place, replacement in verdicts.marks_at(paragraph.place(flag.start, flag.end))
    )
