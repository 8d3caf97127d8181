"""Evaluates the typo check: real and textbook errors found, against flags on clean text."""

import json
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from matplotlib.figure import Figure

from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import SplitMode, tokenize
from spacy_newsense.typos.conversion import TypoModel

from .clean_sets import HALVES, clean_sets, half_of
from .results import results_folder, table, write_results

SOURCES_IN_CORPORA = frozenset(
    "php/doc-ja cpprefjp/site rurema/doctree yytypescript/book asciidwango/js-primer yasslab/railsguides.jp "
    "reactjs/ja.react.dev python/python-docs-ja rust-lang-ja/book-ja venali/BilingualCorpus".split()
)
CURVE = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)

_CASES = Path(__file__).parent / "cases"
_MARKED = re.compile(r"(.*)\{(.+)\|(.+)\}(.*)")


class Mistake(NamedTuple):
    wrong: str
    right: str
    start: int
    end: int
    groups: tuple[str, ...]
    half: str


class Flag(NamedTuple):
    start: int
    end: int
    suggestions: list[str]
    score: float


class Outcome(NamedTuple):
    mistake: Mistake
    score: float  # Of the best flag that overlaps the error; -1 without one.
    mended: bool


class CleanText(NamedTuple):
    """One half of one clean set."""

    name: str
    half: str
    paragraphs: list[str]
    flags: list[list[Flag]]


Checker = Callable[[list[str]], list[list[Flag]]]


def read_mistakes(data: Path) -> list[Mistake]:
    """Real errors are split by word pair, so that tuning never sees a reported pair."""
    mistakes = []
    for path in sorted(data.glob("evaluation/typos_*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            unseen = () if row["source"] in SOURCES_IN_CORPORA else ("sources that the corpora lack",)
            groups = (path.stem.removeprefix("typos_"), *unseen, "all real errors")
            half = half_of("|".join(sorted([row["wrong_word"], row["right_word"]])))
            mistakes.append(Mistake(row["wrong"], row["right"], row["start"], row["end"], groups, half))
    for name, half in (("textbook_typos_tuning.txt", "tuning"), ("textbook_typos.txt", "reported")):
        for line in (_CASES / name).read_text(encoding="utf-8").splitlines():
            if not line.startswith("#") and (marked := _MARKED.fullmatch(line)):
                before, wrong, right, after = marked.groups()
                span = len(before), len(before + wrong)
                mistakes.append(
                    Mistake(before + wrong + after, before + right + after, *span, ("textbook",), half)
                )
    return mistakes


def flags_in(
    typos: TypoModel, lexicon: Lexicon, threshold: float, mode: SplitMode, texts: list[str]
) -> list[list[Flag]]:
    tokens = tokenize(texts, mode)
    flags: list[list[Flag]] = [[] for _ in texts]
    for first, last, suggestions, score in typos.find(Contexts(tokens, lexicon), threshold):
        text = tokens.text_ends.searchsorted(first)
        flags[text].append(Flag(int(tokens.starts[first]), tokens.end(last), suggestions, score))
    return flags


def outcomes_of(mistakes: list[Mistake], check: Checker) -> list[Outcome]:
    outcomes = []
    for mistake, flags in zip(mistakes, check([each.wrong for each in mistakes]), strict=True):
        hits = [flag for flag in flags if flag.start < mistake.end and flag.end > mistake.start]
        if best := max(hits, key=lambda flag: flag.score, default=None):
            mended = mistake.wrong[: best.start] + best.suggestions[0] + mistake.wrong[best.end :]
            outcomes.append(Outcome(mistake, best.score, mended == mistake.right))
        else:
            outcomes.append(Outcome(mistake, -1, False))
    return outcomes


def check_clean_sets(data: Path, check: Checker) -> list[CleanText]:
    halves = {half: clean_sets(data, half) for half in HALVES}
    return [
        CleanText(name, half, texts, check(texts)) for half in HALVES for name, texts in halves[half].items()
    ]


def figures_at(
    threshold: float, outcomes: list[Outcome], clean: list[CleanText], halves: Collection[str] = HALVES
) -> dict[str, Any]:
    errors = {}
    outcomes = [each for each in outcomes if each.mistake.half in halves]
    for group in sorted({group for each in outcomes for group in each.mistake.groups}):
        members = [each for each in outcomes if group in each.mistake.groups]
        found = [each.mended for each in members if each.score >= threshold]
        errors[group] = {
            "errors": len(members),
            "found": len(found) / len(members),
            "first_suggestion_right": sum(found) / max(len(found), 1),
        }
    rates = {}
    for name in dict.fromkeys(each.name for each in clean):
        parts = [each for each in clean if each.name == name and each.half in halves]
        count = sum(flag.score >= threshold for each in parts for flags in each.flags for flag in flags)
        rates[name] = 10_000 * count / max(sum(len(text) for each in parts for text in each.paragraphs), 1)
    known = list(rates.values()) or [0.0]
    flags = rates | {"mean": float(np.mean(known)), "worst": max(known)}
    return {"threshold": threshold, "errors": errors, "flags_per_10000_characters": flags}


def main(data: Path, build: Path) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    typos = load_part(TypoModel, build / "typos", "typos")
    mistakes = read_mistakes(data)

    def results(mode: SplitMode) -> tuple[list[Outcome], list[CleanText]]:
        check = partial(flags_in, typos, lexicon, min(*CURVE, typos.threshold), mode)
        return outcomes_of(mistakes, check), check_clean_sets(data, check)

    outcomes, clean = results("C")
    columns = {f"{half} half": figures_at(typos.threshold, outcomes, clean, [half]) for half in HALVES}
    columns["both halves"] = figures_at(typos.threshold, outcomes, clean)
    columns["both, in mode A"] = figures_at(typos.threshold, *results("A"))
    curve = [figures_at(threshold, outcomes, clean, ["reported"]) for threshold in CURVE]
    _plot(curve, columns["reported half"], results_folder(build) / "typos.png")
    write_results(build, "typos", {**columns, "curve": curve}, _tables(columns, curve))


def _tables(columns: dict[str, Any], curve: list[dict[str, Any]]) -> list[str]:
    overall, rates = columns["both halves"], "flags_per_10000_characters"

    def found(column: dict[str, Any], group: str) -> str:
        each = column["errors"].get(group)
        return (
            f"{each['found']:.1%} of {each['errors']} ({each['first_suggestion_right']:.0%})" if each else ""
        )

    groups = list(curve[0]["errors"])
    return [
        table(
            f"Errors found at threshold {overall['threshold']} (of those, first suggestion right)",
            ["Errors", *columns],
            ([group, *(found(column, group) for column in columns.values())] for group in overall["errors"]),
        ),
        table(
            "Flags per 10,000 characters of clean text",
            ["Set", *columns],
            ([name, *(f"{each[rates][name]:.2f}" for each in columns.values())] for name in overall[rates]),
        ),
        table(
            "Errors found against flags, on the reported half",
            ["Threshold", "Mean flags", "Worst flags", *groups],
            (
                [f"{point['threshold']}", *(f"{point[rates][name]:.2f}" for name in ("mean", "worst"))]
                + [f"{point['errors'][group]['found']:.1%}" for group in groups]
                for point in curve
            ),
        ),
    ]


def _plot(curve: list[dict[str, Any]], default: dict[str, Any], path: Path) -> None:
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    flags = [point["flags_per_10000_characters"]["mean"] for point in curve]
    for group in default["errors"]:
        axes.plot(flags, [point["errors"][group]["found"] for point in curve], marker=".", label=group)
    at_default = default["flags_per_10000_characters"]["mean"]
    axes.axvline(at_default, color="grey", linestyle=":", label="default threshold")
    axes.set(xlabel="Flags per 10,000 clean characters", ylabel="Share of errors found", ylim=(0, 1))
    axes.set_title("Typos, on the reported half")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    typer.run(main)
