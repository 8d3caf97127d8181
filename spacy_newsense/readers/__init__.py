"""Users' files as clean prose that knows its place in them. Every subcommand reads through this package."""

from .finding import find_files
from .formats import read_batches, read_passages
from .passage import Passage, Place

__all__ = ["Passage", "Place", "find_files", "read_batches", "read_passages"]
