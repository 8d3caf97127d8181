"""Writes a blind sheet of the drawn flags that have no verdict yet, and stores a filled sheet's verdicts."""

from collections.abc import Iterable
from pathlib import Path

import typer

from ..data.sources import SourceDocument, documents
from .flags import DRAWN, REAL, VERDICTS, WRONG, Group, read_verdicts, spans_in
from .places import Place, drawn_evenly, read_table, shuffled, write_table
from .reading import pipeline

app = typer.Typer(help=__doc__, add_completion=False)

_REAL_IF = {
    Group.TYPOS: "an editor would change the text there. An accepted variant is wrong",
    Group.NEW_SENSES: "the word is slang, a field's jargon or a fresh figure of speech there. "
    "A name, a heading, a typo or a common dictionary sense is wrong",
}
_THRESHOLDS = {Group.TYPOS: "typo_threshold", Group.NEW_SENSES: "new_sense_threshold"}
_COLUMNS = [*Place._fields, "verdict"]


@app.command()
def write(
    group: Group, data: Path, sheet: Path, model: Path | None = None, threshold: float | None = None
) -> None:
    """Of the bundled model at its default threshold, unless others are given."""
    reported = list(documents(data, "reported"))
    nlp = pipeline(model, **({} if threshold is None else {_THRESHOLDS[group]: threshold}))
    write_sheet(sheet, group, reported, drawn_evenly(spans_in(nlp, reported, group), DRAWN))


def write_sheet(sheet: Path, group: Group, texts: Iterable[SourceDocument], flags: Iterable[Place]) -> None:
    """Shuffled, and with nothing that the checker said but the place."""
    text_of = {(each.source, each.id): each.text for each in texts}
    unjudged = shuffled(set(flags) - set(read_verdicts(group)))
    rows = ([*flag, "", flag.shown_in(text_of[flag.source, flag.document])] for flag in unjudged)
    comment = f"The verdict is `{REAL}` if {_REAL_IF[group]}, and so is a doubtful flag: write `{WRONG}`."
    write_table(sheet, comment, [*_COLUMNS, "text"], rows)
    print(f"{len(unjudged)} drawn flags lack a verdict. They are in {sheet}.")


@app.command()
def store(group: Group, sheet: Path, folder: Path = VERDICTS) -> None:
    """Rows without a verdict are left out, and a verdict that is already stored stays."""
    filled = {Place.of(row): row["verdict"].strip() for row in read_table(sheet) if row["verdict"].strip()}
    if others := set(filled.values()) - {REAL, WRONG}:
        raise typer.BadParameter(f"A verdict is {REAL} or {WRONG}, not {min(others)!r}. Nothing was stored.")
    stored = {place: REAL if real else WRONG for place, real in read_verdicts(group, folder).items()}
    rows = ([*place, verdict] for place, verdict in sorted((filled | stored).items()))
    write_table(folder / f"{group}.tsv", "Model-labelled, blind. See ../README.md.", _COLUMNS, rows)
    print(f"Stored {len(filled.keys() - stored.keys())} new verdicts.")


if __name__ == "__main__":
    app()
