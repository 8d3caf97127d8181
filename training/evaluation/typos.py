"""Evaluates the typo check: real errors found, against flags on the reported sources that are real."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import typer
from spacy.language import Language

from ..data.sources import SourceDocument, documents
from .flags import Group, precision_by_source, precision_table, read_verdicts, spans_in, total
from .known_errors import Flag, KnownError, found_share, reported_errors, written_errors
from .places import CASES
from .reading import model_in, pipeline
from .results import table, write_results

CURVE = (0.3, 0.45, 0.6, 0.8, 0.9)


def main(data: Path, build: Path) -> None:
    nlp, reported = pipeline(model_in(build)), list(documents(data, "reported"))
    errors, textbook = reported_errors(data), written_errors(CASES / "textbook_typos.txt")
    found = found_share(errors, flags_at(nlp, errors))
    found["textbook (model-written)"] = found_share(textbook, flags_at(nlp, textbook))["all"]
    by_source = precision_by_source(
        reported, spans_in(nlp, reported, Group.TYPOS), read_verdicts(Group.TYPOS)
    )
    curve = list(_curve(model_in(build), errors, reported))
    sections = [
        precision_table("Typo flags on the reported sources", by_source),
        table(
            "Errors found",
            ["Kind", "Errors", "Found", "Of those, mended"],
            ([kind, *each.values()] for kind, each in found.items()),
        ),
        table("Errors found against real flags", list(curve[0]), (list(each.values()) for each in curve)),
    ]
    flags = {source: each._asdict() for source, each in by_source.items()}
    write_results(build, "typos", {"flags": flags, "errors": found, "curve": curve}, sections)


def flags_at(nlp: Language, errors: Sequence[KnownError]) -> list[Flag]:
    return [
        Flag(number, span.start_char, span.end_char, next(iter(span._.suggestions), None), span._.typo_score)
        for number, doc in enumerate(nlp.pipe(each.wrong for each in errors))
        for span in doc.spans["typos"]
    ]


def _curve(
    model: Path | None, errors: Sequence[KnownError], reported: Sequence[SourceDocument]
) -> Iterator[dict[str, Any]]:
    nlp, verdicts = pipeline(model, typo_threshold=min(CURVE)), read_verdicts(Group.TYPOS)
    at_errors, in_text = flags_at(nlp, errors), spans_in(nlp, reported, Group.TYPOS)
    for threshold in CURVE:
        kept = [place for place, span in in_text.items() if span._.typo_score >= threshold]
        flags = total(precision_by_source(reported, kept, verdicts))
        found = found_share(errors, (each for each in at_errors if each.score >= threshold))
        yield {
            "Threshold": threshold,
            "Errors found": found["all"]["found"],
            "Flags per 10,000 characters": flags.rate,
            "Judged": flags.real + flags.wrong,
            "Unjudged": flags.unjudged,
            "Share real": flags.share_real,
        }


if __name__ == "__main__":
    typer.run(main)
