"""What `train --corpus` does for the senses of a field that the corpora have, and of one that they lack."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import typer

from spacy_newsense.model import Model
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.lexicon import Thesaurus

from ..data.corpus import read_texts
from .reading import model_in, trained
from .relearning import relearnt
from .results import table, write_results
from .sense_cases import SenseCase, sense_sets
from .senses import right_answers

FIELDS = {"software": "software/manuals", "law": "law/statutes"}
# The last two are full of computing's jargon.
IN_THE_FIELDS = ("manuals", "statutes", "white_papers", "essays")
# Reported sources, from fields of which the corpora and the labelled uses have no text.
NEW_FIELDS = ("case_reports", "company_rules")

Figures = dict[str, dict[str, int]]


def main(
    data: Path,
    build: Path,
    seed: int = 0,
    tuning: bool = False,
    known: bool = True,
    unread: bool = True,
    characters: int = 2_000_000,
) -> None:
    """With --no-known, only the new fields. With --no-unread, the known ones are not also unlearnt."""
    figures = {
        "known": known_fields(data, build, seed, tuning, unread, characters) if known else {},
        "new": {} if tuning else new_fields(data, model_in(build), NEW_FIELDS, seed),
    }
    tables = [
        table(
            f"Errors around `train --corpus`, in {kind} fields",
            ["Field", *next(iter(rows.values()))],
            ([name, *each.values()] for name, each in rows.items()),
        )
        for kind, rows in figures.items()
        if rows
    ]
    write_results(build, "sense_fields", figures, tables)


def known_fields(data: Path, build: Path, seed: int, tuning: bool, unread: bool, characters: int) -> Figures:
    sets, figures = sense_sets(data, ["random", *FIELDS], tuning=tuning), {}
    sources = {name: path for name, stem in FIELDS.items() for path in data.glob(f"corpora/{stem}.jsonl*")}
    if fields := [name for name in sources if name in sets]:
        bases = {"as built": load_model(model_in(build))}
        if unread:
            bases["field unread"] = relearnt(bases["as built"], data, build, seed, IN_THE_FIELDS)
        for name in fields:
            texts = [text for _, text in read_texts(sources[name])]
            spread = texts[:: max(round(sum(map(len, texts)) / characters), 1)]
            additions = _learnt(model_in(build), spread, seed).additions
            own = {"field": sets[name], "random": sets.get("random", [])}
            for base, model in bases.items():
                figures[f"{name}, {base}"] = errors(replace(model, additions=additions), own)
    return figures


def new_fields(data: Path, base: Path | None, names: Collection[str], seed: int) -> Figures:
    """As a user would, it learns the very text whose senses are wanted, without any label."""
    by_file = defaultdict(list)
    for cases in sense_sets(data, ["lexical", "random"], tuning=False).values():
        for case in cases:
            by_file[case.file].append(case)
    figures = {}
    for file, cases in sorted(by_file.items()):
        if (name := Path(file).name.partition(".")[0]) in names:
            adapted = _learnt(base, [text for _, text in read_texts(data / file)], seed)
            figures[name] = errors(adapted, {"field": cases})
    return figures


def _learnt(base: Path | None, texts: list[str], seed: int) -> Model:
    with trained(base, "corpus", ({"text": text} for text in texts), seed) as folder:
        return replace(load_model(base), additions=load_model(folder).additions)


def errors(adapted: Model, sets: dict[str, list[SenseCase]]) -> dict[str, int]:
    assert adapted.corpus is not None
    corpora = {
        "before": None,
        "after": adapted.corpus,
        "after, without the thesaurus": replace(adapted.corpus, thesaurus=Thesaurus.of({})),
    }
    figures = {f"{name}: uses": len(cases) for name, cases in sets.items()}
    for time, corpus in corpora.items():
        answers = right_answers(replace(adapted, additions=replace(adapted.additions, corpus=corpus)), sets)
        figures |= {f"{name}: {time}": int((~right).sum()) for name, right in answers.items()}
    return dict(sorted(figures.items(), key=lambda item: item[0].partition(":")[0]))


if __name__ == "__main__":
    typer.run(main)
