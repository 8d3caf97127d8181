"""Evaluates the senses as users meet them: through the component with its defaults, on unseen text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
import typer

from spacy_newsense.arrays import Bools, Floats

from ..senses.tagged import held_out_tags
from .results import table, write_results
from .sense_cases import SenseCase, reported_sets

CONFIDENCE_EDGES = (0.5, 0.7, 0.9, 0.97)
SURE = 0.9

Figures = dict[str, Any]


class Answers(NamedTuple):
    right: Bools
    strictly: Bools  # It is the label's first sense.
    confidences: Floats


def main(data: Path, build: Path, model: Path | None = None) -> None:
    model = model or build / "model"
    sets = reported_sets(data, ["random", "balanced", "software", "law"])
    sets["tatoeba"] = list(_as_cases(data, build))
    answers = {name: answer(cases, model) for name, cases in sets.items() if cases}
    figures = {
        "sets": {name: _summary(sets[name], each) for name, each in answers.items()},
        "calibration": _calibration(answers["random"]) if "random" in answers else [],
    }
    write_results(build, "senses", figures, _sections(figures))


def answer(cases: Sequence[SenseCase], model: Path) -> Answers:
    """Each paragraph is one Doc, split as `ja_ginza` splits. A token without a sense is wrong."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    nlp.add_pipe("newsense", config={"model_path": str(model)})
    paragraphs = list(dict.fromkeys(case.paragraph for case in cases))
    docs = dict(zip(paragraphs, nlp.pipe(paragraphs), strict=True))
    rows = []
    for case in cases:
        token = next(each for each in docs[case.paragraph] if each.idx + len(each) > case.start)
        sense = token._.sense_entry, int(token._.sense.rpartition("#")[2]) if token._.sense else 0
        rows.append((sense in case.answers, sense == case.answers[0], token._.sense_confidence or 0.0))
    return Answers(*map(np.array, zip(*rows, strict=True)))


def _as_cases(data: Path, build: Path) -> Iterator[SenseCase]:
    for text, start, form, sense in held_out_tags(data, build):
        yield SenseCase("tatoeba", "", text, start, start + len(form.surface), form.norm, (sense,), False)


def _summary(cases: Sequence[SenseCase], answers: Answers) -> Figures:
    by_word = defaultdict(list)
    for case, right in zip(cases, answers.right.tolist(), strict=True):
        by_word[case.word].append(right)
    sure, right = answers.confidences >= SURE, float(answers.right.mean())
    return {
        "uses": len(cases),
        "words": len(by_word),
        "right": right,
        "standard error": (right * (1 - right) / len(cases)) ** 0.5,
        "the label's first sense": float(answers.strictly.mean()),
        "mean over words": float(np.mean([np.mean(each) for each in by_word.values()])),
        f"share at {SURE} or more": float(sure.mean()),
        "of those, right": float(answers.right[sure].sum() / max(sure.sum(), 1)),
    }


def _calibration(answers: Answers) -> list[tuple[int, float, float]]:
    bands = np.digitize(answers.confidences, CONFIDENCE_EDGES)
    return [
        (int(inside.sum()), float(answers.confidences[inside].mean()), float(answers.right[inside].mean()))
        for inside in bands == np.unique(bands)[:, None]
    ]


def _sections(figures: Figures) -> Iterator[str]:
    if rows := figures["sets"]:
        header = ["Set", *next(iter(rows.values()))]
        yield table(
            "Senses, through the component", header, ([name, *each.values()] for name, each in rows.items())
        )
    if figures["calibration"]:
        yield table(
            "Calibration on random uses", ["Uses", "Mean confidence", "Right"], figures["calibration"]
        )


if __name__ == "__main__":
    typer.run(main)
