"""One pass over a corpus, which leaves a sample of every word's uses."""

import io
import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import IO

import numpy as np

from ..annotations.reading import read
from ..entries.units import holding
from ..novelty.judge import Scores
from ..parallel import Workers
from ..readers import Passage
from ..store.folder import load_model
from ..text.tokenizer import tokenize
from .documents import Documents
from .sample import NO_USES, Sample, samples_of

SHARD_CHARACTERS = 200_000


class Survey:
    """The samples stay in memory, and the passages that they point to go to `spool`, a temporary file."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.samples: dict[str, Sample] = {}
        self.documents = Documents()
        self.total_uses = 0
        self._spool = spool

    def read(
        self, shards: Iterable[list[Passage]], model_path: Path | None, workers: Workers
    ) -> Iterator[int]:
        """Yields the number of characters read so far, after each shard."""
        waiting: deque[list[Passage]] = deque()

        def texts() -> Iterator[list[str]]:
            for passages in shards:
                waiting.append(passages)
                yield [passage.text for passage in passages]

        for samples in workers.map(partial(_sample_shard, model_path), texts()):
            self._add(waiting.popleft(), samples)
            yield self.documents.characters

    def sample(self, word: str) -> Sample:
        return self.samples.get(word, NO_USES)

    def words_with(self, min_uses: int) -> list[str]:
        """Sorted, so that sums over the words are rounded alike however the corpus was cut."""
        return sorted(word for word, sample in self.samples.items() if sample.uses >= min_uses)

    def passage(self, offset: int) -> Passage:
        self._spool.seek(offset)
        return pickle.load(self._spool)

    def _add(self, passages: list[Passage], samples: dict[str, Sample]) -> None:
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


def _sample_shard(model_path: Path | None, texts: list[str]) -> dict[str, Sample]:
    model = load_model(model_path)
    contexts = model.contexts(tokenize(texts))
    reading = read(model, contexts)
    units = holding(reading.units, len(contexts.tokens))[contexts.targets]
    scores = Scores._make(np.append(values, np.nan)[units] for values in reading.scores)
    return samples_of(contexts, contexts.targets, scores)
