"""How every subcommand ends: with a one-line message and an exit code, not a traceback."""

import io
import os
import sys
import warnings
from contextlib import suppress
from enum import IntEnum
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import NewsenseError, cause_of
from ..messages import _
from ..reports.escaping import printable


class ExitCode(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    ERROR = 2
    # As shells report a process that SIGINT or SIGPIPE ended.
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def tell(message: str) -> None:
    """Write a line to standard error, after the results so far."""
    sys.stdout.flush()
    print(printable(message), file=sys.stderr, flush=True)


def as_error(message: str) -> str:
    return _("error: {message}").format(message=message)


class Problems(list[str]):
    """Errors that do not stop a run. Pass `report` as `on_error`, and call `exit_if_any` at the end."""

    def report(self, error: NewsenseError) -> None:
        self.append(str(error))
        tell(as_error(str(error)))

    def exit_if_any(self) -> None:
        if self:
            raise typer.Exit(ExitCode.ERROR)


class CleanExits(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                with warnings.catch_warnings():
                    warnings.showwarning = lambda message, *_, **__: tell(str(message))
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            raise _exit(ExitCode.INTERRUPTED) from None
        except BrokenPipeError:
            raise _exit(ExitCode.CLOSED_PIPE) from None
        except NewsenseError as error:
            raise _exit(ExitCode.ERROR, str(error)) from None
        except OSError as error:
            cause = cause_of(error)
            raise _exit(ExitCode.ERROR, f"{error.filename}: {cause}" if error.filename else cause) from None
        except MemoryError:
            raise _exit(ExitCode.ERROR, _("out of memory")) from None


def prepare_output() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # JSON must be UTF-8, and the locale's encoding may have no Japanese at all.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _exit(code: ExitCode, message: str | None = None) -> typer.Exit:
    if message is not None:
        with suppress(OSError):
            print(printable(as_error(message)), file=sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would flush it again on the way out, complain, and exit with 120.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return typer.Exit(code)
