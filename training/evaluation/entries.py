"""Step `evaluate-entries`: how many words of held-out Tatoeba sentences get their indexed entry."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from spacy_newsense.entries import EntryFinder
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import SplitMode, tokenize

from ..dictionary.built import load_entries
from ..entries.index import Sentence, Word, indexed_sentences, split_of
from .results import table, write_results

# Single kana and the copula, which would flatter any tool.
_TRIVIAL = re.compile("[ぁ-ん]|だっ.*|です.*|でした.*|だな|だら|なら")


class Outcome(StrEnum):
    RIGHT = "Its entry comes first"
    CANDIDATE = "Its entry is a later candidate"
    INNER = "It has its entry, inside a compound or an expression that the index lacks"
    WRONG = "Anything else"


class Unit(NamedTuple):
    start: int
    end: int
    entries: tuple[int, ...]
    is_inner: bool


def main(data: Path, build: Path) -> None:
    finder = load_part(EntryFinder, build / "entries", "entries")
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    indexed = indexed_sentences(data, load_entries(build).values())
    sentences = [each for each in indexed if split_of(each.text) == "reported"]
    texts = [each.text for each in sentences]
    long, short = (units_in(finder, lexicon, texts, mode) for mode in ("C", "A"))
    counts = Counter(outcome for _, _, outcome in outcomes(sentences, long))
    rows = [
        [each.value, counts[each], counts.total(), counts[each] / max(counts.total(), 1)] for each in Outcome
    ]
    pairs = [
        [{unit for unit in each if not unit.is_inner} for each in both]
        for both in zip(long, short, strict=True)
    ]
    same, either = (sum(len(join(*each)) for each in pairs) for join in (set.intersection, set.union))
    rows.append(["Units that split modes A and C agree on", same, either, same / max(either, 1)])
    write_results(
        build,
        "entries",
        {str(name): values for name, *values in rows},
        [table("Words of held-out Tatoeba sentences", ["Outcome", "Count", "Of", "Share"], rows)],
    )


def units_in(finder: EntryFinder, lexicon: Lexicon, texts: list[str], mode: SplitMode) -> list[list[Unit]]:
    tokens = tokenize(texts, mode)
    found: list[list[Unit]] = [[] for _ in texts]
    for is_inner, units in enumerate(finder.find(Contexts(tokens, lexicon))):
        bounds = units.candidates.unit.searchsorted(np.arange(len(units.first) + 1)).tolist()
        entries = units.candidates.entry.tolist()
        places = zip(
            tokens.text_of(units.first).tolist(), units.start.tolist(), units.end.tolist(), strict=True
        )
        for unit, (text, start, end) in enumerate(places):
            found[text].append(
                Unit(start, end, tuple(entries[bounds[unit] : bounds[unit + 1]]), bool(is_inner))
            )
    return found


def outcomes(sentences: list[Sentence], found: list[list[Unit]]) -> Iterator[tuple[Sentence, Word, Outcome]]:
    """Of the words whose entry JMdict still has. The index counts a word's endings with it."""
    for sentence, units in zip(sentences, found, strict=True):
        for word in sentence.words:
            if word.entries and not _TRIVIAL.fullmatch(sentence.text[word.start : word.end]):
                yield (
                    sentence,
                    word,
                    _outcome(word, [each for each in units if word.start <= each.start < word.end]),
                )


def _outcome(word: Word, units: list[Unit]) -> Outcome:
    first = [each for each in units if each.entries[0] in word.entries]
    if first:
        return Outcome.INNER if all(each.is_inner for each in first) else Outcome.RIGHT
    is_candidate = any(set(each.entries) & set(word.entries) for each in units if not each.is_inner)
    return Outcome.CANDIDATE if is_candidate else Outcome.WRONG


if __name__ == "__main__":
    typer.run(main)
