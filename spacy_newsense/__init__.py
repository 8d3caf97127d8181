"""Word senses, new senses and conversion typos in Japanese text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, ModelError, NewsenseError

if TYPE_CHECKING:
    from .adapt import train
    from .discovery import discover
    from .pipe import NewSense
    from .spacy_docs import register_extensions

__all__ = [
    "InputError",
    "ModelError",
    "NewSense",
    "NewsenseError",
    "discover",
    "register_extensions",
    "train",
]

# Imported on first use: every spaCy pipeline imports this package, and `newsense check` needs no spaCy.
_MODULES = {
    "NewSense": "pipe",
    "discover": "discovery",
    "register_extensions": "spacy_docs",
    "train": "adapt",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
