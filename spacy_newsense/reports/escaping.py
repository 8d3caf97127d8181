"""Keeps users' text from acting on a terminal or a spreadsheet."""

import re

# Controls, line separators, overrides of the writing direction, and the surrogates of undecodable file names.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# An apostrophe is guarded too, so that the reader of labels can always take one off.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def guarded(cell: str) -> str:
    """A cell that a spreadsheet shows as text."""
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell


def printable(text: str) -> str:
    r"""One line in which a tab is a space and any other control character is spelt out, as in `\x1b`."""
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text.replace("\t", " "))
