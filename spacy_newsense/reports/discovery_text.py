"""Discovered words as a table for the terminal, and as JSON Lines."""

import io
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..discovery.findings import Discovery, Example, Finding, Group, Method
from .escaping import printable
from .json_lines import json_line

_JSON_EXAMPLES = 10
_BEFORE, _AFTER = 12, 8  # Characters of the example in the table.
_TABLE_CONTEXT_WORDS = 3


def summary_of(discovery: Discovery) -> str:
    method = ", by the paper's rule" if discovery.method is Method.PAPER else ""
    words = f"{len(discovery.findings):,} of {discovery.scored:,} words"
    return f"{words} in {discovery.characters:,} characters{method}"


def json_lines(discovery: Discovery) -> str:
    return "".join(f"{json_line(_record(finding))}\n" for finding in discovery.findings)


def _record(finding: Finding) -> dict[str, Any]:
    values = {key: getattr(finding, key) for key in ("word", "score", "uses", "unusual", "known")}
    groups = [
        {
            "size": group.size,
            "scattered": group.scattered,
            "context_words": group.context_words,
            "examples": [_example(example) for example in group.examples[:_JSON_EXAMPLES]],
            "senses": [asdict(sense) for sense in group.senses],
        }
        for group in finding.groups
    ]
    return {**values, "groups": groups}


def _example(example: Example) -> dict[str, Any]:
    keys = ("left", "word", "right", "path", "line", "column", "new_sense_score", "repeats")
    return {key: getattr(example, key) for key in keys}


def table(discovery: Discovery, *, colour: bool = False, width: int = 120) -> str:
    """One row for each group. Scattered uses get one only where a word has no group."""
    if not discovery.findings:
        return ""
    rank, score, uses, size = (Column(name, justify="right") for name in ("#", "Score", "Uses", "Group"))
    word, about = (
        Column("Word", no_wrap=True),
        Column("Clearest example, context and nearest sense", overflow="fold"),
    )
    rows = Table(rank, word, score, uses, size, about, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, finding in enumerate(discovery.findings, 1):
        # Text objects, because Rich would read a plain string as markup.
        name = Text(printable(finding.word), "bold").append(
            "" if finding.known else " (new word)", "not bold"
        )
        cells: list[str | Text] = [str(number), name, f"{finding.score:.2f}", f"{finding.uses:,}"]
        for group in [each for each in finding.groups if not each.scattered] or finding.groups:
            rows.add_row(*cells, f"{group.size:,}", _about(group))
            cells = [""] * len(cells)
        if not finding.groups:
            rows.add_row(*cells)
    output = io.StringIO()
    Console(file=output, force_terminal=colour, width=width).print(rows)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().splitlines())


def _about(group: Group) -> Text:
    use = group.examples[0]
    details = " ".join(group.context_words[:_TABLE_CONTEXT_WORDS])
    if group.senses:
        details += f" | {group.senses[0].gloss}"
    return Text.assemble(
        printable(use.left[-_BEFORE:]),
        (printable(f"【{use.word}】"), "bold cyan"),
        printable(use.right[:_AFTER]),
        "\n",
        (printable(f"{use.path}:{use.line}:{use.column} | {details}"), "dim"),
    )
