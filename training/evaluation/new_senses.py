"""Evaluates the new-sense score: on slang and jargon, and for false alarms on clean text."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from sklearn.metrics import roc_auc_score

from spacy_newsense.adaptation.teaching import SpanLabel, word_at
from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.novelty.set_phrases import trust
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.tokenizer import SplitMode, tokenize

from .clean_sets import HALVES, clean_sets
from .results import table, write_results

_SLANG = Path(__file__).parent / "cases" / "slang.tsv"
_A_WORD = 4  # new_senses.jsonl has so many uses of each word in a row.


class Case(NamedTuple):
    text: str
    start: int
    end: int
    new: bool


def main(data: Path, build: Path) -> None:
    annotator = Annotator(load_model(build / "model"))
    case_sets = {"slang.tsv (tuning)": tuning_cases()}
    for path in data.glob("evaluation/new_senses.jsonl"):
        cases = [Case(**json.loads(line)) for line in path.read_text("utf-8").splitlines()]
        case_sets[path.name] = cases
        for number, half in enumerate(HALVES):
            case_sets[f"its {half} half"] = [
                case for n, case in enumerate(cases) if n // _A_WORD % 2 == number
            ]
    modes: tuple[SplitMode, ...] = ("C", "A")
    slang = {
        f"{name}, mode {mode}": separation(annotator, cases, mode)
        for name, cases in case_sets.items()
        for mode in modes
    }
    texts = clean_sets(data, "reported")
    clean = {name: on_clean_text(annotator, paragraphs) for name, paragraphs in texts.items()}
    general = [text for name in ("news", "wikipedia") for text in texts.get(name, [])]
    figures = {"slang": slang, "clean": clean, "kinds": by_kind_of_use(annotator, general)}
    titles = {
        "slang": "New uses against ordinary ones (an unscored use counts as 0)",
        "clean": "Clean text, reported half",
        "kinds": "Clean news and Wikipedia, by kind of use",
    }
    write_results(
        build, "new_senses", figures, (_table(titles[key], rows) for key, rows in figures.items() if rows)
    )


def tuning_cases() -> list[Case]:
    return [
        Case(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1, new=column < 2)
        for line in _SLANG.read_text(encoding="utf-8").splitlines()[1:]
        for column, text in enumerate(line.split("\t"))
    ]


def scores_of(annotator: Annotator, cases: list[Case], mode: SplitMode = "C") -> Floats:
    contexts = Contexts(tokenize((case.text for case in cases), mode), annotator.model.lexicon)
    heads = [
        word_at(contexts, SpanLabel(n, case.start, case.end, "", case.text))[0]
        for n, case in enumerate(cases)
    ]
    return annotator.scores(contexts, np.array(heads)).score


def separation(annotator: Annotator, cases: list[Case], mode: SplitMode) -> dict[str, Any]:
    raw, new = scores_of(annotator, cases, mode), np.array([case.new for case in cases])
    scores = np.nan_to_num(raw)
    return {
        "uses": len(cases),
        "unscored": int(np.isnan(raw).sum()),
        "AUC": float(roc_auc_score(new, scores)),
        "new at 0.95": _share(scores[new] >= 0.95),
        "new at 0.99": _share(scores[new] >= 0.99),
        "ordinary at 0.95": _share(scores[~new] >= 0.95),
    }


def on_clean_text(annotator: Annotator, texts: list[str]) -> dict[str, Any]:
    in_c, in_a = (Contexts(tokenize(texts, mode), annotator.model.lexicon) for mode in ("C", "A"))
    uses = annotator.annotate(in_c).uses
    common = np.flatnonzero(in_c.has(Trait.NOUN | Trait.VERB | Trait.ADJECTIVE) & ~in_c.has(Trait.NAME))
    scored = {(use.text, use.start, use.end): use for use in uses if use.new_sense_score is not None}
    both = [
        (scored[place].new_sense_score, use.new_sense_score)
        for use in annotator.annotate(in_a).uses
        if use.new_sense_score is not None and (place := (use.text, use.start, use.end)) in scored
    ]
    pairs = np.array(both).reshape(-1, 2)
    return {
        **_flag_rates(np.array([use.new_sense_score for use in scored.values()])),
        "with a sense": _share(np.isin(common, [use.position for use in uses if use.sense])),
        "with a score": _share(np.isin(common, [use.position for use in scored.values()])),
        "mode A within 0.1": _share(np.abs(pairs[:, 0] - pairs[:, 1]) <= 0.1),
    }


def by_kind_of_use(annotator: Annotator, texts: list[str]) -> dict[str, dict[str, Any]]:
    """None of these kinds should be flagged much more often than the rest."""
    contexts = Contexts(tokenize(texts), annotator.model.lexicon)
    positions, usages = contexts.targets, annotator.model.novelty
    scores = annotator.scores(contexts, positions).score
    sentence = contexts.sentence[positions]
    length = np.bincount(contexts.sentence)[sentence]
    rare = np.bincount(sentence, usages.known.uses_of(contexts.word[positions]) < 100) / np.bincount(
        sentence
    ).clip(1)
    kinds = {
        "all": length > 0,
        "in a name, compound or idiom": trust(contexts, positions, usages.idioms) < 1,
        "in a sentence of up to 15 tokens": length <= 15,
        "in a sentence of 60 tokens or more": length >= 60,
        "in a sentence of 40% rare words": rare[sentence] >= 0.4,
    }
    scored = ~np.isnan(scores)
    return {name: _flag_rates(scores[kind & scored]) for name, kind in kinds.items() if (kind & scored).any()}


def _flag_rates(scores: Floats) -> dict[str, Any]:
    return {"scored": len(scores), "at 0.95": _share(scores >= 0.95), "at 0.99": _share(scores >= 0.99)}


def _share(chosen: Bools) -> float:
    return float(chosen.sum() / max(len(chosen), 1))


def _table(title: str, rows: dict[str, dict[str, Any]]) -> str:
    return table(
        title, ["", *next(iter(rows.values()))], ([name, *row.values()] for name, row in rows.items())
    )


if __name__ == "__main__":
    typer.run(main)
