"""Discovery from end to end: survey the corpus, score each word, and describe the best."""

import os
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from threadpoolctl import threadpool_limits

from ..dictionary.search import search
from ..errors import InputError, fail
from ..messages import _
from ..model import Model
from ..parallel import Workers
from ..readers import Coverage, find_files, read_batches
from ..readers.finding import Location, paths_of
from ..store.folder import load_model
from .comparison import score_by_comparison
from .describing import Describer, unlisted_rows
from .findings import Discovery, Finding, Method
from .paper_rule import score_by_paper
from .ranking import score_by_new_uses
from .sample import Sample
from .survey import SHARD_CHARACTERS, Survey
from .word_scores import WordScore, best_first
from .words import usual_spelling

TOP = 50
NEW_WORDS = 20
MIN_USES = 5


def discover(
    paths: Location | Iterable[Location],
    *,
    against: Location | Iterable[Location] | None = None,
    model_path: Location | None = None,
    method: Method | str = Method.DEFAULT,
    unlisted: bool = False,
    top: int | None = TOP,
    new_words: int | None = NEW_WORDS,
    min_uses: int = MIN_USES,
    stdin_name: str = "-",
    workers: int | None = None,
    scheduler: str | None = None,
    excluded: Callable[[Path], bool] = lambda path: False,
    included: Callable[[Path], bool] = lambda path: False,
    coverage: Coverage | None = None,
    on_error: Callable[[InputError], object] = fail,
    on_progress: Callable[[str], object] = lambda status: None,
) -> Discovery:
    """Ranks the words of some files or folders by the evidence that they have a new sense there.

    They are compared with general Japanese, or else with the files or folders `against`. Every word with
    `min_uses` uses is scored. The `top` known words and the best `new_words` are described (None: all).
    With `unlisted`, only uses that fit none of the dictionary's senses are ranked and grouped.
    The work is shared among `workers` processes (None: one a core), or the workers of the Dask `scheduler`.
    An unreadable file raises InputError, unless `on_error` takes it, in which case the others are read.
    """
    _check(method, top, new_words, min_uses)
    # Absolute, because a cluster's workers have a working folder of their own.
    folder = None if model_path is None else Path(model_path).absolute()
    model = load_model(folder)
    given = [paths_of(each) for each in (paths, against) if each is not None]
    coverage = coverage or Coverage()
    corpora = _apart(
        [find_files(each, excluded=excluded, included=included, coverage=coverage) for each in given]
    )
    # On matrices this small, BLAS's threads only wait for each other.
    with TemporaryFile() as spool, threadpool_limits(1):
        surveys: list[Survey] = []
        for files in corpora:
            before = sum(each.documents.characters for each in surveys)
            surveys.append(Survey(model, spool, unlisted=unlisted))
            shards = read_batches(files, SHARD_CHARACTERS, on_error, stdin_name=stdin_name, coverage=coverage)
            for characters in surveys[-1].read(shards, folder, Workers(workers, scheduler)):
                on_progress(_("Read {count:,} characters").format(count=before + characters))
        survey, other = surveys[0], surveys[1] if against is not None else None
        if other is not None and not other.samples:
            raise InputError(_("The corpus to compare with has no Japanese text."))

        on_progress(_("Ranking the words"))
        words = _words_to_score(survey, model, min_uses)
        if method == Method.PAPER:
            scores = score_by_paper(words, survey, model, other)
        elif other is not None:
            scores = score_by_comparison(words, survey, other, min_uses)
        else:
            scores = score_by_new_uses(words, survey, model)
        known, new = best_first(scores)
        listed = _listable(known, survey, scores)[:top] + _listable(new, survey, scores)[:new_words]
        describer = Describer(model, surveys)
        findings: list[Finding] = []
        for word in listed:
            findings.append(describer.finding(word, scores[word]))
            message = _("Described {count:,} of {total:,} words")
            on_progress(message.format(count=len(findings), total=len(listed)))
    return Discovery(
        findings=[finding for finding in findings if finding.known],
        new_words=[finding for finding in findings if not finding.known],
        scored=len(known),
        new_scored=len(new),
        characters=survey.documents.characters,
        method=Method(method),
        corpus_key=_key_of(given[0]),
        against_characters=None if other is None else other.documents.characters,
        paths=tuple(map(str, given[0])),
        against_paths=() if against is None else tuple(map(str, given[1])),
        min_uses=min_uses,
        unlisted=unlisted,
    )


def _words_to_score(survey: Survey, model: Model, min_uses: int) -> list[int]:
    """A mere form of an entry, which the model read in pieces (ご自分, 寒さ), is no new word."""

    def is_a_form(sample: Sample) -> bool:
        return not sample.is_known and bool(search(model.dictionary, usual_spelling(sample.spellings, None)))

    return [word for word in survey.words_with(min_uses) if not is_a_form(survey.sample(word))]


def _listable(words: list[int], survey: Survey, scores: dict[int, WordScore]) -> list[int]:
    if not survey.unlisted:
        return words
    return [word for word in words if unlisted_rows(survey.sample(word).rows, scores[word]).any()]


def _check(method: Method | str, top: int | None, new_words: int | None, min_uses: int) -> None:
    if method not in list(Method):
        raise InputError(_("The method must be default or paper, not {method}.").format(method=repr(method)))
    for name, value, least in (("top", top, 1), ("new_words", new_words, 0), ("min_uses", min_uses, 1)):
        if value is not None and value < least:
            message = _("{name} must be at least {least}, not {value}.")
            raise InputError(message.format(name=name, least=least, value=value))


def _apart(corpora: list[list[Path]]) -> list[list[Path]]:
    """Where one corpus lies within the other, as a year within an archive, the rest is the other."""
    if len(corpora) == 1:
        return corpora
    names = [set(map(os.path.realpath, files)) for files in corpora]
    if names[0] and names[0] == names[1]:
        raise InputError(_("Both corpora are the same files."))
    outer = 0 if names[1] < names[0] else 1
    corpora[outer] = [path for path in corpora[outer] if os.path.realpath(path) not in names[1 - outer]]
    return corpora


def _key_of(paths: list[Path]) -> str:
    return sha256(b"\0".join(sorted(os.fsencode(os.path.realpath(path)) for path in paths))).hexdigest()[:16]
