"""`newsense train` in Python: a model for one's own field, from the bundled one and one's own files."""

import dataclasses
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..errors import InputError, ModelError, fail
from ..messages import _
from ..model import Model, library_versions
from ..parallel import Workers
from ..readers import Coverage, find_files, read_batches
from ..readers.finding import Location, paths_of
from ..readers.labels import Label, Sheet, read_labels, read_sheet
from ..store.folder import load_model, load_to_train, write_model
from ..store.replacing import destination, is_model
from ..store.sheet import SHEET
from ..text.context import Contexts
from ..text.corpus_statistics import merged
from ..text.tokenizer import tokenize
from .corpus import SHARD_CHARACTERS, gather
from .sense_names import refuse_mistyped_names
from .teaching import SpanLabel, teach, without_rows


def train(
    out: Location,
    *,
    corpus: Location | Iterable[Location] = (),
    labels: Location | Iterable[Location] = (),
    model_path: Location | None = None,
    replace: bool = False,
    excluded: Callable[[Path], bool] = lambda path: False,
    included: Callable[[Path], bool] = lambda path: False,
    coverage: Coverage | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    on_progress: Callable[[str], object] = lambda status: None,
) -> Model:
    """Adds a corpus, labels or both to the model at `out`, or makes one there.

    A new model starts from the one at `model_path`, or the bundled one. So does one that is to `replace`
    the model at `out`. The corpus's files for which `excluded` is true are not read, those in its folders
    for which `included` is true are read whatever their suffix, and `coverage` learns what is left out.

    The work is shared among `workers` processes (None: one a core), or the workers of the Dask `scheduler`
    at that address. Any bad file raises InputError and leaves `out` as it was. If another run is
    training `out`, this one waits for it.
    """
    corpus_paths, label_paths = paths_of(corpus or ()), paths_of(labels or ())
    waiting = _("Waiting for another run that is training {path}").format(path=out)
    with destination(Path(out), lambda: on_progress(waiting)) as folder, threadpool_limits(1):
        # Whatever can be refused is refused before the long part.
        base = _starting_point(folder, model_path, replace)
        if not (corpus_paths or label_paths or base):
            raise InputError(_("There is nothing to learn from. Give a corpus, labels, or both."))
        start, sheet_path = (load_model(), None) if base is None else load_to_train(base)
        start, sheet_paths = without_rows(start), [sheet_path] if sheet_path else []
        if replace:
            start, sheet_paths, label_paths = _keeping_own_labels(start, folder, sheet_paths, label_paths)
        given = [label for path in label_paths for label in _labels_in(path)]

        def taught() -> Model:
            on_progress(_("Learning the labels"))
            return _with_labels(start, [label for path in sheet_paths for label in read_labels(path)] + given)

        sheet, model = _last_sheet(sheet_paths), taught()
        if corpus_paths:
            coverage = coverage or Coverage()
            files = find_files(
                corpus_paths,
                # The model may lie among the documents.
                excluded=lambda path: excluded(path) or path.resolve().is_relative_to(folder),
                included=included,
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
            # Its user may have worked on the sheet meanwhile.
            if (edited := _last_sheet(sheet_paths)) != sheet:
                sheet, model = edited, taught()
            learnt = merged([model.corpus, learnt]) if model.corpus else learnt
            additions = dataclasses.replace(model.additions, corpus=learnt, versions=library_versions())
            model = dataclasses.replace(model, additions=additions)
        on_progress(_("Saving"))
        write_model(model, folder, sheet)
    return model


def _last_sheet(paths: list[Path]) -> Sheet | None:
    return read_sheet(paths[-1]) if paths else None


def _keeping_own_labels(
    start: Model, folder: Path, sheets: list[Path], labels: list[Path]
) -> tuple[Model, list[Path], list[Path]]:
    """The sheet of the model that is replaced stands for all its labels, though format 1's have no row.

    If `labels` names it, the starting model gains those, and it moves from `labels` to `sheets`.
    """
    with suppress(ModelError):  # A damaged model's sheet is a file like any other.
        if any(path.resolve().parent == folder for path in labels):
            old, sheet = load_to_train(folder)
            own = sheet or folder / SHEET
            others = [path for path in labels if path.resolve() != own.resolve()]
            rowless = without_rows(old).additions.examples
            if others != labels and (sheet or rowless):
                if rowless and (examples := start.additions.examples):
                    rowless = examples.joined(rowless).distinct(start.lexicon.vectors)
                additions = dataclasses.replace(start.additions, examples=rowless or start.additions.examples)
                start = dataclasses.replace(start, additions=additions)
                if sheet:
                    return start, [*sheets, sheet], others
                return start, sheets, labels if own.exists() else others
    return start, sheets, labels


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
    if not labels:
        return model
    # A document may have many labels.
    numbers = {text: number for number, text in enumerate(dict.fromkeys(each.text for each in labels))}
    spans = [SpanLabel(numbers[each.text], each.start, each.end, each.sense, each.origin) for each in labels]
    contexts = Contexts(tokenize(numbers), model.lexicon)
    refuse_mistyped_names(model.dictionary, contexts, spans)
    return teach(model, list(numbers), contexts, spans)
