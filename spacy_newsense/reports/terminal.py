"""Findings and senses for a person to read."""

import os
from collections.abc import Callable, Iterator
from typing import Any, TextIO

import typer
from rich.cells import cell_len

from ..readers.passage import Place
from .escaping import printable
from .records import Finding, SenseRecord

Style = Callable[..., str]

# Characters shown on either side of a word. Japanese takes two columns each, and a wrapped line would
# part from its underline.
_BEFORE, _AFTER = 20, 12
_WIDEST_WHOLE_LINE = 100
_MOST_SENSES_SHOWN = 5


def style_for(stream: TextIO) -> Style:
    """Colours for a terminal, unless NO_COLOR is set."""
    return typer.style if stream.isatty() and not os.environ.get("NO_COLOR") else lambda text, **_: text


def finding_block(finding: Finding, style: Style) -> str:
    before, word, after = finding.excerpt
    if cell_len(before + word + after) > _WIDEST_WHOLE_LINE:
        before = before if len(before) <= _BEFORE else "..." + before[-_BEFORE:]
        after = after if len(after) <= _AFTER else after[:_AFTER] + "..."
    before, word, after = map(printable, (before, word, after))
    label, colour = ("possible typo:", "red") if finding.is_typo else ("note:", "cyan")
    number = str(finding.place.line)
    underline = " " * cell_len(before) + style("^" * max(cell_len(word), 1), fg=colour, bold=True)
    return (
        f"{style(_place(finding.place), bold=True)} {style(label, fg=colour, bold=True)} "
        f"{printable(finding.message)} {style(f'(score {finding.score:.3f})', dim=True)}\n"
        f"  {style(number + ' |', dim=True)} {before}{style(word, fg=colour)}{after}\n"
        f"  {style(' ' * len(number) + ' |', dim=True)} {underline}\n"
    )


def summary(files: int, typos: int, notes: int, errors: int) -> str:
    parts = [f"Found {_count(typos, 'possible typo') if typos else 'no typos'} in {_count(files, 'file')}"]
    if notes:
        parts.append(_count(notes, "note"))
    if errors:
        parts.append(f"{_count(errors, 'file')} could not be read")
    return "; ".join(parts) + "."


def sense_block(record: SenseRecord, style: Style) -> str:
    score = f"new {_number(record.new_sense_score, 3)}"
    columns = [
        style(_padded(_place(record.place), len(record.place.path) + 8), dim=True),
        style(_padded(record.place.text, 10), bold=True),
        _padded(record.sense or "-", 24),
        _padded(_number(record.confidence, 2), 4),
        style(score + "*", fg="cyan", bold=True) if record.is_new_sense else _padded(score, 10),
        printable(record.gloss or ""),
    ]
    details = [] if record.explanation is None else _explanation(record.explanation)
    return "\n".join(["  ".join(columns).rstrip(), *(f"    {printable(line)}".rstrip() for line in details)])


def _explanation(explanation: dict[str, Any]) -> Iterator[str]:
    if explanation["lof"] is not None:
        lof, generative = explanation["lof"], explanation["generative"]
        yield f"log-odds from supervised LOF {lof:+.2f}, from the generative model {generative:+.2f}"
    if explanation["context"]:
        yield "context: " + ", ".join(
            f"{each['word']} {each['weight']:+.2f}" for each in explanation["context"]
        )
    for each in explanation["senses"][:_MOST_SENSES_SHOWN]:
        yield f"{each['probability']:.2f}  {each['sense']}  {each['gloss'] or ''}"


def _place(place: Place) -> str:
    return f"{printable(place.path)}:{place.line}:{place.column}:"


def _padded(text: str, width: int) -> str:
    text = printable(text)
    return text + " " * (width - cell_len(text))


def _number(value: float | None, decimals: int) -> str:
    return "-" if value is None else f"{value:.{decimals}f}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
