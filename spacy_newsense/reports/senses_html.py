"""The page of `senses`: the text to read, with furigana and each entry's senses."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..dictionary.entries import NamedSense
from ..messages import _
from .escaping import one_line
from .page import named, render_page
from .page_text import files_of

if TYPE_CHECKING:
    from ..checking.jobs import Glossed

_ASSETS = ("text.css", "senses.css", "text.js", "senses.js")
_MOST_GLOSSES = 5


def senses_page(passages: Sequence["Glossed"], notes: list[str]) -> str:
    """`notes` say what was not read."""
    listed = {
        use.sense.entry: each.listed[use.sense.entry]
        for each in passages
        for use in each.uses
        if use.sense and use.sense.entry
    }
    # A text has each sense many times, so it is written once and known by its number.
    numbers: dict[tuple[NamedSense, str], int] = {}

    def entries_of(glossed: "Glossed") -> list[list[Any]]:
        """Each has its start and end, its own use, and the uses of the words inside it."""
        entries: list[list[Any]] = []
        for use in glossed.uses:
            if use.sense is None and not use.is_new_sense:
                continue
            sense = use.sense or NamedSense("", "")
            sense = sense._replace(headword=sense.headword or glossed.passage.text[use.start : use.end])
            if not entries or use.start >= entries[-1][1]:
                entries.append([use.start, use.end])
            elif use.is_function_word:
                continue
            number = numbers.setdefault((sense, use.kind.name.lower()), len(numbers))
            entries[-1].append([number, round(100 * (use.confidence or 0)), int(use.is_new_sense)])
        return entries

    files = files_of(
        (each.passage, {"entries": entries_of(each), "furigana": each.furigana}) for each in passages
    )
    report = {
        "files": files,
        "senses": [
            _sense(sense, list(listed.get(sense.entry, ()))) | {"kind": kind} for sense, kind in numbers
        ],
        "entries": {
            number: [
                {"gloss": "; ".join(each.glosses[:_MOST_GLOSSES]), "tags": each.tags}
                for each in senses.values()
            ]
            for number, senses in listed.items()
        },
    }
    return render_page(
        "senses.html",
        _ASSETS,
        report,
        title=_("Words and their senses"),
        subject=named([file["path"] for file in files]),
        summary="" if files else _("No Japanese text was found."),
        notes=list(map(one_line, notes)),
    )


def _sense(sense: NamedSense, names: list[str]) -> dict[str, Any]:
    """A user's own label, or a sense that JMdict has dropped, has no place among its entry's `names`."""
    written = {"headword": sense.headword, "reading": sense.reading, "entry": sense.entry}
    if sense.name in names:
        return written | {"place": names.index(sense.name)}
    return written | {"gloss": one_line(sense.gloss), "tags": sense.tags}
