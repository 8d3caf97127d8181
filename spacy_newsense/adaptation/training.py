"""`newsense train` in Python: a model for one's own field, from the bundled one and one's own files."""

import dataclasses
from collections.abc import Callable, Iterable
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..errors import InputError, ModelError, fail
from ..messages import _
from ..model import Model, library_versions
from ..parallel import Workers
from ..readers import Coverage, find_files, read_batches
from ..readers.finding import Location, paths_of
from ..readers.labels import Label, read_labels
from ..store.folder import load_model, load_to_train, save_model
from ..store.replacing import is_model, prepare_destination
from ..text.context import Contexts
from ..text.corpus_statistics import merged
from ..text.tokenizer import tokenize
from .corpus import SHARD_CHARACTERS, gather
from .teaching import SpanLabel, teach, without_rows


def train(
    out: Location,
    *,
    corpus: Location | Iterable[Location] = (),
    labels: Location | Iterable[Location] = (),
    model_path: Location | None = None,
    replace: bool = False,
    excluded: Callable[[Path], bool] = lambda path: False,
    coverage: Coverage | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    on_progress: Callable[[str], object] = lambda status: None,
) -> Model:
    """Adds a corpus, labels or both to the model at `out`, or makes one there.

    A new model starts from the one at `model_path`, or the bundled one. So does one that is to `replace`
    the model at `out`. The corpus's files for which `excluded` is true are not read, and `coverage`
    learns what else is left out.

    The work is shared among `workers` processes (None: one a core), or the workers of the Dask `scheduler`
    at that address. Any bad file raises InputError and leaves `out` as it was.
    """
    corpus_paths, label_paths = paths_of(corpus or ()), paths_of(labels or ())
    # Whatever can be refused is refused before the long part.
    folder = prepare_destination(Path(out))
    base = _starting_point(folder, model_path, replace)
    if not (corpus_paths or label_paths or base):
        raise InputError(_("There is nothing to learn from. Give a corpus, labels, or both."))
    model, sheet = (load_model(), None) if base is None else load_to_train(base)
    rows = (read_labels(sheet) if sheet else []) + [row for path in label_paths for row in _labels_in(path)]
    model = without_rows(model)
    with threadpool_limits(1):
        if rows:
            on_progress(_("Learning the labels"))
            model = _with_labels(model, rows)
        if corpus_paths:
            files = find_files(
                corpus_paths,
                # The model may lie among the documents.
                excluded=lambda path: excluded(path) or path.resolve().is_relative_to(folder),
                coverage=coverage,
            )
            batches = read_batches(files, SHARD_CHARACTERS, fail, coverage=coverage)
            paragraphs = (passage.text for batch in batches for passage in batch)
            needs_base = not (model.borrows("lexicon") and model.borrows("typos"))
            learnt = gather(
                model,
                base if needs_base else None,
                paragraphs,
                Workers(workers, scheduler),
                seed,
                on_progress,
            )
            learnt = merged([model.corpus, learnt]) if model.corpus else learnt
            additions = dataclasses.replace(model.additions, corpus=learnt, versions=library_versions())
            model = dataclasses.replace(model, additions=additions)
    on_progress(_("Saving"))
    save_model(model, folder)
    return model


def _starting_point(folder: Path, model_path: Location | None, replace: bool) -> Path | None:
    given = None if model_path is None else Path(model_path).expanduser().absolute()
    if replace or not is_model(folder):
        return given
    if given is not None and given.resolve() != folder:
        message = _(
            "{out} is a model already, and starting from {base} would discard what it has learnt. "
            "Leave out --model to train on from {out}, or give --replace."
        )
        raise ModelError(message.format(out=folder, base=model_path))
    return folder


def _labels_in(path: Path) -> list[Label]:
    labels = read_labels(path)
    if not labels:
        message = _("{path}: no row has a sense. Fill in the sense of the rows to learn from.")
        raise InputError(message.format(path=path))
    return labels


def _with_labels(model: Model, labels: list[Label]) -> Model:
    # A document may have many labels.
    numbers = {text: number for number, text in enumerate(dict.fromkeys(each.text for each in labels))}
    spans = [SpanLabel(numbers[each.text], each.start, each.end, each.sense, each.origin) for each in labels]
    return teach(model, list(numbers), Contexts(tokenize(numbers), model.lexicon), spans)
