"""Step `tune-typos`: how the judge does on each tuning source that it has not learnt from.

This is how its settings and its threshold are chosen. It also lists the flags that lack a verdict.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from spacy_newsense.arrays import key_of, logistic
from spacy_newsense.typos.kinds import TypoKind

from ..data.sources import sources
from ..evaluation.known_errors import Flag, found_share
from ..evaluation.places import Place, shuffled, write_table
from ..evaluation.results import results_folder, table, write_results
from .cases import Case
from .judge import Settings, fit_judge, matrix_of
from .prose import WRITTEN, Verdicts, author_of, marks
from .train import Lessons, lessons_of

CURVE = (0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9)


class Flags(NamedTuple):
    in_prose: list[Flag]
    at_mistakes: list[Flag]


def main(data: Path, build: Path, members: int = 2, seed: int = 0) -> None:
    lessons = lessons_of(data, build, seed)
    names = [source.name for source in sources(data, "tuning")]
    flags, verdicts = cross_validated(lessons, names, Settings(members=members), seed), Verdicts()
    rows = [figures(lessons, flags, verdicts, names, threshold) for threshold in CURVE]
    curve = table("Each tuning source left out in turn", list(rows[0]), (list(row.values()) for row in rows))
    write_results(build, "typo_tuning", {"curve": rows}, [curve])
    places = {
        lessons.prose[flag.text].place(flag.start, flag.end): lessons.prose[flag.text]
        for flag in flags.in_prose
        if flag.score >= min(CURVE) and lessons.prose[flag.text].source != WRITTEN
    }
    sheet = (
        [*place, "", Place("", "", place.start - own.offset, place.end - own.offset).shown_in(own.text)]
        for place in shuffled(places)
        if verdicts.of(place) is None and (own := places[place])
    )
    comment = "Write `error` where an editor would change the text, or `right`, and add to verdicts.tsv."
    write_table(
        results_folder(build) / "typo_tuning_unjudged.tsv",
        comment,
        [*Place._fields, "verdict", "text"],
        sheet,
    )


def fold_of(source: str, names: Sequence[str]) -> str:
    """The tuning source with which a repository or another text is left out. An owner's stay together."""
    author = author_of(source)
    return author if author in names else names[key_of(author) % len(names)]


def cross_validated(lessons: Lessons, names: Sequence[str], settings: Settings, seed: int) -> Flags:
    flags, folds = Flags([], []), {case.source: "" for case in lessons.in_prose + lessons.at_mistakes}
    folds = {source: fold_of(source, names) for source in folds}
    for name in names:
        others = [case for case in lessons.in_prose + lessons.at_mistakes if folds[case.source] != name]
        judge = fit_judge(others, lessons.prior, settings, seed)
        for found, cases in zip(flags, (lessons.in_prose, lessons.at_mistakes), strict=True):
            if own := [case for case in cases if folds[case.source] == name]:
                found += best_flags(own, judge(matrix_of(own))[:, 0])
    return flags


def best_flags(cases: Sequence[Case], log_odds: np.ndarray) -> Iterator[Flag]:
    for case, own in zip(
        cases, np.split(log_odds, np.cumsum([len(case.flags) for case in cases])), strict=False
    ):
        yield case.flags[own.argmax()]._replace(score=float(logistic(np.logaddexp.reduce(own))))


def figures(
    lessons: Lessons, flags: Flags, verdicts: Verdicts, names: Sequence[str], threshold: float
) -> dict[str, float]:
    """A flag without a verdict counts as false. The errors are the real ones that the corpora cannot know."""
    judged: Counter[tuple[str, bool | None]] = Counter()
    for flag in flags.in_prose:
        if flag.score >= threshold and (own := lessons.prose[flag.text]).source in names:
            judged[own.source, verdicts.of(own.place(flag.start, flag.end))] += 1
    sizes = {name: sum(len(each.text) for each in lessons.prose if each.source == name) for name in names}
    false = [10_000 * (judged[name, False] + judged[name, None]) / sizes[name] for name in names]
    counted = [
        number
        for number, each in enumerate(lessons.mistakes)
        if each.error.kind in tuple(TypoKind) and not each.is_in_corpora
    ]
    places = {number: place for place, number in enumerate(counted)}
    hits = (each for each in flags.at_mistakes if each.score >= threshold and each.text in places)
    errors = [lessons.mistakes[number].error for number in counted]
    found = found_share(errors, [each._replace(text=places[each.text]) for each in hits])
    marked = {
        mark
        for flag in flags.in_prose
        if flag.score >= threshold
        for mark in verdicts.marks_at(lessons.prose[flag.text].place(flag.start, flag.end))
    }
    return {
        "Threshold": threshold,
        "Flags": judged.total(),
        "Unjudged": sum(judged[name, None] for name in names),
        "Real": sum(judged[name, True] for name in names) / max(judged.total(), 1),
        "False in 10,000 characters, mean": float(np.mean(false)),
        "Worst source": max(false),
        **{f"Found: {kind}": each["found"] for kind, each in found.items()},
        "Mended": found["all"]["mended"],
        "Found: marked in running text": len(marked) / len(marks()),
    }


if __name__ == "__main__":
    typer.run(main)
