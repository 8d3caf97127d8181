"""Which of the corpora count as ordinary use, which as a field's, and which part is held out."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_newsense.text.tokens import Tokens

from ..data.corpus import Shard, shards_in

# Their jargon is to count as new.
_FIELD_DOMAINS = {"software", "law"}
_FIELD_SOURCES = {"essays", "white_papers"}
# A large source with a narrow or dated vocabulary weighs less, and only so many of its shards are read.
_NARROW = {
    "aozora": (0.4, 14),
    "diet": (0.7, 16),
    "economy_watchers": (0.3, 5),
    "scp_articles": (0.6, 6),
    "scp_translated": (0.6, 6),
    "statutes": (0.5, 4),
    "white_papers": (0.3, 2),
    "wikipedia_kyoto": (0.4, 10),
}
_HELD_OUT_TOKENS = 25_000  # Of each source, times its weight.
_MOST_HELD_OUT = 0.2  # Of a shard.


class Source(NamedTuple):
    shards: list[Shard]
    weight: float

    def learnt(self) -> Iterator[Tokens]:
        first = self.shards[0].tokens()
        yield texts_of(first, self._held_out_texts(first), len(first.text_ends))
        yield from (shard.tokens() for shard in self.shards[1:])

    def held_out(self) -> Tokens:
        """The start of the source, so that at most one document is on both sides."""
        first = self.shards[0].tokens()
        return texts_of(first, 0, self._held_out_texts(first))

    def _held_out_texts(self, tokens: Tokens) -> int:
        size = min(_HELD_OUT_TOKENS * self.weight, _MOST_HELD_OUT * len(tokens))
        return int(tokens.text_ends.searchsorted(size))


def ordinary_sources(build: Path) -> list[Source]:
    return _sources([shard for shard in shards_in(build) if not _is_of_a_field(shard)])


def field_sources(build: Path) -> list[Source]:
    return _sources([shard for shard in shards_in(build) if _is_of_a_field(shard)])


def texts_of(tokens: Tokens, first: int, end: int) -> Tokens:
    """A range of the texts, with only the forms that they have."""
    bounds = np.append(0, tokens.text_ends)
    kept = slice(bounds[first], bounds[end] + 1)
    used, form_ids = np.unique(tokens.form_ids[kept], return_inverse=True)
    forms = [tokens.forms[form_id] for form_id in used.tolist()]
    return Tokens(forms, form_ids, tokens.starts[kept], tokens.text_ends[first:end] - bounds[first])


def _is_of_a_field(shard: Shard) -> bool:
    return shard.domain in _FIELD_DOMAINS or shard.source in _FIELD_SOURCES


def _sources(shards: list[Shard]) -> list[Source]:
    sources = []
    for name, group in groupby(shards, key=lambda shard: shard.source):
        own = list(group)
        weight, most = _NARROW.get(name, (1.0, len(own)))
        spread = np.linspace(0, len(own) - 1, min(most, len(own))).astype(int)
        sources.append(Source([own[number] for number in spread], weight))
    return sources
