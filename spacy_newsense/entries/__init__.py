"""Splits a text into JMdict's entries: words, compounds, grammar patterns and expressions."""

from .finder import EntryFinder
from .units import Candidates, Found, Kind, Units

__all__ = ["Candidates", "EntryFinder", "Found", "Kind", "Units"]
