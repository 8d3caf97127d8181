"""`newsense discover`."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..files import write_whole
from ..messages import _
from ..reports.escaping import without_commands
from .check import tell_unread
from .exits import Problems, tell
from .options import ConfigOption, ModelOption, SchedulerOption, StdinFilenameOption, WorkersOption

if TYPE_CHECKING:
    from ..discovery import Discovery


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


# Repeated from `discovery`, which is too heavy to import for every subcommand.
class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


_SECONDS_BETWEEN_LOG_LINES = 10
_FORMATS_BY_SUFFIX = {
    ".txt": Format.TEXT,
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".htm": Format.HTML,
}


def discover(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", readable=False, help="Files, folders, or - for standard input."),
    ],
    against: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            readable=False,
            help="Compare with this corpus, in place of general Japanese. May be repeated.",
        ),
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="How many words to list (50); 0 for all.")
    ] = None,
    new_words: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="How many new words to list apart (20, or none with --top N)."),
    ] = None,
    output_format: Annotated[
        Format | None, typer.Option("--format", help="A table by default. json gives JSON Lines.")
    ] = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            readable=False,
            help="Write to this file, in the format that its suffix tells. May be repeated.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Let the output replace an input or an edited file.")
    ] = False,
    method: Annotated[Method, typer.Option(help="paper applies paper 1's own rule.")] = Method.DEFAULT,
    unlisted: Annotated[
        bool, typer.Option("--unlisted", help="Only uses that fit none of the dictionary's senses.")
    ] = False,
    min_uses: Annotated[int, typer.Option(min=1, metavar="N", help="Leave out words with fewer uses.")] = 5,
    model: ModelOption = None,
    config: ConfigOption = None,
    stdin_filename: StdinFilenameOption = "-",
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Rank the words that a corpus uses in new senses, and group their uses.

    Reads what `check` reads, and JSON Lines with a `text` field. `-o report.html` writes a report in which
    the senses can be named for `newsense train`.
    """
    from ..checking.settings import SettingsFinder
    from ..discovery import search
    from ..readers import Coverage, find_files
    from ..reports.replacing import is_among, is_expendable, refuse_loss

    formats = {output: _checked_format(output, output_format) for output in outputs or ()}
    settings = SettingsFinder(config)
    earlier = [output for output in formats if is_expendable(output)]

    def excluded(path: Path) -> bool:
        # A report that lies in the corpus's folder is no part of the corpus.
        return is_among(path, earlier) or settings.excludes(path)

    if not force and any(output.is_file() for output in formats):
        inputs = find_files([*paths, *(against or ())], excluded=excluded, included=settings.includes)
        for output in formats:
            refuse_loss(output, inputs)
    if new_words is None and top != 0:
        new_words = search.NEW_WORDS if top is None else 0
    problems, coverage = Problems(), Coverage()
    with _progress() as show:
        result = search.discover(
            paths,
            against=against or None,
            model_path=model,
            method=method.value,
            unlisted=unlisted,
            top=search.TOP if top is None else top or None,
            new_words=new_words,
            min_uses=min_uses,
            stdin_name=stdin_filename,
            workers=workers,
            scheduler=scheduler,
            excluded=excluded,
            included=settings.includes,
            coverage=coverage,
            on_error=problems.report,
            on_progress=show,
        )
    tell_unread(coverage, problems, paths)
    # After a mistyped path there is nothing to report, and an earlier report is worth more.
    written = _write(result, formats, force, problems) if result.characters or not problems else []
    if not formats:
        # As bytes, so that no platform rewrites the line ends of a CSV.
        sys.stdout.buffer.write(_report(result, output_format or Format.TEXT, to_file=False))
    _conclude(result, written, min_uses)
    problems.exit_if_any()


def _write(result: "Discovery", formats: dict[Path, Format], force: bool, problems: Problems) -> list[Path]:
    from ..reports.replacing import refuse_loss

    written = []
    for output, its_format in formats.items():
        try:
            if not force:  # Again, since the sheet may have been filled in while the corpus was read.
                refuse_loss(output)
            write_whole(output, _report(result, its_format, to_file=True))
            written.append(output)
        except InputError as error:
            problems.report(error)
    return written


def _conclude(result: "Discovery", written: list[Path], min_uses: int) -> None:
    from ..reports.discovery_text import summary_of

    if not result.characters:
        tell(_("warning: found no Japanese text"))
    elif not result.scored + result.new_scored:
        message = _("warning: no word has {count} uses. Lower --min-uses, or try `newsense senses`.")
        tell(message.format(count=min_uses))
    else:
        message = _("Listed {summary}. Wrote {files}.") if written else _("Listed {summary}.")
        tell(message.format(summary=summary_of(result), files=", ".join(map(str, written))))
        if result.new_scored and not result.new_words:
            tell(_("--new-words N lists the new words."))


@contextmanager
def _progress() -> Iterator[Callable[[str], object]]:
    """A spinner on a terminal, and otherwise a line now and then, as suits a log."""
    from rich.console import Console

    console, last = Console(stderr=True), time.monotonic()

    def log(message: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            tell(message)

    if console.is_terminal:
        with console.status(_("Reading")) as status:
            yield status.update
    else:
        yield log


def _checked_format(output: Path, asked: Format | None) -> Format:
    """Refuses a bad output before the corpus is read, and not minutes later."""
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(_("{path}: the output must be a file in a folder that exists").format(path=output))
    chosen = asked or _FORMATS_BY_SUFFIX.get(output.suffix.lower())
    if chosen is None:
        message = _("{path}: give --format, or one of the suffixes {suffixes}")
        raise InputError(message.format(path=output, suffixes=" ".join(_FORMATS_BY_SUFFIX)))
    return chosen


def _report(result: "Discovery", output_format: Format, *, to_file: bool) -> bytes:
    from ..reports import checksum, concordance, discovery_html, discovery_text

    match output_format:
        case Format.TEXT if to_file:
            text = checksum.with_checksum(f"{discovery_text.tables(result)}\nchecksum ", "\n")
        case Format.TEXT if sys.stdout.isatty():
            text = discovery_text.tables(result, colour=True, width=shutil.get_terminal_size().columns)
        case Format.TEXT:
            text = discovery_text.tables(result)
        case Format.JSON:
            text = discovery_text.json_lines(result)
        case Format.CSV:
            text = concordance.concordance_csv(result)
        case Format.HTML:
            text = discovery_html.html_report(result)
    # A table's cell may be wrapped just before a `::`.
    return (without_commands(text) if output_format is Format.TEXT and not to_file else text).encode()
