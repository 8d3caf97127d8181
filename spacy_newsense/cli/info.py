"""`newsense info`."""

from enum import StrEnum
from typing import Annotated

import typer

from .options import ModelOption


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def info(
    word: Annotated[
        str | None,
        typer.Argument(
            metavar="[WORD]", help="A word or an expression in any spelling or inflection, or a sense's name."
        ),
    ] = None,
    model: ModelOption = None,
    output_format: Annotated[
        Format, typer.Option("--format", help="json gives one line of JSON.")
    ] = Format.TEXT,
) -> None:
    """Show the model's sources and coverage, or a word's senses and thesaurus neighbours."""
    from ..annotations.facts import model_facts, word_facts
    from ..reports.escaping import printable
    from ..reports.json_lines import json_line
    from ..reports.model_text import model_lines, word_lines
    from ..store.folder import load_model

    loaded = load_model(model)
    facts = model_facts(loaded) if word is None else word_facts(loaded, word)
    if output_format == Format.JSON:
        print(json_line(facts))
    else:
        print(*map(printable, model_lines(facts) if word is None else word_lines(facts)), sep="\n")
