"""Users' files as clean prose that knows its place in them. Every subcommand reads through this package."""

from .coverage import Coverage
from .edits import Edit, edits_for
from .finding import find_files
from .formats import read_batches, read_passages, read_text
from .opening import encoding_of
from .passage import Passage, Place

__all__ = [
    "Coverage",
    "Edit",
    "Passage",
    "Place",
    "edits_for",
    "encoding_of",
    "find_files",
    "read_batches",
    "read_passages",
    "read_text",
]
