"""The discovery report, a page in which senses can be named."""

from dataclasses import asdict
from typing import Any

from ..discovery.findings import Discovery
from ..messages import _
from ..readers.passage import with_part
from .discovery_text import summary_of
from .page import named, render_page

_ASSETS = ("discovery.css", "labels.js", "sheet.js", "plot.js", "group.js", "work.js", "discovery.js")


def html_report(discovery: Discovery) -> str:
    report = {
        "corpus": discovery.corpus_key,
        "isComparison": discovery.is_comparison,
        "findings": [asdict(finding, dict_factory=_fields) for finding in discovery.findings],
        "newWords": [asdict(finding, dict_factory=_fields) for finding in discovery.new_words],
    }
    return render_page(
        "discovery.html",
        _ASSETS,
        report,
        title=_("Differences in use") if discovery.is_comparison else _("New senses"),
        summary=_("Listed {summary}.").format(summary=summary_of(discovery)),
        is_comparison=discovery.is_comparison,
        paths=named(discovery.paths),
        against_paths=named(discovery.against_paths),
        why_empty="" if discovery.listed else _why_empty(discovery),
    )


def _why_empty(discovery: Discovery) -> str:
    if not discovery.characters:
        return _("No Japanese text was found.")
    if discovery.unlisted and discovery.scored:
        return _("Every use of a known word fits one of JMdict's senses.")
    if discovery.new_scored:
        return _("Only new words were found. --new-words N lists them.")
    message = _("No word is used {count} times or more. Give more text, or lower --min-uses.")
    return message.format(count=discovery.min_uses)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """To the page, an example's part belongs to the name of its file."""
    fields = dict(pairs)
    if part := fields.pop("part", None):
        fields["path"] = with_part(fields["path"], part)
    return fields
