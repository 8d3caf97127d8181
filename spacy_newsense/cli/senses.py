"""`newsense senses`."""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .exits import Problems, tell
from .options import ConfigOption, ModelOption, NewSenseThresholdOption, StdinFilenameOption, WorkersOption


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def senses(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", readable=False, help="Files, folders, or - for standard input."),
    ],
    output_format: Annotated[Format, typer.Option("--format", help="json gives JSON Lines.")] = Format.TEXT,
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
    from ..checking.jobs import batches_of, find_senses, run
    from ..checking.settings import SettingsFinder
    from ..readers import find_files
    from ..reports import json_lines, terminal

    finder = SettingsFinder(
        config,
        model_path=model,
        new_sense_threshold=new_sense_threshold,
        targets=tuple(targets) if targets else None,
    )
    files = find_files(paths, excluded=finder.excludes)
    if not files:
        tell("warning: found no plain text, Markdown, HTML, Word or JSON Lines file")
    problems = Problems()
    style = terminal.style_for(sys.stdout)
    batches = batches_of(files, finder, stdin_filename, problems.report)
    for record in run(partial(find_senses, explain=explain), batches, workers):
        print(
            json_lines.sense_line(record)
            if output_format is Format.JSON
            else terminal.sense_block(record, style)
        )
    problems.exit_if_any()
