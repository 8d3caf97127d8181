"""Evaluates the typo check: real errors found, against flags on unseen text that are real."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import typer

from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.annotations.options import Options
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.repeats import Repeats

from ..typos.mistakes import textbook_errors
from ..typos.prose import Paragraph, read_verdicts
from .results import results_folder, table, write_results
from .typo_flags import (
    CASES,
    Flag,
    found_share,
    judged,
    real_share,
    reported_errors,
    reported_prose,
    write_unjudged,
)

CURVE = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_TEXTS_AT_ONCE = 500
_LONGEST_DOC = 12_000  # Characters. spaCy's tokenizer refuses much more.


def flags_in(annotator: Annotator, texts: Sequence[str], documents: Sequence[Repeats]) -> list[Flag]:
    """By the path that the component and `check` share."""
    flags = []
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        some = slice(first, first + _TEXTS_AT_ONCE)
        for typo in annotator.typos(annotator.contexts(tokenize(texts[some])), documents[some]):
            flags.append(Flag(first + typo.text, typo.start, typo.end, typo.suggestions[0], typo.score))
    return flags


def flags_by_paragraph(model: Path, prose: Sequence[Paragraph]) -> list[Flag]:
    """Through the component, which then cannot see that the rest of a document repeats a term."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    nlp.add_pipe("newsense", config={"model_path": str(model)})
    return [
        Flag(number, span.start_char, span.end_char, span._.suggestions[0], span._.typo_score)
        for number, doc in enumerate(nlp.pipe(each.text[:_LONGEST_DOC] for each in prose))
        for span in doc.spans["typos"]
    ]


def main(data: Path, build: Path) -> None:
    model = load_model(build / "model")
    default = model.typos.threshold
    annotator = Annotator(model, Options(typo_threshold=min(*CURVE, default)))
    errors, textbook = reported_errors(data), list(textbook_errors(CASES / "textbook_typos.txt"))
    at_errors, at_textbook = (
        flags_in(annotator, [each.wrong for each in own], [Repeats.of([each.wrong]) for each in own])
        for own in (errors, textbook)
    )
    prose = reported_prose(data)
    flags = flags_in(annotator, [each.text for each in prose], [each.repeats for each in prose])
    stored = read_verdicts(CASES / "typo_verdicts.tsv")
    verdicts, apart = (
        judged(prose, flags, stored),
        judged(prose, flags_by_paragraph(build / "model", prose), stored),
    )
    write_unjudged(results_folder(build) / "typos_unjudged.tsv", prose, verdicts | apart)

    def figures(threshold: float) -> dict[str, Any]:
        return {
            "threshold": threshold,
            "errors": found_share(errors, [each for each in at_errors if each.score >= threshold]),
            "textbook": found_share(textbook, [each for each in at_textbook if each.score >= threshold])[
                "all"
            ],
            "flags": real_share(
                prose, {flag: real for flag, real in verdicts.items() if flag.score >= threshold}
            ),
        }

    at_default, curve = figures(default), list(map(figures, CURVE))
    at_default["flags"]["all, with each paragraph a Doc"] = real_share(prose, apart)["all"]
    write_results(build, "typos", {"default": at_default, "curve": curve}, _tables(at_default, curve))


def _tables(default: dict[str, Any], curve: list[dict[str, Any]]) -> list[str]:
    found = {**default["errors"], "textbook (model-written)": default["textbook"]}
    return [
        table(
            f"Errors found at threshold {default['threshold']}",
            ["Kind", "Errors", "Found", "Of those, mended"],
            ([kind, *each.values()] for kind, each in found.items()),
        ),
        table(
            "Flags on unseen text",
            ["Source", "Flags", "Per 10,000 characters", "Judged", "Real"],
            ([source, *each.values()] for source, each in default["flags"].items()),
        ),
        table(
            "Errors found against real flags",
            ["Threshold", "Found", "Flags per 10,000 characters", "Real", "Real, mean of the sources"],
            (
                [
                    f"{point['threshold']}",
                    point["errors"]["all"]["found"],
                    point["flags"]["all"]["rate"],
                    point["flags"]["all"]["real"],
                    float(
                        np.mean(
                            [
                                each["real"]
                                for name, each in point["flags"].items()
                                if name != "all" and each["judged"]
                            ]
                            or [0]
                        )
                    ),
                ]
                for point in curve
            ),
        ),
    ]


if __name__ == "__main__":
    typer.run(main)
