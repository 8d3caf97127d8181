"""Keeps users' text from acting on a terminal, a CI service or a spreadsheet."""

import re

# Controls, line separators, overrides of the writing direction, and the surrogates of undecodable file names.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# CI services obey `##[`, `##vso[` or `##teamcity[` anywhere in a line of output, and GitHub a leading `::`.
COMMAND_HASH = re.compile(r"(?<=#)#(?=[a-zA-Z]*\[)")
_COMMAND_COLON = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)
# An apostrophe is guarded too, so that the reader of labels can always take one off.
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def guarded(cell: str) -> str:
    """A cell that a spreadsheet shows as text."""
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell


def printable(text: str) -> str:
    """One line that neither a terminal nor a CI service acts on."""
    return without_commands(one_line(text))


def without_commands(lines: str) -> str:
    r"""With a character of each command spelt out, as in `\x3a:error::`."""
    if "##" not in lines and "::" not in lines:
        return lines
    return _COMMAND_COLON.sub(r"\1\\x3a", COMMAND_HASH.sub(r"\\x23", lines))


def one_line(text: str) -> str:
    r"""One line in which a tab is a space and any other control character is spelt out, as in `\x1b`."""
    return UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text.replace("\t", " "))
