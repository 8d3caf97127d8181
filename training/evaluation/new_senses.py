"""Evaluates the new-sense flag: on the reported sources, and on written slang."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from sklearn.metrics import roc_auc_score
from spacy.language import Language

from ..data.sources import documents
from .flags import Group, precision_by_source, precision_table, read_verdicts, spans_in
from .places import CASES, Place, read_table
from .reading import model_in, pipeline
from .results import table, write_results

_NEW_COLUMNS = 2


class WrittenUse(NamedTuple):
    text: str
    start: int
    new: bool


def main(data: Path, build: Path) -> None:
    nlp, reported = pipeline(model_in(build)), list(documents(data, "reported"))
    flags = spans_in(nlp, reported, Group.NEW_SENSES)
    by_source = precision_by_source(reported, flags, read_verdicts(Group.NEW_SENSES))
    marked = [
        each for each in map(Place.of, read_table(CASES / "marked_slang.tsv")) if each.source in by_source
    ]
    found = are_flagged(marked, flags)
    uses = written_uses(CASES / "slang.tsv")
    written = {"C": separation(nlp, uses), "A": separation(pipeline(model_in(build), "A"), uses)}
    sections = [
        precision_table("New-sense flags on the reported sources", by_source),
        table(
            "Slang and jargon marked in running text",
            ["Source", "Uses", "Flagged", "Share"],
            ([source, len(hits), sum(hits), float(np.mean(hits))] for source, hits in found.items()),
        ),
        table(
            "Model-written slang and jargon beside ordinary uses (an unscored use counts as 0)",
            ["Split mode", *written["C"]],
            ([mode, *each.values()] for mode, each in written.items()),
        ),
    ]
    figures = {
        "flags": {source: each._asdict() for source, each in by_source.items()},
        "marked": {source: {"uses": len(hits), "flagged": sum(hits)} for source, hits in found.items()},
        "written": written,
    }
    write_results(build, "new_senses", figures, sections)


def are_flagged(marked: Iterable[Place], flags: Collection[Place]) -> dict[str, list[bool]]:
    """Whether a flag overlaps each marked use, by source and over all."""
    hits = defaultdict(list)
    for use in marked:
        for name in ("all", use.source):
            hits[name].append(any(map(use.overlaps, flags)))
    return hits


def written_uses(path: Path) -> list[WrittenUse]:
    """Each line has two new uses of a word and then ordinary ones, with the word in brackets."""
    return [
        WrittenUse(text.replace("[", "").replace("]", ""), text.index("["), column < _NEW_COLUMNS)
        for line in path.read_text(encoding="utf-8").splitlines()[1:]
        for column, text in enumerate(line.split("\t"))
    ]


def separation(nlp: Language, uses: list[WrittenUse]) -> dict[str, Any]:
    words = [
        doc.char_span(use.start, use.start + 1, alignment_mode="expand")[0]  # type: ignore[index]
        for use, doc in zip(uses, nlp.pipe(use.text for use in uses), strict=True)
    ]
    new, flagged = np.array([[use.new for use in uses], [word._.is_new_sense for word in words]])
    return {
        "uses": len(uses),
        "unscored": sum(word._.new_sense_score is None for word in words),
        "AUC": float(roc_auc_score(new, [word._.new_sense_score or 0 for word in words])),
        "new uses flagged": float(flagged[new].mean()),
        "ordinary uses flagged": float(flagged[~new].mean()),
    }


if __name__ == "__main__":
    typer.run(main)
