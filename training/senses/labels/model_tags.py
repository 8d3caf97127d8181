"""Model-labelled senses of uses in the raw corpora, stored by their place and never with their text."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ...data.corpus import Shard
from ..dictionary import Dictionary, SenseId

TAGS = Path(__file__).parent / "model_tags.tsv"


def locate_tags(dictionary: Dictionary, shards: Iterable[Shard], first: int) -> dict[int, SenseId]:
    """The tags by position, in the shards' tokens joined in order from position `first`.

    A tag is left out where the corpus no longer has its word at its offset.
    """
    by_paragraph = defaultdict(list)
    for line in TAGS.read_text(encoding="utf-8").splitlines()[1:]:
        source, document, paragraph, start, word, label = line.split("\t")
        name, _, number = label.rpartition("#")
        if entry := dictionary.named(name):
            by_paragraph[source, document, int(paragraph)].append(
                (int(start), word, SenseId(entry.number, int(number)))
            )
    tags = {}
    for shard in shards:
        tokens = shard.tokens()
        paragraphs = ((name, number) for name, count in shard.documents() for number in range(count))
        source = shard.source
        for text, place in enumerate(paragraphs):
            for offset, word, sense in by_paragraph.get((source, *place), ()):
                for position in tokens.overlapping(text, offset, offset + 1):
                    if tokens.form(position).norm == word:
                        tags[first + position] = sense
        first += len(tokens)
    return tags
