"""`--lang`, and help and usage errors in that language. Typer's own are fixed in English at import."""

import re
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand

from ..messages import N_, Language, _, speaking
from .exits import CleanExits, ExitCode, as_error, prepare_output, tell
from .help import help_text

_OPTION = "--lang"
# Click's class, which Typer does not export.
_UsageError: Any = typer.BadParameter.__base__
# Typer has filled these in by the time that we see them, and puts one inside another.
_TYPERS_MESSAGES = [
    N_("Invalid value for {name}: {cause}"),
    N_("{value} is not one of {choices}."),
    N_("Input should be greater than or equal to {limit}"),
    N_("Input should be less than or equal to {limit}"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
    N_("Input should be a valid number, unable to parse string as a number"),
    N_("Got unexpected extra argument(s) ({values})"),
    N_("Missing argument {name}."),
    N_("Missing command."),
    N_("No such command {name}. Did you mean {other}?"),
    N_("No such command {name}."),
    N_("No such option: {name} (Possible options: {others})"),
    N_("No such option: {name}"),
    N_("Option {name} does not take a value."),
    N_("Option {name} requires an argument."),
]


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write(help_text(ctx, formatter.width))


class Group(CleanExits):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write(help_text(ctx, formatter.width))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args:
            print(ctx.get_help())
            raise typer.Exit(ExitCode.ERROR)
        chosen, rest = _take_language(args)
        # As the group's own option it is checked and listed like any other, wherever it stood.
        return super().parse_args(ctx, args if chosen is None else [_OPTION, chosen, *rest])

    def main(self, args: Sequence[str] | None = None, *others: Any, **options: Any) -> Any:
        prepare_output()
        # `args` is passed on as it is: on Windows, Typer expands wildcards only where it is None.
        chosen = _take_language(sys.argv[1:] if args is None else list(args))[0]
        options["standalone_mode"] = False
        with speaking(next((each for each in Language if each == chosen), None)):
            try:
                code = super().main(args, *others, **options)
            except _UsageError as error:
                tell(as_error(_translated(error.format_message())))
                command = error.ctx.command_path if error.ctx else "newsense"
                tell(_("Try `{command} --help`.").format(command=command))
                code = ExitCode.ERROR
        sys.exit(code or ExitCode.CLEAN)


def _take_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The language has to be known before parsing, which may already show help or an error."""
    chosen, rest, remaining = None, [], iter(arguments)
    for argument in remaining:
        name, equals, value = argument.partition("=")
        if name == _OPTION:
            chosen = value if equals else next(remaining, "")
        else:
            rest += [argument, *remaining] if argument == "--" else [argument]
    return chosen, rest


def _translated(message: str) -> str:
    message = message.removeprefix("Value error, ")  # Pydantic's label, which tells a user nothing.
    for template in _TYPERS_MESSAGES:
        if found := re.fullmatch(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(template)), message):
            return _(template).format_map({key: _translated(each) for key, each in found.groupdict().items()})
    return message
