"""The options for paper 2's parameters, which training and evaluation share."""

from typing import Annotated

import typer

TopicsOption = Annotated[int, typer.Option(min=2)]
ClassesOption = Annotated[int, typer.Option(min=1)]
CoverageOption = Annotated[float, typer.Option(min=0, max=1)]
DomainOption = Annotated[str, typer.Option(help="The domain or source that is the corpus S.")]
