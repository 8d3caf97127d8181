"""Finds the words that a corpus uses in senses that the model does not know."""

from .findings import Discovery, Example, Finding, Group, Method, Sense, Side
from .search import discover

__all__ = ["Discovery", "Example", "Finding", "Group", "Method", "Sense", "Side", "discover"]
