"""Findings and senses for a person to read."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TextIO

import typer
from rich.cells import cell_len

from ..messages import _, ngettext
from ..readers.passage import Place, with_part
from .escaping import printable
from .records import Finding, SenseRecord, shown

Style = Callable[..., str]

# Characters shown on either side of a word. Japanese takes two columns each, and a wrapped line would
# part from its underline.
_BEFORE, _AFTER = 20, 12
_WIDEST_WHOLE_LINE = 100
_SENTENCE_MARGIN = 100
_MOST_SENSES_SHOWN = 5


def style_for(stream: TextIO) -> Style:
    """Colours for a terminal, unless NO_COLOR is set."""
    return typer.style if stream.isatty() and not os.environ.get("NO_COLOR") else lambda text, **looks: text


def finding_block(finding: Finding, style: Style) -> str:
    """A finding in its line as saved."""
    before, word, after = finding.passage.excerpt(finding.start, finding.end)
    if cell_len(before + word + after) > _WIDEST_WHOLE_LINE:
        before = before if len(before) <= _BEFORE else "..." + before[-_BEFORE:]
        after = after if len(after) <= _AFTER else after[:_AFTER] + "..."
    before, word, after = map(printable, (before, word, after))
    number = str(finding.place.line)
    underline = " " * cell_len(before) + style("^" * max(cell_len(word), 1), fg=_colour(finding), bold=True)
    return (
        f"{_heading(finding, style)}\n"
        f"  {style(number + ' |', dim=True)} {before}{style(word, fg=_colour(finding))}{after}\n"
        f"  {style(' ' * len(number) + ' |', dim=True)} {underline}\n"
    )


def sentence_block(finding: Finding, sentence: tuple[str, str, str], style: Style) -> str:
    """A finding in its sentence, with each suggestion under its number."""
    before, word, after = sentence
    before, word, after = map(printable, (before[-_SENTENCE_MARGIN:], word, after[:_SENTENCE_MARGIN]))
    lines = [
        _heading(finding, style),
        f"  {before}{style(f'【{word}】', fg=_colour(finding), bold=True)}{after}",
        *(f"  {number}: {printable(shown(each))}" for number, each in enumerate(finding.suggestions, 1)),
    ]
    return "\n".join(lines)


def _heading(finding: Finding, style: Style) -> str:
    label = style(_("possible typo:") if finding.is_typo else _("note:"), fg=_colour(finding), bold=True)
    shown = f"{finding.score:.3f}" if finding.is_typo else _cut_off(finding.score)
    score = style(_("(score {score})").format(score=shown), dim=True)
    return f"{style(_place(finding.place), bold=True)} {label} {printable(finding.message)} {score}"


def _colour(finding: Finding) -> str:
    return "red" if finding.is_typo else "cyan"


def summary(files: int, typos: int, notes: int, hidden: int, stale: int, errors: int) -> str:
    in_files = ngettext("{count:,} file", "{count:,} files", files).format(count=files)
    if typos:
        found = ngettext(
            "Found {count:,} possible typo in {files}.", "Found {count:,} possible typos in {files}.", typos
        )
    else:
        found = _("Found no new typos in {files}.") if hidden else _("Found no typos in {files}.")
    unmatched = ngettext(
        "{count:,} line of the baseline matches nothing; --update-baseline removes it.",
        "{count:,} lines of the baseline match nothing; --update-baseline removes them.",
        stale,
    )
    others = [
        (ngettext("Noted {count:,} unusual use.", "Noted {count:,} unusual uses.", notes), notes),
        (ngettext("The baseline hid {count:,} flag.", "The baseline hid {count:,} flags.", hidden), hidden),
        (unmatched, stale),
        (ngettext("{count:,} file could not be read.", "{count:,} files could not be read.", errors), errors),
    ]
    sentences = [sentence.format(count=count) for sentence, count in others if count]
    return " ".join([found.format(count=typos, files=in_files), *sentences])


def sense_block(record: SenseRecord, style: Style) -> str:
    use, sense = record.use, record.use.sense
    kinds = {"EXPRESSION": _("expression"), "COMPOUND": _("compound"), "GRAMMAR": _("grammar")}
    score = kinds.get(use.kind.name) or _("new {score}").format(score=_cut_off(use.new_sense_score))
    gloss = sense and sense.gloss + (f" [{', '.join(sense.tags)}]" if sense.tags else "")
    columns = [
        style(_padded(_place(record.place), len(record.place.path) + 8), dim=True),
        style(_padded(record.place.text, 10), bold=True),
        _padded(sense.name if sense else "-", 24),
        _padded(_number(use.confidence, 2), 4),
        style(score + "*", fg="cyan", bold=True) if use.is_new_sense else _padded(score, 11),
        printable(gloss or ""),
    ]
    details = [] if record.explanation is None else _explanation(record.explanation)
    return "\n".join(["  ".join(columns).rstrip(), *(f"    {printable(line)}".rstrip() for line in details)])


def _explanation(explanation: dict[str, Any]) -> Iterator[str]:
    if explanation["used_like"]:
        yield _("used like {words}").format(words=" ".join(explanation["used_like"]))
    if listed := explanation["dictionary_sense"]:
        yield _("fits the dictionary's {sense} ({tags}): {gloss}").format_map(
            listed | {"tags": ", ".join(listed["tags"])}
        )
    if explanation["lof"] is not None:
        yield _("supervised LOF {lof:.2f}, generative model {generative:+.2f}").format_map(explanation)
    if explanation["context"]:
        words = ", ".join(f"{each['word']} {each['weight']:+.2f}" for each in explanation["context"])
        yield _("context: {words}").format(words=words)
    for each in explanation["senses"][:_MOST_SENSES_SHOWN]:
        yield f"{each['probability']:.2f}  {each['sense']}  {each['gloss'] or ''}"


def _place(place: Place) -> str:
    return f"{printable(with_part(place.path, place.part))}:{place.line}:{place.column}:"


@lru_cache(maxsize=10_000)
def _padded(text: str, width: int) -> str:
    text = printable(text)
    return text + " " * (width - cell_len(text))


def _cut_off(score: float | None) -> str:
    """Rounding could lift a score to the threshold, or to 1."""
    return "-" if score is None else f"{score:.6f}"[:-2]


def _number(value: float | None, decimals: int) -> str:
    return "-" if value is None else f"{value:.{decimals}f}"
