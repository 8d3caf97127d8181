"""`newsense train`."""

from pathlib import Path
from typing import Annotated

import typer

from ..messages import _
from .exits import tell
from .options import ConfigOption, ModelOption, SchedulerOption, WorkersOption


def train(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder, or an earlier model to add to.")],
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", readable=False, help="Your text: a file, a folder or -. May be repeated."
        ),
    ] = None,
    labels: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", readable=False, help="CSV, TSV, JSON Lines or a DocBin. May be repeated."
        ),
    ] = None,
    model: ModelOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the model in OUT has learnt.")
    ] = False,
    config: ConfigOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same model.")
    ] = 0,
) -> None:
    """Write a model that also knows your corpus's ordinary use, your senses, or both."""
    from rich.console import Console

    from ..adaptation import training
    from ..annotations.facts import model_facts
    from ..checking.settings import SettingsFinder
    from ..readers import Coverage
    from ..reports.escaping import printable
    from ..reports.model_text import addition_lines
    from ..store.folder import sheet_in

    coverage = Coverage()
    try:
        with Console(stderr=True).status(_("Loading")) as status:
            trained = training.train(
                out,
                corpus=corpus or (),
                labels=labels or (),
                model_path=model,
                replace=replace,
                excluded=SettingsFinder(config).excludes,
                included=SettingsFinder(config).includes,
                coverage=coverage,
                workers=workers,
                scheduler=scheduler,
                seed=seed,
                on_progress=status.update,
            )
    finally:
        # They may be why a corpus has nothing to learn from.
        for note in coverage.notes():
            tell(note)
    lines = addition_lines(model_facts(trained))
    if sheet := sheet_in(out.expanduser()):
        lines.append(_("{path} holds your labelled sentences, which anyone can read.").format(path=sheet))
    lines.append(_("Wrote {path}. Use it with --model, or as model_path.").format(path=out))
    print(*map(printable, lines), sep="\n")
