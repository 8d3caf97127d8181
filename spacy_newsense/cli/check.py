"""`newsense check`."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError, cause_of
from ..messages import _, ngettext
from .exits import ExitCode, Problems, tell
from .options import (
    AllowOption,
    BaselineOption,
    ConfigOption,
    ModelOption,
    NewSensesOption,
    NewSenseThresholdOption,
    StdinFilenameOption,
    TypoKindsOption,
    TypoThresholdOption,
    WorkersOption,
)

if TYPE_CHECKING:
    from ..checking.baseline import Baselines
    from ..checking.jobs import Batch
    from ..checking.settings import SettingsFinder
    from ..readers import Coverage, Passage
    from ..reports.records import Finding


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    HTML = "html"


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="Files, folders, or - for standard input. The working folder by default.",
        ),
    ] = None,
    output_format: Annotated[
        Format,
        typer.Option("--format", metavar="FORMAT", help="text, json (JSON Lines), sarif, github or html."),
    ] = Format.TEXT,
    allow: AllowOption = None,
    typo_kinds: TypoKindsOption = None,
    typo_threshold: TypoThresholdOption = None,
    baseline: BaselineOption = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Accept the present flags, by rewriting the baseline.")
    ] = False,
    new_senses: NewSensesOption = None,
    new_sense_threshold: NewSenseThresholdOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
    force_exclude: Annotated[
        bool, typer.Option("--force-exclude", help="Apply the `exclude` setting to files named here too.")
    ] = False,
    stdin_filename: StdinFilenameOption = "-",
    workers: WorkersOption = None,
) -> None:
    """Find typos: wrong kanji, slips of the keyboard, misspellings and faulty punctuation.

    Exits with 0 if clean, 1 on findings, and 2 on an error or if none of the paths could be read.
    """
    from ..checking.baseline import Baselines
    from ..checking.jobs import batches_of, name_of, wants_spellings
    from ..checking.jobs import check as check_batches
    from ..checking.settings import SettingsFinder
    from ..readers import Coverage
    from ..reports.terminal import summary

    finder = SettingsFinder(
        config,
        allow=allow,
        baseline=baseline,
        model_path=model,
        new_senses=new_senses,
        new_sense_threshold=new_sense_threshold,
        typo_kinds=typo_kinds or None,
        typo_threshold=typo_threshold,
    )
    coverage, problems = Coverage(), Problems()
    files = files_to_check(paths, finder, coverage, force_exclude, stdin_filename)
    names = [name_of(file, stdin_filename) for file in files]
    baselines = Baselines(finder, names, to_update=update_baseline)
    if update_baseline and len(baselines.by_file) < len(set(names)):
        raise InputError(_("--update-baseline needs --baseline FILE, or the `baseline` setting."))
    batches = batches_of(files, finder, stdin_filename, problems.report, coverage)
    passages: list[Passage] = []
    if output_format is Format.HTML:
        batches = _keeping(batches, passages)
    counts_spellings = any(wants_spellings(finder.of(Path(name))) for name in names)
    findings = check_batches(baselines.seeing(batches), workers, counts_spellings)
    if update_baseline:
        accepted = list(findings)
        tell_unread(coverage, problems, paths)
        _update(baselines, accepted, problems)
        return
    counts: Counter[bool] = Counter()
    flagged: set[str] = set()

    def counted() -> Iterator["Finding"]:
        for finding in baselines.new(findings):
            counts[finding.is_typo] += 1
            flagged.add(finding.passage.path)
            yield finding
        tell_unread(coverage, problems, paths)

    def summed_up() -> str:
        # A file that broke off was not read, but may have findings. Its other lines may match, too.
        read, stale = max(coverage.files_read, len(flagged)), 0 if problems else baselines.stale
        return (
            summary(read, counts[True], counts[False], baselines.hidden, stale, len(problems)) if read else ""
        )

    for block in _report(output_format, counted(), summed_up, problems, coverage, passages):
        print(block)
    if output_format is not Format.JSON and (sentences := summed_up()):
        tell(sentences)
    problems.exit_if_any()
    raise typer.Exit(ExitCode.FINDINGS if counts[True] else ExitCode.CLEAN)


def files_to_check(
    paths: list[Path] | None,
    finder: "SettingsFinder",
    coverage: "Coverage",
    force_exclude: bool = False,
    stdin_name: str = "-",
) -> list[Path]:
    from ..checking.jobs import name_of
    from ..readers import find_files
    from ..readers.formats import JSON_LINES_SUFFIXES, SUFFIXES

    # JSON Lines in a project's folders are usually data of some other shape.
    suffixes = SUFFIXES - JSON_LINES_SUFFIXES
    files = find_files(
        paths or [Path()],
        suffixes=suffixes,
        excluded=finder.excludes,
        included=finder.includes,
        coverage=coverage,
    )
    kept = [
        file for file in files if not (force_exclude and finder.excludes(Path(name_of(file, stdin_name))))
    ]
    coverage.excluded += len(files) - len(kept)
    return kept


def tell_unread(coverage: "Coverage", problems: Problems, paths: list[Path] | None) -> None:
    """Once all is read: say what was not, so that nobody takes it for clean."""
    for note in coverage.notes():
        tell(note)
    if coverage.files_read or problems:
        return
    if not coverage.is_nothing_read:
        tell(_("Nothing was checked, since all the files are excluded."))
    elif paths:
        problems.report(InputError(_("found no file that can be read, so nothing was checked")))
    else:
        tell(_("Nothing was checked, since this folder has no file that can be read."))


def _update(baselines: "Baselines", findings: list["Finding"], problems: Problems) -> None:
    if problems:  # The accepted flags of an unread file would be lost.
        tell(_("The baseline is left as it was."))
        problems.exit_if_any()
    for path, count, removed in baselines.rewrite(findings):
        accepts = ngettext("{file} now accepts {count:,} flag.", "{file} now accepts {count:,} flags.", count)
        sentences = [accepts.format(file=path, count=count)]
        if removed:
            message = ngettext(
                "Removed {count:,} line that matched nothing.",
                "Removed {count:,} lines that matched nothing.",
                removed,
            )
            sentences.append(message.format(count=removed))
        tell(" ".join(sentences))


def _report(
    output_format: Format,
    findings: Iterable["Finding"],
    summed_up: Callable[[], str],
    problems: list[str],
    coverage: "Coverage",
    passages: list["Passage"],
) -> Iterable[str]:
    from ..reports import json_lines, sarif, terminal

    match output_format:
        case Format.TEXT:
            style = terminal.style_for(sys.stdout)
            return (terminal.finding_block(finding, style) for finding in findings)
        case Format.JSON:
            return map(json_lines.finding_line, findings)
        case Format.SARIF:
            return [sarif.log(list(findings), problems, list(coverage.notes()))]
        case Format.GITHUB:
            return _for_github(list(findings), summed_up())
        case Format.HTML:
            from ..reports.check_html import check_page

            found = list(findings)
            return [check_page(passages, found, summed_up(), [*problems, *coverage.notes()]).rstrip()]


def _keeping(batches: Iterable["Batch"], passages: list["Passage"]) -> Iterator["Batch"]:
    """The page shows the text that has no flags too."""
    for batch in batches:
        passages += batch.passages
        yield batch


def _for_github(findings: list["Finding"], summary: str) -> Iterator[str]:
    from ..reports import github

    yield from github.commands(findings, summary)
    if findings and (page := os.environ.get("GITHUB_STEP_SUMMARY")):
        try:
            with Path(page).open("a", encoding="utf-8") as stream:
                stream.write(github.job_summary(findings, summary))
        except OSError as error:  # A container may get the variable without the file.
            tell(_("The job's summary was not written: {cause}").format(cause=cause_of(error)))
