"""Prints uses of polysemous words, in the fixed random order in which the sense sets are labelled."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import spacy
import typer

from spacy_newsense import lookup

from ..data.sources import SourceDocument, documents
from .places import Place, drawn_evenly
from .reading import read_whole

COMMONEST = 10  # Words that random tokens leave out. They are a quarter of all, and mostly easy.
LEAST_SENSES = 4  # In one entry, of a word of the lexical sample.
USES_A_WORD = 10  # Five are labelled. The others stand in for those inside a longer entry.

_CONTENT = ("名詞-普通名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ", "副詞")
_JAPANESE = re.compile("[ぁ-ヺ一-鿿]")

SenseCounts = Callable[[str], list[int]]  # Of each entry that a spelling can be.


class Use(NamedTuple):
    lemma: str  # Spelt as in the text.
    norm: str  # The same for all of a word's spellings.


def content_words(texts: list[SourceDocument]) -> dict[Place, Use]:
    """The tokenizer alone decides, so that no model's answer bears on the draw."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    return {
        Place(texts[number].source, texts[number].id, start, start + len(token)): Use(
            token.lemma_, token.norm_
        )
        for number, offset, doc in read_whole(nlp, (each.text for each in texts))
        for token in doc
        if token.tag_.startswith(_CONTENT) and _JAPANESE.search(token.text)
        for start in [offset + token.idx]
    }


def random_tokens(uses: dict[Place, Use], sense_counts: SenseCounts, count: int) -> list[Place]:
    by_word = _by_word(uses, (place for place, use in uses.items() if sum(sense_counts(use.lemma)) > 1))
    rarer = sorted(by_word.values(), key=len, reverse=True)[COMMONEST:]
    return drawn_evenly((place for own in rarer for place in own), count)


def lexical_sample(uses: dict[Place, Use], sense_counts: SenseCounts, count: int) -> list[Place]:
    by_word = _by_word(uses, uses)
    words = [
        word
        for word, own in by_word.items()
        if len(own) >= USES_A_WORD and max(sense_counts(word), default=0) >= LEAST_SENSES
    ]
    words.sort(key=lambda word: blake2b(word.encode()).digest())
    return [place for word in words[:count] for place in drawn_evenly(by_word[word], USES_A_WORD)]


def _by_word(uses: dict[Place, Use], places: Iterable[Place]) -> dict[str, list[Place]]:
    by_word = defaultdict(list)
    for place in places:
        by_word[uses[place].norm].append(place)
    return by_word


def main(data: Path, count: int, lexical: bool = False, tuning_source: list[str] | None = None) -> None:
    """COUNT tokens, or words for --lexical, of the reported sources or else of the named tuning sources."""
    if tuning_source:
        texts = [each for each in documents(data, "tuning") if each.source in tuning_source]
    else:
        texts = list(documents(data, "reported"))
    text_of, uses = {(each.source, each.id): each.text for each in texts}, content_words(texts)
    sense_counts = cache(lambda word: [len(entry["senses"]) for entry in lookup(word)])
    for place in (lexical_sample if lexical else random_tokens)(uses, sense_counts, count):
        print(*place, *uses[place], place.shown_in(text_of[place.source, place.document]), sep="\t")


if __name__ == "__main__":
    typer.run(main)
