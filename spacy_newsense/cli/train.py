"""`newsense train`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import ModelOption, SchedulerOption, WorkersOption


def train(
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="The folder to write: a new one, or an earlier model.")
    ],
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
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same model.")] = 0,
) -> None:
    """Write a model that also knows your corpus's ordinary usage, your senses, or both."""
    from rich.console import Console

    from ..adaptation import training
    from ..annotations.facts import model_facts
    from ..reports.escaping import printable
    from ..reports.model_text import addition_lines

    with Console(stderr=True).status("Loading") as status:
        trained = training.train(
            out,
            corpus=corpus or (),
            labels=labels or (),
            model_path=model,
            workers=workers,
            scheduler=scheduler,
            seed=seed,
            on_progress=status.update,
        )
    for line in [
        *addition_lines(model_facts(trained)),
        f"Wrote {out}. Use it with --model, or as model_path.",
    ]:
        print(printable(line))
