"""One pass over a corpus, which leaves a sample of every word's uses."""

import io
import pickle
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import IO

import numpy as np

from ..model import Model
from ..parallel import Workers
from ..readers import Passage
from ..store.folder import load_model
from ..text.tokenizer import tokenize
from .documents import Documents
from .sample import Sample, blank_rows, samples_of

SHARD_CHARACTERS = 200_000


class Survey:
    """The samples stay in memory, and the passages that they point to go to `spool`, a temporary file."""

    def __init__(self, model: Model, spool: IO[bytes], *, unlisted: bool = False) -> None:
        self.unlisted = unlisted  # Only uses that fit none of the dictionary's senses are searched for.
        self.samples: dict[int, Sample] = {}
        self.documents = Documents()
        self.total_uses = 0
        self._spool = spool
        self._no_uses = Sample(0, False, Counter(), 0, blank_rows(model))

    def read(
        self, shards: Iterable[list[Passage]], model_path: Path | None, workers: Workers
    ) -> Iterator[int]:
        """Yields the number of characters read so far, after each shard."""
        waiting: deque[list[Passage]] = deque()

        def texts() -> Iterator[list[str]]:
            for passages in shards:
                waiting.append(passages)
                yield [passage.text for passage in passages]

        for samples in workers.map(partial(_sample_shard, model_path, self.unlisted), texts()):
            self._add(waiting.popleft(), samples)
            yield self.documents.characters

    def sample(self, word: int) -> Sample:
        return self.samples.get(word, self._no_uses)

    def words_with(self, min_uses: int) -> list[int]:
        """Sorted, so that sums over the words are rounded alike however the corpus was cut."""
        return sorted(word for word, sample in self.samples.items() if sample.uses >= min_uses)

    def passage(self, offset: int) -> Passage:
        self._spool.seek(offset)
        return pickle.load(self._spool)

    def _add(self, passages: list[Passage], samples: dict[int, Sample]) -> None:
        @cache
        def offset_of(number: int) -> int:
            offset = self._spool.tell()
            pickle.dump(passages[number], self._spool)
            return offset

        self._spool.seek(0, io.SEEK_END)
        documents, depths = np.array([self.documents.add(passage) for passage in passages]).T
        for word, sample in samples.items():
            numbers = sample.rows["passage"]
            sample.rows["document"], sample.rows["depth"] = documents[numbers], depths[numbers]
            # Negative until merged, so that only the passages of the rows that survive are written.
            sample.rows["passage"] = ~numbers
            merged = self.samples[word].merged(sample) if word in self.samples else sample
            places = merged.rows["passage"]
            new = places < 0
            places[new] = [offset_of(~place) for place in places[new].tolist()]
            self.samples[word] = merged
            self.total_uses += sample.uses


def _sample_shard(model_path: Path | None, unlisted: bool, texts: list[str]) -> dict[int, Sample]:
    model = load_model(model_path)
    return samples_of(model, model.contexts(tokenize(texts)), unlisted=unlisted)
