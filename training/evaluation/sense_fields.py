"""What `train --corpus` does for a field's senses: as built, and if the model had not read the field."""

from dataclasses import replace
from pathlib import Path

import typer

from spacy_newsense.model import Model
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.lexicon import Thesaurus

from ..data.corpus import read_texts
from .adaptation import trained
from .reading import model_in
from .relearning import relearnt
from .results import table, write_results
from .sense_cases import SenseCase, sense_sets
from .senses import right_answers

FIELDS = {"software": "software/manuals", "law": "law/statutes"}
# The last two are full of computing's jargon.
IN_THE_FIELDS = ("manuals", "statutes", "white_papers", "essays")


def main(
    data: Path,
    build: Path,
    seed: int = 0,
    tuning: bool = False,
    unread: bool = True,
    characters: int = 2_000_000,
) -> None:
    """With --no-unread, the senses are not learnt again without the fields."""
    sets, figures = sense_sets(data, ["random", *FIELDS], tuning=tuning), {}
    sources = {name: path for name, stem in FIELDS.items() for path in data.glob(f"corpora/{stem}.jsonl*")}
    if fields := [name for name in sources if name in sets]:
        bases = {"as built": load_model(model_in(build))}
        if unread:
            bases["field unread"] = relearnt(bases["as built"], data, build, seed, IN_THE_FIELDS)
        for name in fields:
            texts = [text for _, text in read_texts(sources[name])]
            spread = texts[:: max(round(sum(map(len, texts)) / characters), 1)]
            with trained(model_in(build), "corpus", ({"text": text} for text in spread), seed) as folder:
                additions = load_model(folder).additions
            own = {"field": sets[name], "random": sets.get("random", [])}
            for base, model in bases.items():
                figures[f"{name}, {base}"] = errors(replace(model, additions=additions), own)
    header = ["Field and base", *next(iter(figures.values()), ())]
    rows = ([name, *each.values()] for name, each in figures.items())
    write_results(build, "sense_fields", figures, [table("Errors around `train --corpus`", header, rows)])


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
