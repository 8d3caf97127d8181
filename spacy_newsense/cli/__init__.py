"""The `newsense` command. Each subcommand imports what is heavy only when it runs."""

import traceback
from typing import Annotated

import typer

from .check import check
from .discover import discover
from .exits import CleanExits, ExitCode
from .info import info
from .senses import senses
from .train import train

app = typer.Typer(cls=CleanExits, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(check)
app.command()(senses)
app.command()(discover)
app.command()(train)
app.command()(info)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("newsense", version("spacy-newsense"))
        raise typer.Exit


@app.callback()
def newsense(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Word senses, new senses and conversion typos in Japanese text."""


def main() -> None:
    try:
        app(prog_name="newsense")
    except Exception:
        # A bug of ours. Python would exit with 1, which scripts take for findings.
        traceback.print_exc()
        raise SystemExit(ExitCode.ERROR) from None
