"""Scores any checker's flags: against real errors, and by blind verdicts on running text."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..typos.mistakes import KnownError, real_errors
from ..typos.prose import Paragraph, Verdicts, paragraphs_in

CASES = Path(__file__).parent / "cases"
_SHOWN = 70  # Characters on each side of a flag.


class Flag(NamedTuple):
    text: int
    start: int
    end: int
    suggestion: str | None
    score: float = 1.0


def reported_errors(data: Path) -> list[KnownError]:
    """Those of the sources that neither the corpora nor the tuning have."""
    tuned = "\n".join(each.text for each in paragraphs_in(data, "evaluation/unseen/*.jsonl*", "tuning"))
    errors = real_errors(data, "reported")
    return [each for each in errors if not (each.is_in_corpora or each.wrong in tuned or each.right in tuned)]


def reported_prose(data: Path, most: int | None = None) -> list[Paragraph]:
    return list(paragraphs_in(data, "evaluation/unseen/*.jsonl*", "reported", most))


def found_share(errors: Sequence[KnownError], flags: Sequence[Flag]) -> dict[str, dict[str, float]]:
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


def judged(prose: Sequence[Paragraph], flags: Sequence[Flag], verdicts: Verdicts) -> dict[Flag, bool | None]:
    return {flag: verdicts.of(prose[flag.text], flag.start, flag.end) for flag in flags}


def real_share(prose: Sequence[Paragraph], verdicts: dict[Flag, bool | None]) -> dict[str, dict[str, float]]:
    """By source, and over all."""
    shares = {}
    for name in [*dict.fromkeys(each.source for each in prose), "all"]:
        own = [real for flag, real in verdicts.items() if name in ("all", prose[flag.text].source)]
        size = sum(len(each.text) for each in prose if name in ("all", each.source))
        known = len(own) - own.count(None)
        rate, real = 10_000 * len(own) / max(size, 1), own.count(True) / max(known, 1)
        shares[name] = {"flags": len(own), "rate": rate, "judged": known, "real": real}
    return shares


def write_unjudged(path: Path, prose: Sequence[Paragraph], verdicts: dict[Flag, bool | None]) -> None:
    """Shuffled, and with no score, so that they can be judged blind."""
    flags = [flag for flag, real in verdicts.items() if real is None]
    Random(0).shuffle(flags)
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file, delimiter="\t")
        sheet.writerow(["source", "document", "start", "end", "text"])
        for flag in flags:
            source, document, offset, text, _ = prose[flag.text]
            marked = (
                f"{text[: flag.start][-_SHOWN:]}⟦{text[flag.start : flag.end]}⟧{text[flag.end :][:_SHOWN]}"
            )
            sheet.writerow([source, document, offset + flag.start, offset + flag.end, marked])
    print(f"{len(flags)} flags lack a verdict. They are in {path}.")
