"""What the bundled fused thesaurus adds to the senses: the same recipe, trained with it and without it."""

import gc
from dataclasses import replace
from pathlib import Path

import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import Thesaurus

from ..senses.labels.teacher import Teacher
from ..senses.material import Material
from ..senses.shared import learn_shared
from ..senses.train import assemble, learn_words
from ..senses.weigh import TUNING_SETS, locate, right_answers, tuning_sets, weigh
from .results import table, write_results
from .sense_cases import SenseCase, reported_sets


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, seed: int = 0) -> None:
    figures: dict[str, dict[str, float]] = {"with": {}, "without": {}}
    if sets := reported_sets(data, TUNING_SETS):
        gc.disable()
        material = Material.of(data, build)
        bare = replace(material, lexicon=replace(material.lexicon, thesaurus=Thesaurus.of({})))
        built = load_part(SenseModel, build / "senses", "senses")
        for name, model, each in (
            ("with", built, material),
            ("without", model_for(bare, data, sets, seed), bare),
        ):
            for kind, cases in sets.items():
                right = right_answers(model, cases, *locate(cases, each.lexicon, each.network))
                figures[name][kind] = float(right.mean())
        gc.enable()
    rows = ([name, *each.values()] for name, each in figures.items())
    write_results(build, "sense_thesaurus", figures, [table("Senses", ["Fused thesaurus", *sets], rows)])


def model_for(material: Material, data: Path, sets: dict[str, list[SenseCase]], seed: int) -> SenseModel:
    """The recipe's model. Words learn apart from one another, so only those of the sets are learnt."""
    shared, tuning = learn_shared(material, seed), tuning_sets(data)
    cases = [case for each in (*tuning.values(), *sets.values()) for case in each]
    contexts, positions = locate(cases, material.lexicon, material.network)
    words = sorted({contexts.tokens.form(position).norm for position in positions} & shared.priors.keys())
    return weigh(
        assemble(material, shared, *learn_words(Teacher(material, shared), words, seed)), material, tuning
    )


if __name__ == "__main__":
    typer.run(main)
