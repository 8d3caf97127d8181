"""Evaluates the expressions: spans on the reported sources that are right, and marked idioms found."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer
from spacy.language import Language

from spacy_newsense import lookup

from ..data.sources import documents
from .flags import DRAWN, VERDICTS, spans_in
from .places import CASES, Place, drawn_evenly, read_table, shuffled, write_table
from .reading import model_in, pipeline
from .results import results_folder, table, write_results
from .sense_cases import paragraph_at

_CRITERION = (
    "The verdict is `right` if the entry and the sense fit, `entry` if another of its senses is meant, "
    "and `wrong` if this is no use of the entry, or doubtful."
)


class Marked(NamedTuple):
    """An idiom that a reader marked without seeing any result."""

    text: str
    start: int
    end: int
    idiom: str  # In its dictionary form.


def main(data: Path, build: Path) -> None:
    model, reported = model_in(build), list(documents(data, "reported"))
    nlp = pipeline(model)
    spans = spans_in(nlp, reported, "expressions")
    stored = {
        (Place.of(row), row["sense"]): row["verdict"] for row in read_table(VERDICTS / "expressions.tsv")
    }
    drawn = {
        place: stored.get((place, spans[place]._.sense)) for place in shuffled(drawn_evenly(spans, DRAWN))
    }
    judged = [verdict for verdict in drawn.values() if verdict]
    found = [(is_found(nlp, each), bool(lookup(each.idiom, model_path=model))) for each in _marked(data)]
    shares = {
        "Spans on the reported sources that are uses of their entry": [each != "wrong" for each in judged],
        "Those whose sense is right too": [each == "right" for each in judged],
        "Idioms marked in tuning sources that JMdict has, found": [hit for hit, listed in found if listed],
        "All marked idioms, found": [hit for hit, _ in found],
    }
    text_of = {(each.source, each.id): each.text for each in reported}
    unjudged = [
        [*place, span._.sense, "", span._.sense_gloss, place.shown_in(text_of[place.source, place.document])]
        for place, verdict in drawn.items()
        if not verdict
        for span in [spans[place]]
    ]
    sheet = results_folder(build) / "expressions_unjudged.tsv"
    write_table(sheet, _CRITERION, [*Place._fields, "sense", "verdict", "gloss", "text"], unjudged)
    rows = (
        [name, sum(hits), len(hits), sum(hits) / len(hits) if hits else None] for name, hits in shares.items()
    )
    write_results(
        build,
        "expressions",
        {**{name: [sum(hits), len(hits)] for name, hits in shares.items()}, "unjudged": len(unjudged)},
        [
            table("Expressions (model-labelled)", ["Measure", "Count", "Of", "Share"], rows),
            f"{len(unjudged)} drawn spans lack a verdict. They are in {sheet.name}.\n",
        ],
    )


def is_found(nlp: Language, marked: Marked) -> bool:
    """By a span over most of it, or by one token that is the whole idiom and has a sense: 間に合う."""
    doc = nlp(marked.text)
    shared = (
        min(span.end_char, marked.end) - max(span.start_char, marked.start)
        for span in doc.spans["expressions"]
    )
    # The reader's span may run on into endings, so the dictionary form gives the length.
    if max(shared, default=0) > min(len(marked.idiom), marked.end - marked.start) / 2:
        return True
    return any(token.idx == marked.start and token.lemma_ == marked.idiom and token._.sense for token in doc)


def _marked(data: Path) -> Iterator[Marked]:
    text_of = {(each.source, each.id): each.text for each in documents(data, "tuning")}
    for row in read_table(CASES / "marked_idioms.tsv"):
        source, document, start, end = Place.of(row)
        if text := text_of.get((source, document)):
            offset, paragraph = paragraph_at(text, start)
            yield Marked(paragraph, start - offset, end - offset, row["idiom"])


if __name__ == "__main__":
    typer.run(main)
