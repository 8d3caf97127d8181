"""Model-labelled senses of uses in the raw corpora, stored by their place and never with their text."""

from collections import defaultdict
from pathlib import Path

from spacy_newsense.text.tokens import Tokens

from ...data.corpus import Shard
from ..dictionary import Dictionary, SenseId

TAGS = Path(__file__).parent / "model_tags.tsv"


class ModelTags:
    """A row may have several senses, all of which fit."""

    def __init__(self, dictionary: Dictionary, path: Path = TAGS) -> None:
        self._by_paragraph = defaultdict(list)
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            source, document, paragraph, start, word, labels = line.split("\t")
            parts = (label.rpartition("#") for label in labels.split())
            senses = [
                SenseId(e.number, int(number)) for name, _, number in parts if (e := dictionary.named(name))
            ]
            if senses:
                self._by_paragraph[source, document, int(paragraph)].append((int(start), word, senses))

    def locate(self, shard: Shard, tokens: Tokens) -> dict[int, list[SenseId]]:
        """By position. A tag is left out where the corpus no longer has its word at its offset."""
        source = shard.source
        paragraphs = ((source, name, number) for name, count in shard.documents() for number in range(count))
        return {
            position: senses
            for text, place in enumerate(paragraphs)
            for offset, word, senses in self._by_paragraph.get(place, ())
            for position in tokens.overlapping(text, offset, offset + 1)
            if tokens.form(position).norm == word
        }
