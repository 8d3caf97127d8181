"""Evaluates the senses as users meet them: through the component with its defaults, on unseen text."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import spacy
import typer

from spacy_newsense.adaptation.training import train
from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.model import Model
from spacy_newsense.senses.fields import FIELD_GAINS, THESAURUS, in_field

from ..data.corpus import read_texts
from ..senses.tagged import held_out_tags
from ..senses.weigh import locate, right_answers
from .results import table, write_results
from .sense_cases import SENSE_SETS, SenseCase, read_sense_cases

FIELDS = {"software": "software/manuals", "law": "law/statutes"}
FIELD_CHARACTERS = 2_000_000
CONFIDENCE_EDGES = (0.5, 0.7, 0.9, 0.97)
SURE = 0.9

Figures = dict[str, Any]


class Answers(NamedTuple):
    right: Bools
    strictly: Bools  # It is the label's first sense.
    confidences: Floats


def main(data: Path, build: Path, model: Path | None = None, seed: int = 0) -> None:
    model = model or build / "model"
    names = ("random", "balanced", *FIELDS)
    sets = {name: cases for name in names if (cases := read_sense_cases(data, SENSE_SETS / f"{name}.tsv"))}
    sets["tatoeba"] = list(_as_cases(data, build))
    answers = {name: answer(cases, model) for name, cases in sets.items() if cases}
    figures = {
        "sets": {name: _summary(sets[name], each) for name, each in answers.items()},
        "calibration": _calibration(answers["random"]) if "random" in answers else [],
        "fields": {
            name: after_corpus(next(data.glob(f"corpora/{source}.jsonl*")), model, name, sets, answers, seed)
            for name, source in FIELDS.items()
            if name in sets
        },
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


def after_corpus(
    source: Path,
    base: Path,
    name: str,
    sets: dict[str, list[SenseCase]],
    before: dict[str, Answers],
    seed: int,
) -> Figures:
    """Errors on a field's own set, and on random uses of other text, around `train --corpus`."""
    with TemporaryDirectory() as temporary:
        corpus, out = Path(temporary) / "corpus.jsonl", Path(temporary) / "model"
        corpus.write_text(
            "\n".join(json.dumps({"text": text}) for text in field_sample(source)), encoding="utf-8"
        )
        adapted = train(out, corpus=corpus, model_path=base, workers=1, seed=seed)
        after = {each: answer(sets[each], out) for each in (name, "random")}
    return {
        "uses": len(sets[name]),
        "errors before": int((~before[name].right).sum()),
        "after": int((~after[name].right).sum()),
        "after, without the thesaurus": _errors_without_thesaurus(adapted, sets[name]),
        "random uses: errors before": int((~before["random"].right).sum()),
        "random uses: after": int((~after["random"].right).sum()),
    }


def field_sample(source: Path) -> Iterator[str]:
    """Documents from all over a corpus, about FIELD_CHARACTERS in all."""
    texts = [text for _, text in read_texts(source)]
    return islice(texts, 0, None, max(round(sum(map(len, texts)) / FIELD_CHARACTERS), 1))


def _errors_without_thesaurus(model: Model, cases: Sequence[SenseCase]) -> int:
    assert model.corpus is not None
    gains = np.where(np.arange(len(FIELD_GAINS)) == THESAURUS, 0, FIELD_GAINS)
    senses = in_field(model.senses, model.lexicon, model.corpus, gains)
    return int((~right_answers(senses, cases, *locate(cases, model.lexicon, model.network))).sum())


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
    for key, title in (("sets", "Senses, through the component"), ("fields", "After `train --corpus`")):
        if rows := figures[key]:
            header = ["Set", *next(iter(rows.values()))]
            yield table(title, header, ([name, *each.values()] for name, each in rows.items()))
    if figures["calibration"]:
        yield table(
            "Calibration on random uses", ["Uses", "Mean confidence", "Right"], figures["calibration"]
        )


if __name__ == "__main__":
    typer.run(main)
