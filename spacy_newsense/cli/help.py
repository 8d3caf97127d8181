"""A command's help in the user's language. Typer's own layout cannot wrap Japanese."""

import inspect
import re
from typing import Any

from ..messages import _

_WIDEST_NAME = 27
# What stays on one line: a Latin word or one Japanese character, with the brackets and stops beside it.
_UNBROKEN = re.compile(r"[（「]*(?:[!-~]+|.)[、。）」？ー]* *")


def help_text(ctx: Any, width: int) -> str:
    command = ctx.command
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    shared = [each for each in ctx.parent.command.params if "--lang" in each.opts] if ctx.parent else []
    options = [each for each in [*command.params, *shared] if each not in arguments and not each.hidden]
    operands = list(map(_usage_of, arguments)) if ctx.parent else ["COMMAND"]
    sections = {
        _("Arguments:"): {_usage_of(each): _(each.help) for each in arguments},
        _("Options:"): {each.get_help_record(ctx)[0]: _help_of(each) for each in options}
        | {"--help": _("Show this message and exit.")},
        _("Commands:"): {
            name: _(paragraphs_of(each)[0]) for name, each in getattr(command, "commands", {}).items()
        },
    }
    blocks = [
        [_("Usage: {usage}").format(usage=" ".join([ctx.command_path, "[OPTIONS]", *operands]))],
        *(_wrapped(_(paragraph), width) for paragraph in paragraphs_of(command)),
        *([title, *_table(rows, width)] for title, rows in sections.items() if rows),
    ]
    return "\n\n".join(map("\n".join, blocks))


def paragraphs_of(command: Any) -> list[str]:
    """A command's docstring, as the catalogue has it."""
    return [" ".join(each.split()) for each in inspect.cleandoc(command.help).split("\n\n")]


def _usage_of(argument: Any) -> str:
    name = argument.metavar.strip("[].")
    return (name if argument.required else f"[{name}]") + "..." * (argument.nargs != 1)


def _help_of(option: Any) -> str:
    if option.show_default and option.default is not None and not isinstance(option.default, bool):
        return _("{help} Default: {value}.").format(help=_(option.help), value=option.default)
    return _(option.help)


def _table(rows: dict[str, str], width: int) -> list[str]:
    column = min(max(map(len, rows)), _WIDEST_NAME)
    lines = []
    for name, text in rows.items():
        parts = [""] * (len(name) > column) + _wrapped(text, width - column - 4)
        lines += [
            f"  {'' if number else name:{column}}  {part}".rstrip() for number, part in enumerate(parts)
        ]
    return lines


def _wrapped(text: str, width: int) -> list[str]:
    from rich.cells import cell_len

    lines = [""]
    for piece in _UNBROKEN.findall(text):
        if lines[-1] and cell_len(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
