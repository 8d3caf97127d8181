"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..messages import _
from ..typos.kinds import TypoKind

# Each loads the model, so a slip of a digit here would use up the machine's memory.
_MOST_WORKERS = 256


def _score(value: float | None) -> float | None:
    # Not by `min` and `max`, which NaN passes.
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter(_("{value:g} is not a number from 0 to 1.").format(value=value))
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
    typer.Option(metavar="SCORE", callback=_score, help="The score from which a use counts as new (0.9993)."),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=_MOST_WORKERS,
        metavar="N",
        help="How many processes share a large input. All cores by default.",
    ),
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Share the work on this Dask cluster.")
]

# Those of `check`, `fix` and `server`.
AllowOption = Annotated[
    list[str] | None, typer.Option(metavar="WORD", help="Never flag this word or phrase. May be repeated.")
]
BaselineOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Hide the flags that this file records.")
]
NewSensesOption = Annotated[
    bool | None, typer.Option(help="Also list unusual uses, as notes that leave the exit code alone.")
]
TypoKindsOption = Annotated[
    list[TypoKind] | None,
    typer.Option(
        "--typo-kind",
        metavar="KIND",
        help="Only this kind: conversion, dropped, extra, substituted, swapped, spelling, punctuation, "
        "or, off by default, usage or inconsistent. May be repeated.",
    ),
]
TypoThresholdOption = Annotated[
    float | None,
    typer.Option(
        metavar="SCORE", callback=_score, help="The score, from 0 to 1, from which a typo is flagged."
    ),
]
