"""The `newsense` command. Each subcommand imports what is heavy only when it runs."""

import traceback
from typing import Annotated

import typer

from ..messages import Language
from ..parallel import collect_seldom
from .check import check
from .comment import comment
from .discover import discover
from .exits import ExitCode
from .fix import fix
from .info import info
from .language import Command, Group
from .senses import senses
from .server import server
from .train import train

app = typer.Typer(cls=Group, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (check, fix, comment, server, senses, discover, train, info):
    app.command(cls=Command)(command)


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
    lang: Annotated[
        Language | None,
        typer.Option(metavar="ja|en", help="The language of messages and reports. The locale's by default."),
    ] = None,
) -> None:
    """Word senses, new senses and typos in Japanese text."""


def main() -> None:
    collect_seldom()
    try:
        app(prog_name="newsense")
    except Exception:
        # A bug of ours. Python would exit with 1, which scripts take for findings.
        traceback.print_exc()
        raise SystemExit(ExitCode.ERROR) from None
