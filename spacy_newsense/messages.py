"""Users' messages in their language. Mark each as `_("... {name} ...").format(name=name)`.

The translations are read from the gettext catalogue itself, so no compiled copy can go stale.
"""

import gettext
import io
import json
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any


class Language(StrEnum):
    JAPANESE = "ja"
    ENGLISH = "en"


CATALOGUE = Path(__file__).parent / "locale" / "ja.po"

_chosen: ContextVar[Language | None] = ContextVar("language", default=None)


def _(message: str) -> str:
    return _translations(language()).gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations(language()).ngettext(singular, plural, number)


def N_(message: str) -> str:
    """Marks a message in a table, which is made before the language is known. Show it through `_`."""
    return message


def language() -> Language:
    return _chosen.get() or _language_of_locale()


@contextmanager
def speaking(chosen: Language | None) -> Iterator[None]:
    """Use a language in this thread for a while. None is the locale's."""
    token = _chosen.set(chosen)
    try:
        yield
    finally:
        _chosen.reset(token)


def script_messages(script: str) -> dict[str, str]:
    """The translations of the double-quoted messages in JavaScript. Japanese has one form for any number."""
    entries = _entries() if language() is Language.JAPANESE else []
    return {
        entry.msgid: entry.msgstr or entry.msgstr_plural[0]
        for entry in entries
        if entry.translated() and json.dumps(entry.msgid, ensure_ascii=False) in script
    }


def _language_of_locale() -> Language:
    # Only Windows has none of these, and names its locales as in Japanese_Japan.
    names = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    name = next(names, None) or locale.setlocale(locale.LC_CTYPE)
    # As in GNU gettext, LANGUAGE lists preferences, and counts for nothing in the C locale.
    preferred = [] if name in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    codes = (re.split("[-_.@]", each.lower())[0] for each in [*preferred, name])
    return next(
        (each for code in codes for each in Language if code in (each, each.name.lower())), Language.ENGLISH
    )


@cache
def _translations(chosen: Language) -> gettext.NullTranslations:
    if chosen is Language.ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_entries().to_binary()))


@cache
def _entries() -> Any:
    import polib

    return polib.pofile(str(CATALOGUE), encoding="utf-8")
