"""`newsense comment`."""

import io
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..messages import _, ngettext
from .exits import Problems, tell
from .options import (
    AllowOption,
    BaselineOption,
    ConfigOption,
    ModelOption,
    NewSensesOption,
    NewSenseThresholdOption,
    TypoKindsOption,
    TypoThresholdOption,
    WorkersOption,
)


def comment(
    path: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="A Word file (.docx).")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The copy to write (.docx).")
    ],
    allow: AllowOption = None,
    typo_kinds: TypoKindsOption = None,
    typo_threshold: TypoThresholdOption = None,
    baseline: BaselineOption = None,
    new_senses: NewSensesOption = None,
    new_sense_threshold: NewSenseThresholdOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
    workers: WorkersOption = None,
) -> None:
    """Write a copy of a Word file with a comment at each flag, to pass on to its author.

    It never replaces the input, or a file that someone has edited. Exits with 0, or with 2 on an error.
    """
    from ..checking.baseline import Baselines
    from ..checking.jobs import batches_of, check, wants_spellings
    from ..checking.settings import SettingsFinder
    from ..files import write_whole
    from ..readers.formats import obstacle
    from ..readers.opening import LARGEST_OFFICE_FILE, open_bytes
    from ..readers.word import WordDocument
    from ..reports.checksum import archive_with_checksum
    from ..revising.comments import add_comments

    for each in (path, output):
        if each.suffix.lower() != ".docx":
            cause = obstacle(each.name) if each is path and each.suffix.lower() in (".doc", ".odt") else None
            raise InputError(f"{each}: " + (cause or _("comment reads and writes only Word files (.docx)")))
    _refuse_loss(output, path)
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
    baselines, problems = Baselines(finder, [str(path)]), Problems()
    with open_bytes(path, str(path), LARGEST_OFFICE_FILE) as stream:
        content = stream.read()
        document = WordDocument(io.BytesIO(content))
    batches = batches_of([path], finder, "-", problems.report)
    findings = list(baselines.new(check(batches, workers, wants_spellings(finder.of(path)))))
    problems.exit_if_any()
    if path.read_bytes() != content:  # The flags' places would be those of another text.
        message = _("{file}: changed by another program meanwhile, so it is left as it is. Run again.")
        raise InputError(message.format(file=path))
    added = add_comments(document, findings)
    _refuse_loss(output, path)
    write_whole(output, archive_with_checksum(document.to_bytes()))
    wrote = ngettext(
        "Wrote {file} with {count:,} new comment.", "Wrote {file} with {count:,} new comments.", added
    )
    sentences = [wrote.format(file=output, count=added)]
    if earlier := len(findings) - added:
        had = ngettext("{count:,} flag had one already.", "{count:,} flags had one already.", earlier)
        sentences.append(had.format(count=earlier))
    tell(" ".join(sentences))


def _refuse_loss(output: Path, original: Path) -> None:
    from ..reports.replacing import is_among, is_expendable

    if is_among(output, [original]):
        raise InputError(
            _("{path}: the copy would replace the input. Choose another name.").format(path=output)
        )
    if not is_expendable(output):
        message = _("{path}: this file was edited, or is no output of comment. Choose another name.")
        raise InputError(message.format(path=output))
