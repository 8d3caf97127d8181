"""The page of `check`: the text, with each flag in its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..messages import _
from ..readers.passage import Passage, Place, with_part
from .escaping import one_line
from .page import named, render_page
from .page_text import files_of
from .records import Finding, shown
from .rules import NEW_SENSE, TYPO_RULES

_ASSETS = ("text.css", "check.css", "text.js", "check.js")
_MARGIN = 14  # Characters on either side of a spelling's example.
_BREAK = re.compile("\n|(?<=[。！？])")


def check_page(
    passages: Sequence[Passage], findings: Sequence[Finding], summary: str, notes: list[str]
) -> str:
    """`notes` say what was not read."""
    flags: defaultdict[tuple[Place, str], list[dict[str, Any]]] = defaultdict(list)
    for finding in findings:
        flags[_key(finding.passage)].append(_flag(finding))
    files = files_of((passage, {"flags": flags.pop(_key(passage), [])}) for passage in passages)
    counts = Counter(finding.rule for finding in findings)
    kinds = [
        {"id": rule.id, "title": _(rule.title), "description": _(rule.description), "count": counts[rule]}
        for rule in (*TYPO_RULES.values(), NEW_SENSE)
        if counts[rule]
    ]
    return render_page(
        "check.html",
        _ASSETS,
        {"files": files, "kinds": kinds, "spellings": _spellings(passages, findings)},
        title=_("Proofreading"),
        subject=named([file["path"] for file in files]),
        summary=summary,
        notes=list(map(one_line, notes)),
    )


def _key(passage: Passage) -> tuple[Place, str]:
    """A finding from another process holds a copy of its passage."""
    return passage.locate(0, 1), passage.text


def _flag(finding: Finding) -> dict[str, Any]:
    place = finding.place
    return {
        "start": finding.start,
        "end": finding.end,
        "kind": finding.rule.id,
        "text": one_line(place.text),
        "place": one_line(with_part(f"{place.line}:{place.column}", place.part)),
        "suggestions": [one_line(shown(each)) for each in finding.suggestions],
        "score": round(finding.score, 3),
        "usual": finding.variants and finding.variants.usual,
    }


def _spellings(passages: Sequence[Passage], findings: Sequence[Finding]) -> list[list[dict[str, Any]]]:
    """A row for each word that is spelt in several ways, with the usual spelling first."""
    rows: dict[str, dict[str, dict[str, Any]]] = {}
    for finding in findings:
        if (variants := finding.variants) is None:
            continue
        row = rows.setdefault(variants.usual, {variants.usual: {"count": variants.usual_count}})
        example = _example(finding.passage.text, finding.start, finding.end)
        row.setdefault(variants.written, {"count": variants.written_count, "example": example})
    text = "\n".join(passage.text for passage in passages) if rows else ""
    for usual, row in rows.items():
        # The rarer spelling may hold the usual one, as サーバー holds サーバ.
        start = text.find(usual)
        longer = [(each, each.find(usual)) for each in row if each != usual and usual in each]
        while start >= 0 and any(text.startswith(each, start - offset) for each, offset in longer):
            start = text.find(usual, start + 1)
        row[usual]["example"] = _example(text, start, start + len(usual)) if start >= 0 else []
    return [[{"text": spelling, **about} for spelling, about in row.items()] for row in rows.values()]


def _example(text: str, start: int, end: int) -> list[str]:
    before = _BREAK.split(text[max(start - _MARGIN, 0) : start])[-1]
    after = _BREAK.split(text[end : end + _MARGIN])[0]
    return [one_line(part) for part in (before, text[start:end], after)]
