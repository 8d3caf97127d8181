"""What the bundled fused thesaurus adds to the senses: the same recipe, trained with it and without it."""

import gc
from dataclasses import replace
from pathlib import Path

import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.store.parts import load_part
from spacy_newsense.text.lexicon import Thesaurus
from spacy_newsense.text.network import Network

from ..senses.labels.teacher import Teacher
from ..senses.material import Material
from ..senses.shared import learn_shared
from ..senses.train import assemble, learn_words
from ..senses.weigh import TUNING_SETS, locate, right_answers, weigh
from .results import table, write_results
from .sense_cases import SENSE_SETS, SenseCase, read_sense_cases

REPORTED = ("random", "balanced", "software", "law")

Sets = dict[str, list[SenseCase]]


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, seed: int = 0) -> None:
    gc.disable()
    material, network = Material.of(data, build), load_part(Network, build / "network", "network")
    tuning = {name: read_sense_cases(data, SENSE_SETS / f"{name}_tuning.tsv") for name in TUNING_SETS}
    sets = {name: cases for name in REPORTED if (cases := read_sense_cases(data, SENSE_SETS / f"{name}.tsv"))}
    without = replace(material, lexicon=replace(material.lexicon, thesaurus=Thesaurus.of({})))
    figures = {
        name: accuracies(each, network, tuning, sets, seed)
        for name, each in (("with", material), ("without", without))
    }
    gc.enable()
    rows = ([name, *each.values()] for name, each in figures.items())
    write_results(build, "sense_thesaurus", figures, [table("Senses", ["Fused thesaurus", *sets], rows)])


def accuracies(material: Material, network: Network, tuning: Sets, sets: Sets, seed: int) -> dict[str, float]:
    """Words learn apart from one another, so only those of the sets are learnt."""
    shared = learn_shared(material, seed)
    contexts, positions = locate(
        [case for cases in (*tuning.values(), *sets.values()) for case in cases], material.lexicon, network
    )
    words = sorted({contexts.tokens.form(position).norm for position in positions} & shared.priors.keys())
    model = assemble(material, shared, *learn_words(Teacher(material, shared), words, seed))
    model = weigh(model, material.lexicon, network, tuning)
    return {
        name: float(right_answers(model, cases, *locate(cases, material.lexicon, network)).mean())
        for name, cases in sets.items()
    }


if __name__ == "__main__":
    typer.run(main)
