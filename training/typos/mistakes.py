"""Texts with one known error each: real ones, model-written ones and artificial ones."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from spacy_newsense.text.kana import KANJI
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY, Form
from spacy_newsense.typos.repeats import Repeats

from ..data.sources import real_typos, role_of
from ..evaluation.known_errors import KnownError, written_errors
from ..network.errors import ErrorMaker
from .broken_words import broken
from .prose import TEXTBOOK, WRITTEN, Paragraph

_ARTIFICIAL_ERRORS = 10_000
_BROKEN_SHARE = 0.12  # Of the sorts that the network has not learnt.
_HABIT_SHARE, _MOST_REPEATS = 0.08, 4  # A writer sometimes makes one slip several times.
_RARE_USES = 60
_SENTENCE = re.compile("[^。]+。?")
_LONGEST_SENTENCE = 100  # Characters.
_MARGIN = 40  # Characters of its paragraph on each side, or standing alone would seem a sign of an error.


class Mistake(NamedTuple):
    error: KnownError
    source: str  # A repository, or a source of prose.
    repeats: Repeats
    is_in_corpora: bool = False  # The corrected sentence may be, which makes it easier.


def real_mistakes(data: Path) -> list[Mistake]:
    """Of the tuning repositories. The files of conversion errors alone do not say what the corpora have."""
    rows = real_typos(data, "tuning")
    in_corpora = {row["source"]: row["source_in_corpora"] for row in rows}
    for path in sorted(data.glob("evaluation/typos_*.jsonl")):
        lines = filter(str.strip, path.read_text(encoding="utf-8").split("\n"))
        rows += [
            row | {"kind": "other"} for row in map(json.loads, lines) if role_of(row["source"]) == "tuning"
        ]
    mistakes: dict[str, Mistake] = {}
    for row in rows:
        error, source = KnownError._make(row[name] for name in KnownError._fields), row["source"]
        mistakes.setdefault(
            error.wrong, Mistake(error, source, Repeats.of([error.wrong]), in_corpora.get(source, True))
        )
    return list(mistakes.values())


def written_mistakes() -> list[Mistake]:
    errors = written_errors(TEXTBOOK)
    return [Mistake(error, WRITTEN, Repeats.of([error.wrong])) for error in errors]


def artificial_mistakes(prose: Sequence[Paragraph], counts: Counter[Form], seed: int) -> list[Mistake]:
    """In sentences of the prose, with a small source drawn more than its share."""
    random, maker = Random(seed), ErrorMaker(counts)
    maker.random.seed(seed)
    sentences = [
        (each, sentence)
        for each in prose
        for sentence in _SENTENCE.finditer(each.text)
        if len(sentence[0]) <= _LONGEST_SENTENCE
    ]
    sizes = Counter(each.source for each, _ in sentences)
    weights = [len(sentence[0]) * sizes[each.source] ** -0.5 for each, sentence in sentences]
    chosen = random.choices(sentences, weights, k=min(_ARTIFICIAL_ERRORS, 4 * len(sentences)))
    cut = int(_BROKEN_SHARE * len(chosen))
    surfaces = {form.surface for form in counts}
    made = [broken(sentence[0], surfaces, random) for _, sentence in chosen[:cut]]
    made += [_corrupted(forms, maker) for forms in _forms([sentence[0] for _, sentence in chosen[cut:]])]
    # An input method seldom offers a rare word first. Where one stands, it is rather a field's term.
    common = {form.surface for form, count in counts.items() if count >= min(_RARE_USES, len(counts) // 2000)}
    rare = {form.surface for form in counts if len(form.surface) > 1 and "普通名詞" in form.tag} - common
    terms = {word for word in rare if KANJI.fullmatch(word)}
    return [
        Mistake(_in_paragraph(error, sentence), each.source, _Miswritten(each.repeats, error, _times(random)))
        for (each, sentence), error in zip(chosen, made, strict=True)
        if error and error.wrong[error.start : error.end] not in terms
    ]


def _in_paragraph(error: KnownError, sentence: re.Match[str]) -> KnownError:
    text, (start, end) = sentence.string, sentence.span()
    before, after = text[max(start - _MARGIN, 0) : start], text[end : end + _MARGIN]
    wrong, right = (before + each + after for each in (error.wrong, error.right))
    return KnownError(wrong, right, len(before) + error.start, len(before) + error.end, error.kind)


def _times(random: Random) -> int:
    return random.randint(2, _MOST_REPEATS) if random.random() < _HABIT_SHARE else 1


class _Miswritten(Repeats):
    """A document as it would be with an error made so many times."""

    def __init__(self, document: Repeats, error: KnownError, times: int) -> None:
        self._document, self._error, self._times = document, error, times

    def count(self, term: str) -> int:
        added = self._error.wrong.count(term) - self._error.right.count(term)
        return max(self._document.count(term) + self._times * added, 0)


def _forms(texts: list[str]) -> Iterator[list[Form]]:
    """With their spaces, or the judge would learn that text without them has errors."""
    tokens, start = tokenize(texts), 1
    for end in tokens.text_ends.tolist():
        forms = []
        for position in range(start, end):
            if position > start and tokens.starts[position] > tokens.end(position - 1):
                forms.append(BOUNDARY._replace(surface=" "))
            forms.append(tokens.form(position))
        start = end + 1
        yield forms


def _corrupted(forms: list[Form], maker: ErrorMaker) -> KnownError | None:
    wrong, edits = maker.corrupt(forms, 1)
    for start, end, replacement, _ in edits:
        return KnownError(wrong, wrong[:start] + replacement + wrong[end:], start, end, "artificial")
    return None
