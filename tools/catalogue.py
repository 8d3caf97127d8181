"""Brings the catalogue in step with the source. Run `python -m tools.catalogue` and fill in the gaps."""

from collections.abc import Iterator
from typing import Any

import polib
import typer.main
from babel.messages.extract import extract_from_dir

from spacy_newsense.cli import app
from spacy_newsense.cli.help import paragraphs_of
from spacy_newsense.messages import CATALOGUE

PACKAGE = CATALOGUE.parent.parent
_SOURCES = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2")]


def messages() -> dict[str, str]:
    """Every message in the package, with its plural or else an empty string."""
    found = dict.fromkeys(_help_of(typer.main.get_command(app)), "")
    for _file, _line, message, _comments, _context in extract_from_dir(PACKAGE, _SOURCES):
        singular, plural = (message, "") if isinstance(message, str) else message[:2]
        found[singular] = plural or found.get(singular, "")
    return found


def _help_of(command: Any) -> Iterator[str]:
    yield from paragraphs_of(command)
    yield from (parameter.help for parameter in command.params if not parameter.hidden)
    for each in getattr(command, "commands", {}).values():
        yield from _help_of(each)


def translation_of(entry: Any) -> str:
    """Japanese has one form for any number."""
    return entry.msgstr or entry.msgstr_plural.get(0, "")


def main() -> None:
    catalogue = polib.pofile(str(CATALOGUE), encoding="utf-8", wrapwidth=0)
    known = {entry.msgid: translation_of(entry) for entry in catalogue if translation_of(entry)}
    catalogue.clear()
    for singular, plural in sorted(messages().items()):
        translation = known.get(singular, "")
        forms = (
            {"msgid_plural": plural, "msgstr_plural": {0: translation}} if plural else {"msgstr": translation}
        )
        catalogue.append(polib.POEntry(msgid=singular, **forms))
        if not translation:
            print(f"To translate: {singular}")
    catalogue.save(str(CATALOGUE), newline="\n")


if __name__ == "__main__":
    main()
