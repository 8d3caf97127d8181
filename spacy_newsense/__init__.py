"""Word senses, new senses and typos in Japanese text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, ModelError, NewsenseError

if TYPE_CHECKING:
    from .adaptation.training import train
    from .annotations.lookup import lookup
    from .discovery import discover
    from .pipeline.component import NewSense
    from .pipeline.docs import register_extensions
    from .pipeline.sharing import shareable

__all__ = [
    "InputError",
    "ModelError",
    "NewSense",
    "NewsenseError",
    "discover",
    "lookup",
    "register_extensions",
    "shareable",
    "train",
]

# Imported on first use: every spaCy pipeline imports this package, and `newsense check` needs no spaCy.
_MODULES = {
    "NewSense": "pipeline.component",
    "discover": "discovery",
    "lookup": "annotations.lookup",
    "register_extensions": "pipeline.docs",
    "shareable": "pipeline.sharing",
    "train": "adaptation.training",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
