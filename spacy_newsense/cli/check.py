"""`newsense check`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .exits import ExitCode, Problems, tell
from .options import (
    ConfigOption,
    ModelOption,
    NewSenseThresholdOption,
    StdinFilenameOption,
    WorkersOption,
    finite,
)

if TYPE_CHECKING:
    from ..reports.records import Finding


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="Files, folders, or - for standard input. The working folder by default.",
        ),
    ] = None,
    output_format: Annotated[Format, typer.Option("--format", help="json gives JSON Lines.")] = Format.TEXT,
    new_senses: Annotated[
        bool | None, typer.Option(help="Also list unusual uses, as notes that leave the exit code alone.")
    ] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Never flag this word. May be repeated.")
    ] = None,
    typo_threshold: Annotated[
        float | None, typer.Option(callback=finite, help="The score from which a word is flagged.")
    ] = None,
    new_sense_threshold: NewSenseThresholdOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
    force_exclude: Annotated[
        bool, typer.Option("--force-exclude", help="Apply the `exclude` setting to files named here too.")
    ] = False,
    stdin_filename: StdinFilenameOption = "-",
    workers: WorkersOption = None,
) -> None:
    """Find conversion typos: the right reading in the wrong kanji.

    Reads plain text, Markdown, HTML and Word. Exits with 0 if clean, 1 on findings, and 2 on an error.
    """
    from ..checking.jobs import batches_of, find_typos, run
    from ..checking.settings import SettingsFinder
    from ..readers import find_files
    from ..readers.formats import JSON_LINES_SUFFIXES, SUFFIXES

    finder = SettingsFinder(
        config,
        allow=allow,
        model_path=model,
        new_senses=new_senses,
        new_sense_threshold=new_sense_threshold,
        typo_threshold=typo_threshold,
    )
    # JSON Lines in a project's folders are usually data of some other shape.
    files = find_files(paths or [Path()], suffixes=SUFFIXES - JSON_LINES_SUFFIXES, excluded=finder.excludes)
    if not files:
        tell("warning: found no plain text, Markdown, HTML or Word file")
    if force_exclude:
        files = [file for file in files if not finder.excludes(file)]
    problems = Problems()
    counts: Counter[bool] = Counter()

    def counted(findings: Iterable["Finding"]) -> Iterator["Finding"]:
        for finding in findings:
            counts[finding.is_typo] += 1
            yield finding

    batches = batches_of(files, finder, stdin_filename, problems.report)
    findings = run(find_typos, batches, workers)
    for block in _report(output_format, counted(findings), problems):
        print(block)
    if output_format is Format.TEXT:
        from ..reports.terminal import summary

        tell(summary(len(files), counts[True], counts[False], len(problems)))
    problems.exit_if_any()
    raise typer.Exit(ExitCode.FINDINGS if counts[True] else ExitCode.CLEAN)


def _report(output_format: Format, findings: Iterable["Finding"], problems: list[str]) -> Iterable[str]:
    from ..reports import github, json_lines, sarif, terminal

    match output_format:
        case Format.TEXT:
            style = terminal.style_for(sys.stdout)
            return (terminal.finding_block(finding, style) for finding in findings)
        case Format.JSON:
            return map(json_lines.finding_line, findings)
        case Format.SARIF:
            return [sarif.log(list(findings), problems)]
        case Format.GITHUB:
            return map(github.command, findings)
