"""`newsense discover`."""

import os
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
from .exits import Problems, tell
from .options import ModelOption, StdinFilenameOption, WorkersOption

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
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many words to list; 0 for all.")] = 50,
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
    method: Annotated[Method, typer.Option(help="paper applies paper 1's own rule.")] = Method.DEFAULT,
    min_uses: Annotated[int, typer.Option(min=1, metavar="N", help="Leave out words with fewer uses.")] = 5,
    model: ModelOption = None,
    stdin_filename: StdinFilenameOption = "-",
    workers: WorkersOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share the work on this Dask cluster.")
    ] = None,
) -> None:
    """Rank the words that a corpus uses in new senses, and group their uses.

    Reads what `check` reads, and JSON Lines with a `text` field. `-o report.html` writes a report in which
    the senses can be named for `newsense train`.
    """
    from .. import discovery
    from ..reports.discovery_text import summary_of

    formats = {output: _checked_format(output, output_format, paths) for output in outputs or ()}
    problems = Problems()
    with _progress() as show:
        result = discovery.discover(
            paths,
            model_path=model,
            method=method.value,
            top=top or None,
            min_uses=min_uses,
            stdin_name=stdin_filename,
            workers=workers,
            scheduler=scheduler,
            on_error=problems.report,
            on_progress=show,
        )
    for output, its_format in formats.items():
        _write_whole(output, _report(result, its_format))
    if not formats:
        # As bytes, so that no platform rewrites the line ends of a CSV.
        sys.stdout.buffer.write(_report(result, output_format or Format.TEXT, terminal=sys.stdout.isatty()))
    if not result.characters:
        tell("warning: found no Japanese text")
    elif not result.scored:
        tell(f"warning: no word has {min_uses} uses. Lower --min-uses, or try `newsense senses`.")
    else:
        tell(f"Listed {summary_of(result)}{' to ' * bool(formats)}{', '.join(map(str, formats))}.")
    problems.exit_if_any()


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
        with console.status("Reading") as status:
            yield status.update
    else:
        yield log


def _checked_format(output: Path, asked: Format | None, inputs: list[Path]) -> Format:
    """Refuses a bad output before the corpus is read, and not minutes later."""
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output}: the output must be a file in a folder that exists")
    if os.path.realpath(output) in map(os.path.realpath, inputs):
        raise InputError(f"{output}: the output would replace an input")
    chosen = asked or _FORMATS_BY_SUFFIX.get(output.suffix.lower())
    if chosen is None:
        raise InputError(f"{output}: give --format, or one of the suffixes {' '.join(_FORMATS_BY_SUFFIX)}")
    return chosen


def _report(result: "Discovery", output_format: Format, *, terminal: bool = False) -> bytes:
    from ..reports import concordance, discovery_html, discovery_text

    match output_format:
        case Format.TEXT if terminal:
            text = discovery_text.table(result, colour=True, width=shutil.get_terminal_size().columns)
        case Format.TEXT:
            text = discovery_text.table(result)
        case Format.JSON:
            text = discovery_text.json_lines(result)
        case Format.CSV:
            text = concordance.concordance_csv(result)
        case Format.HTML:
            text = discovery_html.html_report(result)
    return text.encode()


def _write_whole(output: Path, content: bytes) -> None:
    """A failed or interrupted write leaves the earlier file as it was."""
    if output.exists() and not output.is_file():  # A device or a pipe, which must not be replaced.
        output.write_bytes(content)
        return
    target = output.resolve()
    partial = target.with_name(f".newsense-{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{output}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)
