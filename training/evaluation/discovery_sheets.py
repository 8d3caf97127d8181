"""Writes a blind sheet of discovery's top words that have no verdict yet, and stores a filled sheet's."""

from itertools import chain, zip_longest
from pathlib import Path

import typer

from spacy_newsense.arrays import key_of
from spacy_newsense.discovery import Finding

from .discovery import (
    DIARIES,
    ORDINARY,
    OWN,
    TOP,
    VERDICTS,
    RankedWord,
    SourcesOption,
    read_verdicts,
    top_words,
)
from .places import read_table, write_table

app = typer.Typer(help=__doc__, add_completion=False)

_COLUMNS = [*RankedWord._fields, "verdict"]
_EXAMPLES = 8
_MARGIN = 40
_RULE = (
    f"The verdict is `{OWN}` if two examples or more have the word as slang, a field's jargon or a fresh "
    f"figure of speech. Otherwise, or in doubt, write `{ORDINARY}`."
)


@app.command()
def write(
    data: Path, sheet: Path, model: Path | None = None, names: SourcesOption = None, top: int = TOP
) -> None:
    """Of the bundled model, unless another is given. Shuffled, and without scores or senses."""
    ranked = top_words(data, model, names or DIARIES, top)
    unjudged = sorted(ranked.keys() - read_verdicts().keys(), key=lambda each: key_of(repr(tuple(each))))
    rows = ([*each, "", examples_of(ranked[each])] for each in unjudged)
    write_table(sheet, _RULE, [*_COLUMNS, "examples"], rows)
    print(f"{len(unjudged)} of {len(ranked)} words lack a verdict. They are in {sheet}.")


@app.command()
def store(sheet: Path, verdicts: Path = VERDICTS) -> None:
    """Rows without a verdict are left out, and a verdict that is already stored stays."""
    filled = {
        RankedWord.of(row): row["verdict"].strip() for row in read_table(sheet) if row["verdict"].strip()
    }
    if others := set(filled.values()) - {OWN, ORDINARY}:
        raise typer.BadParameter(
            f"A verdict is {OWN} or {ORDINARY}, not {min(others)!r}. Nothing was stored."
        )
    stored = read_verdicts(verdicts)
    rows = ([*word, verdict] for word, verdict in sorted((filled | stored).items()))
    write_table(verdicts, "Model-labelled, blind. See ../README.md.", _COLUMNS, rows)
    print(f"Stored {len(filled.keys() - stored.keys())} new verdicts.")


def examples_of(finding: Finding) -> str:
    """The first that a reader meets, from each group in turn."""
    in_turn = filter(None, chain(*zip_longest(*(group.examples for group in finding.groups))))
    shown = [*in_turn, *finding.ordinary][:_EXAMPLES]
    return " ‖ ".join(f"{use.left[-_MARGIN:]}⟦{use.word}⟧{use.right[:_MARGIN]}" for use in shown)


if __name__ == "__main__":
    app()
