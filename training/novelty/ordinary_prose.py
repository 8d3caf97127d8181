"""Which of the corpora count as ordinary use, and which part of them is held out."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rich.progress import track

from spacy_newsense.arrays import Ints
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon

from ..data.corpus import shards_in

# Large sources with a narrow or dated vocabulary weigh less. The white papers are left out, so that
# IT jargon counts as new.
_WEIGHTS = {"aozora": 0.3, "wikipedia_kyoto": 0.3, "economy_watchers": 0.1, "white_papers": 0.0}
_HELD_OUT_SHARE = 0.06


class Prose(NamedTuple):
    contexts: Contexts
    learnt: Ints  # Positions.
    held_out: Ints  # The end of the shard, so that few documents are on both sides.
    weight: float


def ordinary_prose(build: Path, lexicon: Lexicon, task: str) -> Iterator[Prose]:
    for shard in track([shard for shard in shards_in(build) if shard.domain == "general"], task):
        if weight := _WEIGHTS.get(shard.source, 1.0):
            contexts = Contexts(shard.tokens(), lexicon)
            cut = int(len(contexts.targets) * (1 - _HELD_OUT_SHARE * weight))
            yield Prose(contexts, contexts.targets[:cut], contexts.targets[cut:], weight)
