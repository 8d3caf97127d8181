"""Discovered words as tables for the terminal, and as JSON Lines."""

import io
from dataclasses import asdict
from itertools import zip_longest
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..discovery.findings import Discovery, Example, Finding, Group, Method, Side
from ..messages import _
from ..readers.passage import with_part
from .checksum import Checksummed
from .escaping import printable
from .json_lines import json_line

_JSON_EXAMPLES = 10
_BEFORE, _AFTER = 14, 10  # Characters of an example in a table.
_TABLE_WORDS = 3


def summary_of(discovery: Discovery) -> str:
    if discovery.is_comparison:
        message = _(
            "{listed:,} of {scored:,} shared words and {new:,} of {new_scored:,} new words, "
            "in {characters:,} characters (A) against {against:,} (B)"
        )
    else:
        message = _(
            "{listed:,} of {scored:,} known words and {new:,} of {new_scored:,} new words, "
            "in {characters:,} characters"
        )
    summary = message.format(
        listed=len(discovery.findings),
        scored=discovery.scored,
        new=len(discovery.new_words),
        new_scored=discovery.new_scored,
        characters=discovery.characters,
        against=discovery.against_characters,
    )
    if discovery.unlisted:
        summary = _("{summary}, for uses that fit no sense in JMdict").format(summary=summary)
    if discovery.method is Method.PAPER:
        return _("{summary}, by the paper's rule").format(summary=summary)
    return summary


def json_lines(discovery: Discovery) -> str:
    """Every line has a checksum, so that all have the same keys and `--top` only cuts the list."""
    lines = Checksummed()
    for finding in discovery.listed:
        lines.write(json_line({**_record(finding), "checksum": ""}).removesuffix('"}'))
        lines.write_checksum('"}\n')
    return str(lines)


def _record(finding: Finding) -> dict[str, Any]:
    values = {key: getattr(finding, key) for key in ("word", "score", "uses", "unusual", "known", "entry")}
    against = {} if finding.against_uses is None else {"against_uses": finding.against_uses}
    groups = [
        {
            **{
                key: getattr(group, key)
                for key in ("scattered", "context_words", "used_like", "in_dictionary")
            },
            **_side(group),
            "senses": [asdict(sense) for sense in group.senses],
            **({} if group.against is None else {"against": _side(group.against)}),
        }
        for group in finding.groups
    ]
    return {**values, **against, "groups": groups}


def _side(side: Side) -> dict[str, Any]:
    examples = [_example(example) for example in side.examples[:_JSON_EXAMPLES]]
    return {"size": side.size, "share": side.share, "documents": side.documents, "examples": examples}


def _example(example: Example) -> dict[str, Any]:
    keys = ("left", "word", "right", "path", "line", "column", "new_sense_score", "repeats")
    part = {"part": example.part.label} if example.part else {}
    return {key: getattr(example, key) for key in keys} | part


def tables(discovery: Discovery, *, colour: bool = False, width: int = 120) -> str:
    """The known words, and below them the new words."""
    output = io.StringIO()
    console = Console(file=output, force_terminal=colour, width=width)
    if discovery.findings:
        console.print(_table(discovery.findings, _("Word"), discovery.is_comparison))
    if discovery.findings and discovery.new_words:
        console.print()
    if discovery.new_words:
        console.print(_table(discovery.new_words, _("New word"), discovery.is_comparison))
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().splitlines())


def _table(findings: list[Finding], heading: str, is_comparison: bool) -> Table:
    """One row for each side of each group. Scattered uses get theirs only where a word has no group."""
    rank, score, uses, size = (
        Column(name, justify="right", no_wrap=True) for name in ("#", _("Score"), _("Uses"), _("Group"))
    )
    word = Column(heading, no_wrap=True)
    about = Column(_("Clearest example, context and nearest sense"), overflow="fold")
    rows = Table(rank, word, score, uses, size, about, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, finding in enumerate(findings, 1):
        # Text objects, because Rich would read a plain string as markup.
        start: list[str | Text] = [str(number), Text(printable(finding.word), "bold"), f"{finding.score:.2f}"]
        counts = (
            [f"A {finding.uses:,}", f"B {finding.against_uses:,}"] if is_comparison else [f"{finding.uses:,}"]
        )
        groups = [each for each in finding.groups if not each.scattered] or finding.groups
        sides = [row for group in groups for row in _rows(group)]
        for count, side in zip_longest(counts, sides):
            rows.add_row(*start, count, *(side or ()))
            start = [""] * len(start)
    return rows


def _rows(group: Group) -> list[tuple[str, Text]]:
    details = [" ".join(group.context_words[:_TABLE_WORDS])]
    if group.used_like:
        details.insert(0, _("used like {words}").format(words=" ".join(group.used_like[:_TABLE_WORDS])))
    if not group.senses:
        details += [] if group.in_dictionary else [_("not in JMdict")]
    else:
        message = _("in JMdict: {gloss}") if group.in_dictionary else _("not in JMdict; nearest: {gloss}")
        details.append(message.format(gloss=group.senses[0].gloss))
    about = Text(printable(" | ".join(filter(None, details))), "dim")
    if group.against is None:
        return [(f"{group.size:,}", _clearest(group)), ("", about)]
    sides = [
        (f"{name} {side.share:4.0%}", _clearest(side)) for name, side in zip("AB", group.sides, strict=True)
    ]
    return [*sides, ("", about)]


def _clearest(side: Side) -> Text:
    if not side.examples:
        return Text("-", "dim")
    use = side.examples[0]
    return Text.assemble(
        printable(use.left[-_BEFORE:]),
        (printable(f"【{use.word}】"), "bold cyan"),
        printable(use.right[:_AFTER]),
        (printable(f"  {with_part(use.path, use.part)}:{use.line}:{use.column}"), "dim"),
    )
