"""Step `evaluate-expressions`: the component's expressions in the reported half of the unseen text."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Span

from spacy_newsense import lookup
from spacy_newsense.arrays import key_of
from spacy_newsense.store.folder import BUNDLED

from ..data.corpus import read_documents
from .clean_sets import half_of
from .results import table, write_results

CASES = Path(__file__).parent / "cases" / "expressions"
_SPANS_A_SOURCE = 40

Paragraphs = dict[tuple[str, str, int], str]  # By source, document and number.


class Marked(NamedTuple):
    """An idiom that a reader marked without seeing any result."""

    text: str
    start: int
    end: int
    idiom: str  # In its dictionary form.


def main(data: Path, build: Path) -> None:
    """Of the model in the build folder, or else the bundled one."""
    model = build / "model" if (build / "model").exists() else BUNDLED
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    nlp.add_pipe("newsense", config={"model_path": str(model)})
    paragraphs = reported_paragraphs(data)
    verdicts = {tuple(row[:-1]): row[-1] for row in _rows("verdicts.tsv")}
    drawn = [(key, span, verdicts.get(key)) for key, span in draw(nlp, paragraphs)]
    judged = [verdict for _, _, verdict in drawn if verdict]
    found = [
        (is_found(nlp, each), bool(lookup(each.idiom, model_path=model))) for each in _marked(paragraphs)
    ]
    shares = {
        "Reported spans that are uses of their expression": [each != "wrong" for each in judged],
        "Those whose sense is right too": [each == "right" for each in judged],
        "Marked idioms that JMdict has, found": [is_hit for is_hit, is_listed in found if is_listed],
        "All marked idioms, found": [is_hit for is_hit, _ in found],
    }
    rows = [
        [name, sum(hits), len(hits), sum(hits) / len(hits) if hits else "-"] for name, hits in shares.items()
    ]
    unjudged = [[*key, span.text, span._.sense] for key, span, verdict in drawn if not verdict]
    write_results(
        build,
        "expressions",
        {**{name: [sum(hits), len(hits)] for name, hits in shares.items()}, "unjudged": unjudged},
        [
            table("Expressions (model-labelled)", ["Measure", "Count", "Of", "Share"], rows),
            f"{len(unjudged)} drawn spans have no verdict. expressions.json lists them.\n",
        ],
    )


def reported_paragraphs(data: Path) -> Paragraphs:
    return {
        (path.name.partition(".")[0], document, number): text
        for path in sorted(data.glob("evaluation/unseen/*.jsonl*"))
        for document, texts in read_documents(path)
        if half_of(document) == "reported"
        for number, text in enumerate(texts)
    }


def draw(nlp: Language, paragraphs: Paragraphs) -> Iterator[tuple[tuple[str, ...], Span]]:
    """Each source's first spans, with the paragraphs in a random order that no change to the model moves."""
    for source in sorted({key[0] for key in paragraphs}):
        keys = sorted((key for key in paragraphs if key[0] == source), key=lambda key: key_of(repr(key)))
        docs = zip(keys, nlp.pipe((paragraphs[key] for key in keys), batch_size=50), strict=True)
        spans = ((key, span) for key, doc in docs for span in doc.spans["expressions"])
        for key, span in islice(spans, _SPANS_A_SOURCE):
            sense = f"{span._.sense_entry}#{span._.sense.rpartition('#')[2]}"
            yield (*map(str, key), str(span.start_char), sense), span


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


def _marked(paragraphs: Paragraphs) -> Iterator[Marked]:
    for source, document, number, start, end, idiom in _rows("marked.tsv"):
        if text := paragraphs.get((source, document, int(number))):
            yield Marked(text, int(start), int(end), idiom)


def _rows(name: str) -> list[list[str]]:
    lines = (CASES / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


if __name__ == "__main__":
    typer.run(main)
