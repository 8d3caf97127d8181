"""The errors that users are meant to read. Each message names the cause and what to do."""

from typing import NoReturn


class NewsenseError(ValueError):
    """The base of this package's errors."""


class InputError(NewsenseError):
    """A user's text, labels, settings or pipeline cannot be used."""


class ModelError(NewsenseError):
    """A model folder is missing, damaged, too new, or cannot be written."""


def fail(error: InputError) -> NoReturn:
    """The `on_error` that stops at the first bad file."""
    raise error
