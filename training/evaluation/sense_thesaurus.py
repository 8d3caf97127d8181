"""What the bundled fused thesaurus adds to the senses: the same recipe, trained with it and without it."""

from dataclasses import replace
from pathlib import Path

import typer

from spacy_newsense.store.folder import load_model
from spacy_newsense.text.lexicon import Thesaurus

from .relearning import relearnt
from .results import table, write_results
from .sense_cases import sense_sets
from .senses import SETS, right_answers


def main(data: Path, build: Path, seed: int = 0, tuning: bool = False) -> None:
    figures = {}
    if sets := sense_sets(data, SETS, tuning=tuning):
        model = load_model(build / "model")
        bare = replace(model, lexicon=replace(model.lexicon, thesaurus=Thesaurus.of({})))
        for name, each in (("with", model), ("without", relearnt(bare, data, build, seed))):
            figures[name] = {kind: float(right.mean()) for kind, right in right_answers(each, sets).items()}
    rows = ([name, *each.values()] for name, each in figures.items())
    write_results(build, "sense_thesaurus", figures, [table("Senses", ["Fused thesaurus", *sets], rows)])


if __name__ == "__main__":
    typer.run(main)
