"""Discovery from end to end: survey the corpus, judge each word, and describe the best."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryFile

from threadpoolctl import threadpool_limits

from ..errors import InputError, fail
from ..parallel import Workers
from ..readers import find_files, read_batches
from ..readers.finding import Location
from ..store.folder import load_model
from .describing import Describer
from .findings import Discovery, Method
from .paper_rule import judge_by_paper
from .ranking import best_first, judge_by_evidence
from .survey import SHARD_CHARACTERS, Survey

TOP = 50
MIN_USES = 5


def discover(
    paths: Location | Iterable[Location],
    *,
    model_path: Location | None = None,
    method: Method | str = Method.DEFAULT,
    top: int | None = TOP,
    min_uses: int = MIN_USES,
    stdin_name: str = "-",
    workers: int | None = None,
    scheduler: str | None = None,
    on_error: Callable[[InputError], object] = fail,
    on_progress: Callable[[str], object] = lambda status: None,
) -> Discovery:
    """Ranks the words of some files or folders by the evidence that they have a new sense there.

    Every word with `min_uses` uses is scored, and the `top` are described (None: all). The work is shared
    among `workers` processes (None: one a core), or the workers of the Dask `scheduler` at that address.
    An unreadable file raises InputError, unless `on_error` takes it, in which case the others are read.
    """
    if method not in list(Method):
        raise InputError(f"The method must be {' or '.join(Method)}, not {method!r}.")
    if min_uses < 1 or (top is not None and top < 1):
        raise InputError(f"top and min_uses must be at least 1, not {top} and {min_uses}.")
    # Absolute, because a cluster's workers have a working folder of their own.
    folder = None if model_path is None else Path(model_path).absolute()
    model = load_model(folder)
    files = find_files(paths)
    # On matrices this small, BLAS's threads only wait for each other.
    with TemporaryFile() as spool, threadpool_limits(1):
        survey = Survey(spool)
        for characters in survey.read(
            read_batches(files, SHARD_CHARACTERS, on_error, stdin_name=stdin_name),
            folder,
            Workers(workers, scheduler),
        ):
            on_progress(f"Read {characters:,} characters")
        on_progress("Ranking the words")
        samples = survey.words_with(min_uses)
        if method == Method.PAPER:
            verdicts = judge_by_paper(samples, model)
        else:
            verdicts = judge_by_evidence(samples, survey.total_uses, model)
        listed = best_first(verdicts)[:top]
        describer = Describer(survey, model)
        findings = []
        for word in listed:
            findings.append(describer.finding(word, verdicts[word]))
            on_progress(f"Described {len(findings):,} of {len(listed):,} words")
    return Discovery(findings, len(verdicts), survey.characters, Method(method))
