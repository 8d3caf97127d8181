"""Sentences with one known error each, and how many of them a checker finds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..data.sources import real_typos

_MARKED = re.compile(r"(.*)\{(.*)\|(.*)\}(.*)")


class KnownError(NamedTuple):
    wrong: str
    right: str
    start: int  # In `wrong`.
    end: int
    kind: str

    def touches(self, start: int, end: int) -> bool:
        """A flag beside a dropped character touches it. Any other error it must overlap."""
        is_gap = self.start == self.end
        return start < self.end + is_gap and end > self.start - is_gap


class Flag(NamedTuple):
    text: int  # Which of the texts.
    start: int
    end: int
    suggestion: str | None = None
    score: float = 1.0


def reported_errors(data: Path) -> list[KnownError]:
    return [
        KnownError._make(row[name] for name in KnownError._fields) for row in real_typos(data, "reported")
    ]


def written_errors(path: Path) -> list[KnownError]:
    """Each line has its error as {wrong|right}."""
    lines = (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return [
        KnownError(
            before + wrong + after, before + right + after, len(before), len(before + wrong), "written"
        )
        for before, wrong, right, after in (
            found.groups() for found in map(_MARKED.fullmatch, lines) if found
        )
    ]


def found_share(errors: Sequence[KnownError], flags: Iterable[Flag]) -> dict[str, dict[str, float]]:
    """By kind, and over all. An error is mended if its best flag's first suggestion gives the right text."""
    best = {}
    for flag in sorted(flags, key=lambda each: each.score):
        if errors[flag.text].touches(flag.start, flag.end):
            best[flag.text] = flag
    groups: dict[str, list[bool | None]] = defaultdict(list, {"all": []})
    for number, error in enumerate(errors):
        hit = best.get(number)
        mended = hit and f"{error.wrong[: hit.start]}{hit.suggestion}{error.wrong[hit.end :]}" == error.right
        for name in ("all", error.kind):
            groups[name].append(mended)
    return {
        name: {
            "errors": len(own),
            "found": (found := len(own) - own.count(None)) / max(len(own), 1),
            "mended": own.count(True) / max(found, 1),
        }
        for name, own in sorted(groups.items())
    }
