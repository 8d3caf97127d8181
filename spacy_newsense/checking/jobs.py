"""The work of `check` and `senses`: files in, located results out, in the order of the files."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..annotations.annotator import Annotator
from ..annotations.options import Options
from ..errors import InputError
from ..parallel import Workers
from ..readers import Coverage, Passage, read_batches
from ..readers.opening import STDIN
from ..reports.records import Finding, SenseRecord
from ..store.folder import load_model
from ..text.context import Contexts
from ..text.tokenizer import tokenize
from ..typos.repeats import LONGEST_DOCUMENT, Repeats
from .settings import Settings, SettingsFinder

Record = TypeVar("Record")

_BATCH_CHARACTERS = 50_000
# Less text than this is done sooner than worker processes start.
_PARALLEL_CHARACTERS = 300_000


class Batch(NamedTuple):
    passages: list[Passage]
    documents: list[Repeats]  # That of each passage.
    settings: Settings


def batches_of(
    files: Iterable[Path],
    finder: SettingsFinder,
    stdin_name: str,
    on_error: Callable[[InputError], None],
    coverage: Coverage | None = None,
) -> Iterator[Batch]:
    """Bad settings and a bad model are reported by this call, before any file is read."""
    runs = groupby(files, lambda file: finder.of(Path(stdin_name) if file == STDIN else file))
    groups = [(settings, list(group)) for settings, group in runs]
    for settings, _ in groups:
        load_model(settings.model_path)

    def documents(group: list[Path]) -> Iterator[list[Passage]]:
        for file in group:
            yield from read_batches(
                [file], LONGEST_DOCUMENT, on_error, stdin_name=stdin_name, coverage=coverage
            )

    return chain.from_iterable(_batches(documents(group), settings) for settings, group in groups)


def _batches(documents: Iterable[list[Passage]], settings: Settings) -> Iterator[Batch]:
    batch, size = Batch([], [], settings), 0
    for passages in documents:
        repeats = Repeats.of(passage.text for passage in passages)
        for passage in passages:
            batch.passages.append(passage)
            batch.documents.append(repeats)
            size += len(passage.text)
            if size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = Batch([], [], settings), 0
    if batch.passages:
        yield batch


def run(
    job: Callable[[Batch], list[Record]], batches: Iterator[Batch], workers: int | None
) -> Iterator[Record]:
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        size += sum(len(passage.text) for passage in batch.passages)
        if size > _PARALLEL_CHARACTERS:
            return chain.from_iterable(Workers(workers).map(job, chain(first, batches)))
    return chain.from_iterable(map(job, first))


def find_typos(batch: Batch) -> list[Finding]:
    annotator, contexts = _prepare(batch)
    uses, typos = (
        annotator.annotate(contexts, batch.documents)
        if batch.settings.new_senses
        else ([], annotator.typos(contexts, batch.documents))
    )
    spans = [(typo.text, typo.start, typo.end, list(typo.suggestions), typo.score) for typo in typos]
    spans += [
        (use.text, use.start, use.end, [], use.new_sense_score or 0.0) for use in uses if use.is_new_sense
    ]
    return [
        Finding(passage.locate(start, end), passage.excerpt(start, end), suggestions, score)
        for text, start, end, suggestions, score in sorted(spans)
        if (passage := batch.passages[text]).is_checked(start)
    ]


def find_senses(batch: Batch, explain: bool) -> list[SenseRecord]:
    annotator, contexts = _prepare(batch)
    return [
        SenseRecord(
            batch.passages[use.text].locate(use.start, use.end),
            use.sense,
            use.gloss,
            use.confidence,
            use.new_sense_score,
            use.is_new_sense,
            annotator.explain(contexts, use.position) if explain else None,
        )
        for use in annotator.annotate(contexts, batch.documents).uses
    ]


def _prepare(batch: Batch) -> tuple[Annotator, Contexts]:
    annotator = _annotator(batch.settings)
    return annotator, annotator.contexts(tokenize(passage.text for passage in batch.passages))


@cache
def _annotator(settings: Settings) -> Annotator:
    options = Options(
        targets=settings.targets,
        new_sense_threshold=settings.new_sense_threshold,
        typo_threshold=settings.typo_threshold,
        allow=settings.allow,
    )
    return Annotator(load_model(settings.model_path), options)
