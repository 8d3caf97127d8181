"""`newsense train` in Python: a model for one's own domain, from the bundled one and one's own files."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..errors import InputError, fail
from ..model import Card, Model, library_versions
from ..parallel import Workers
from ..readers import find_files, read_batches
from ..readers.finding import Location, paths_of
from ..readers.labels import Label, read_labels
from ..store.folder import check_destination, load_model, save_model
from ..text.context import Contexts
from ..text.tokenizer import tokenize
from .corpus import SHARD_CHARACTERS, learn_domain
from .teaching import SpanLabel, teach


def train(
    out: Location,
    *,
    corpus: Location | Iterable[Location] = (),
    labels: Location | Iterable[Location] = (),
    model_path: Location | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    on_progress: Callable[[str], object] = lambda status: None,
) -> Model:
    """Writes a model to `out`: the one at `model_path`, or the bundled one, plus a corpus, labels or both.

    The work is shared among `workers` processes (None: one a core), or the workers of the Dask `scheduler`
    at that address. Any bad file raises InputError and leaves `out` as it was.
    """
    corpus_paths, label_paths = paths_of(corpus or ()), paths_of(labels or ())
    if not corpus_paths and not label_paths:
        raise InputError("There is nothing to learn from. Give a corpus, labels, or both.")
    # Whatever can be refused is refused before the long part.
    check_destination(Path(out))
    base = None if model_path is None else Path(model_path).absolute()
    model = load_model(base)
    rows = [label for path in label_paths for label in _labels_in(path)]
    with threadpool_limits(1):
        if corpus_paths:
            batches = read_batches(find_files(corpus_paths), SHARD_CHARACTERS, fail)
            shards = ([passage.text for passage in batch] for batch in batches)
            model = learn_domain(base, shards, Workers(workers, scheduler), seed, on_progress)
        if rows:
            on_progress("Learning the labels")
            spans = [
                SpanLabel(number, row.start, row.end, row.sense, row.origin)
                for number, row in enumerate(rows)
            ]
            model = teach(model, Contexts(tokenize(row.text for row in rows), model.lexicon), spans)
    # By name only: a model may be shared, and a full path tells who made it and where.
    added = [f"The user's corpus: {path.absolute().name}" for path in corpus_paths]
    added += [f"The user's labels: {path.name}" for path in label_paths]
    model = replace(model, card=Card([*model.card.sources, *added], model.card.notice, library_versions()))
    on_progress("Saving")
    save_model(model, Path(out))
    return model


def _labels_in(path: Path) -> list[Label]:
    labels = read_labels(path)
    if not labels:
        raise InputError(f"{path}: no row has a sense. Fill in the sense of the rows to learn from.")
    return labels
