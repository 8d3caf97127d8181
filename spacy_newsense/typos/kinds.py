"""The kinds of typo. The component and the command line import this before any model."""

from enum import StrEnum


class TypoKind(StrEnum):
    CONVERSION = "conversion"  # The right reading in the wrong kanji.
    DROPPED = "dropped"
    EXTRA = "extra"
    SUBSTITUTED = "substituted"
    SWAPPED = "swapped"
