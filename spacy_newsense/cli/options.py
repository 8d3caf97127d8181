"""Options that several subcommands share."""

import math
from pathlib import Path
from typing import Annotated

import typer


def finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("must be a finite number")
    return value


ModelOption = Annotated[
    Path | None,
    typer.Option(
        "--model", metavar="DIR", help="A model from `newsense train`, in place of the bundled one."
    ),
]
ConfigOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A settings file, in place of the nearest one.")
]
StdinFilenameOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="A name for standard input, whose suffix tells its format.", show_default=False
    ),
]
NewSenseThresholdOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, callback=finite, help="The score from which a use counts as new (0.99)."),
]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, help="How many processes share a large input. All cores by default.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Share the work on this Dask cluster.")
]
