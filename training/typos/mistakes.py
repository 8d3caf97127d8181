"""Texts with one known error each: real ones, textbook ones and artificial ones."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from spacy_newsense.text.kana import KANJI
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY, Form
from spacy_newsense.typos.doublings import LONGEST_DOUBLING

from ..evaluation.clean_sets import half_of
from ..network.errors import ErrorMaker

_MARKED = re.compile(r"(.*)\{(.+)\|(.+)\}(.*)")
_DOUBLED_SHARE = 0.012


class KnownError(NamedTuple):
    wrong: str
    right: str
    start: int  # In `wrong`.
    end: int
    kind: str = ""
    source: str = ""
    is_in_corpora: bool = False  # Its source's manual is.

    def touches(self, start: int, end: int) -> bool:
        """A flag beside a dropped character touches it. Any other error it must overlap."""
        is_gap = self.start == self.end
        return start < self.end + is_gap and end > self.start - is_gap


def real_errors(data: Path, half: str) -> list[KnownError]:
    """They are split by source, so that tuning never sees a reported project's habits."""
    fields = (*KnownError._fields[:-1], "source_in_corpora")
    return [
        KnownError._make(row[name] for name in fields)
        for path in data.glob("evaluation/real_typos.jsonl")
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
        if half_of(row["source"]) == half
    ]


def textbook_errors(path: Path) -> Iterator[KnownError]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#") and (marked := _MARKED.fullmatch(line)):
            before, wrong, right, after = marked.groups()
            texts = before + wrong + after, before + right + after
            yield KnownError(*texts, len(before), len(before + wrong), "conversion", "textbook")


def artificial_errors(texts: list[str], maker: ErrorMaker) -> Iterator[KnownError]:
    tokens, start = tokenize(texts), 1
    for end in tokens.text_ends.tolist():
        # Spaces go back in, or the judge would learn that text without them has errors.
        forms = []
        for position in range(start, end):
            if position > start and tokens.starts[position] > tokens.end(position - 1):
                forms.append(BOUNDARY._replace(surface=" "))
            forms.append(tokens.form(position))
        start = end + 1
        if maker.random.random() < _DOUBLED_SHARE:
            yield from _doubled(forms, maker.random)
            continue
        written, mistakes = maker.corrupt(forms, 1)
        for first, last, replacement, _ in mistakes:
            yield KnownError(written, written[:first] + replacement + written[last:], first, last)


def _doubled(forms: list[Form], random: Random) -> Iterator[KnownError]:
    """A noun, or the phrase that it begins, written twice. The network learns only shorter doublings."""
    surfaces = [each.surface for each in forms]
    if nouns := [
        place for place, each in enumerate(forms) if "普通名詞" in each.tag and KANJI.search(each.surface)
    ]:
        first = random.choice(nouns)
        end = first + random.randint(1, LONGEST_DOUBLING)
        before, phrase, after = (
            "".join(each) for each in (surfaces[:first], surfaces[first:end], surfaces[end:])
        )
        if phrase.isalpha():
            right = before + phrase + after
            yield KnownError(before + 2 * phrase + after, right, len(before), len(before + 2 * phrase))
