"""`newsense server`."""

from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer

from ..errors import InputError
from ..messages import _
from .options import (
    AllowOption,
    BaselineOption,
    ConfigOption,
    ModelOption,
    NewSensesOption,
    NewSenseThresholdOption,
    TypoKindsOption,
    TypoThresholdOption,
)


def server(
    allow: AllowOption = None,
    typo_kinds: TypoKindsOption = None,
    typo_threshold: TypoThresholdOption = None,
    baseline: BaselineOption = None,
    new_senses: NewSensesOption = None,
    new_sense_threshold: NewSenseThresholdOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
    # Some editors add this to any server's command.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,
) -> None:
    """Check while you type: a language server on standard input and output."""
    if find_spec("pygls") is None:
        raise InputError(_("The server needs pygls. Install this package with its `server` extra."))
    from ..checking.server import serve
    from ..checking.settings import SettingsFinder

    is_shut_down = serve(
        partial(
            SettingsFinder,
            config,
            allow=allow,
            baseline=baseline,
            model_path=model,
            new_senses=new_senses,
            new_sense_threshold=new_sense_threshold,
            typo_kinds=typo_kinds or None,
            typo_threshold=typo_threshold,
        )
    )
    raise typer.Exit(0 if is_shut_down else 1)  # The protocol's own exit codes.
