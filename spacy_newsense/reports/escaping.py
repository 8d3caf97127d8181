"""Keeps users' text from acting on a terminal."""

import re

# Controls, line separators, overrides of the writing direction, and the surrogates of undecodable file names.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""One line in which a tab is a space and any other control character is spelt out, as in `\x1b`."""
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text.replace("\t", " "))
