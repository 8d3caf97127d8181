"""Evaluates the senses as users meet them: through the component with its defaults, beside two priors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Token

from spacy_newsense import lookup
from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.model import Model
from spacy_newsense.store.folder import save_model

from .reading import model_in, pipeline, read_whole
from .results import table, write_results
from .sense_cases import SenseCase, sense_sets

SETS = ("lexical", "random", "balanced", "software", "law")
CONFIDENCE_EDGES = (0.5, 0.7, 0.9, 0.97)
SURE = 0.9

Figures = dict[str, Any]


class Answers(NamedTuple):
    right: Bools
    strictly: Bools  # It is the label's best sense.
    confidences: Floats
    first_sense: Bools  # The dictionary's first sense is right.
    alone: Bools  # So is the model's sense for the word with no context, which is its own prior.


def main(data: Path, build: Path, model: Path | None = None, tuning: bool = False) -> None:
    """With --tuning, on the sets that may be used to choose settings."""
    name = "senses_tuning" if tuning else "senses"
    report(build, name, sense_sets(data, SETS, tuning=tuning), model or model_in(build))


def report(build: Path, name: str, sets: dict[str, list[SenseCase]], model: Path | None) -> None:
    answers = {kind: answer(cases, model) for kind, cases in sets.items() if cases}
    figures = {
        "sets": {kind: summary(sets[kind], each) for kind, each in answers.items()},
        "calibration": {kind: _calibration(each) for kind, each in answers.items()},
    }
    write_results(build, name, figures, _sections(figures))


def answer(cases: Sequence[SenseCase], model: Path | None) -> Answers:
    """A token without a sense is wrong."""
    nlp = pipeline(model)
    alone = {word: nlp(word)[0]._.sense for word in {case.word for case in cases}}
    rows = [
        (
            token._.sense in case.senses,
            token._.sense == case.senses[0],
            token._.sense_confidence or 0.0,
            first_sense(case, model) in case.senses,
            alone[case.word] in case.senses,
        )
        for case, token in zip(cases, tokens_of(nlp, cases), strict=True)
    ]
    return Answers(*map(np.array, zip(*rows, strict=True)))


def right_answers(model: Model, sets: dict[str, list[SenseCase]]) -> dict[str, Bools]:
    """Of a model that is not stored."""
    with TemporaryDirectory() as temporary:
        save_model(model, folder := Path(temporary, "model"))
        nlp = pipeline(folder)
        return {
            name: np.array(
                [
                    token._.sense in case.senses
                    for case, token in zip(cases, tokens_of(nlp, cases), strict=True)
                ],
                dtype=bool,
            )
            for name, cases in sets.items()
        }


def first_sense(case: SenseCase, model: Path | None) -> str | None:
    """Where a spelling is several entries, this prior is told the right one."""
    entries = [[each["sense"] for each in entry["senses"]] for entry in lookup(case.word, model_path=model)]
    return next((names[0] for sense in case.senses for names in entries if sense in names), None)


def tokens_of(nlp: Language, cases: Sequence[SenseCase]) -> Iterator[Token]:
    """Each in its whole document, but those of the corpora, which hold whole books, in their paragraph."""
    cases = [
        case._replace(text=case.paragraph, offset=0) if case.file.startswith("corpora") else case
        for case in cases
    ]
    texts = list(dict.fromkeys(case.text for case in cases))
    pieces = defaultdict(list)
    for piece in read_whole(nlp, texts):
        pieces[texts[piece.text]].append(piece)
    for case in cases:
        start = case.offset + case.start
        _, offset, doc = [piece for piece in pieces[case.text] if piece.offset <= start][-1]
        yield next(each for each in doc if offset + each.idx + len(each) > start)


def summary(cases: Sequence[SenseCase], answers: Answers) -> Figures:
    by_word = defaultdict(list)
    for case, right in zip(cases, answers.right.tolist(), strict=True):
        by_word[case.word].append(right)
    sure, right = answers.confidences >= SURE, float(answers.right.mean())
    # Clustered by word, since a word's uses are right or wrong together.
    variance = sum((sum(each) - right * len(each)) ** 2 for each in by_word.values()) / len(cases) ** 2
    return {
        "uses": len(cases),
        "words": len(by_word),
        "right": right,
        "standard error": variance**0.5,
        "first sense": float(answers.first_sense.mean()),
        "the word alone": float(answers.alone.mean()),
        "the label's best sense": float(answers.strictly.mean()),
        "mean over words": float(np.mean([np.mean(each) for each in by_word.values()])),
        f"share at {SURE} or more": float(sure.mean()),
        "of those, right": float(answers.right[sure].mean()) if sure.any() else None,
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
        bands = ([name, *band] for name, own in figures["calibration"].items() for band in own)
        yield table("Calibration", ["Set", "Uses", "Mean confidence", "Right"], bands)


if __name__ == "__main__":
    typer.run(main)
