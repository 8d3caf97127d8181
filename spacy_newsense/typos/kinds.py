"""The kinds of typo. The component and the command line import this before any model."""

from enum import StrEnum


class TypoKind(StrEnum):
    CONVERSION = "conversion"  # The right reading in the wrong kanji.
    DROPPED = "dropped"
    EXTRA = "extra"
    SUBSTITUTED = "substituted"
    SWAPPED = "swapped"
    SPELLING = "spelling"
    PUNCTUATION = "punctuation"
    USAGE = "usage"
    INCONSISTENT = "inconsistent"


# The others are matters of style, which are reported only on request.
DEFAULT_KINDS = tuple(kind for kind in TypoKind if kind not in (TypoKind.USAGE, TypoKind.INCONSISTENT))
