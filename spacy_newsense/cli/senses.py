"""`newsense senses`."""

import sys
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..messages import _
from .check import tell_unread
from .exits import Problems, tell
from .options import ConfigOption, ModelOption, NewSenseThresholdOption, StdinFilenameOption, WorkersOption


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


def senses(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", readable=False, help="Files, folders, or - for standard input."),
    ],
    output_format: Annotated[
        Format,
        typer.Option("--format", help="json gives JSON Lines, and html a page to read, with furigana."),
    ] = Format.TEXT,
    explain: Annotated[
        bool,
        typer.Option(
            "--explain", help="Add both models' values, the ranked senses and the weightiest context."
        ),
    ] = False,
    targets: Annotated[
        list[str] | None, typer.Option("--target", metavar="WORD", help="Only this word. May be repeated.")
    ] = None,
    new_sense_threshold: NewSenseThresholdOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
    stdin_filename: StdinFilenameOption = "-",
    workers: WorkersOption = None,
) -> None:
    """Show each word's sense, and how unusual its use is."""
    from ..checking.jobs import batches_of, find_senses, gloss, run
    from ..checking.settings import SettingsFinder
    from ..readers import Coverage, find_files
    from ..reports import json_lines, senses_csv, terminal

    if explain and output_format in (Format.CSV, Format.HTML):
        raise InputError(
            _("--explain does not fit in {format}. Use --format json.").format(format=output_format.name)
        )
    finder = SettingsFinder(
        config,
        model_path=model,
        new_sense_threshold=new_sense_threshold,
        targets=tuple(targets) if targets else None,
    )
    coverage, problems = Coverage(), Problems()
    files = find_files(paths, excluded=finder.excludes, included=finder.includes, coverage=coverage)
    batches = batches_of(files, finder, stdin_filename, problems.report, coverage)
    if output_format is Format.HTML:
        from ..reports.senses_html import senses_page

        passages = list(run(gloss, batches, workers))
        tell_unread(coverage, problems, paths)
        print(senses_page(passages, [*problems, *coverage.notes()]), end="")
        problems.exit_if_any()
        return
    records = iter(run(partial(find_senses, explain=explain), batches, workers))
    first = list(islice(records, 1))
    records = chain(first, records)
    if output_format is Format.CSV:
        # As bytes, so that no platform rewrites the line ends.
        sys.stdout.buffer.writelines(senses_csv.sheet_lines(records))
    elif output_format is Format.JSON:
        for record in records:
            print(json_lines.sense_line(record))
    else:
        style = terminal.style_for(sys.stdout)
        for record in records:
            if not record.use.is_function_word:
                print(terminal.sense_block(record, style))
    if targets and coverage.files_read and not first:
        tell(_("warning: found no use of {words}").format(words=", ".join(map(repr, targets))))
    tell_unread(coverage, problems, paths)
    problems.exit_if_any()
