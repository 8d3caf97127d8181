"""Step `senses`: the inventory of senses, the evidence that they share, and the weights of labelled words."""

import gc
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Floats
from spacy_newsense.dictionary.entries import Sense
from spacy_newsense.senses.classifier import SenseModel, Weighing
from spacy_newsense.store.parts import save_part

from .fitting import FittedWord, WordPriors, fit_word, pack_inventory, pack_weights
from .labels.teacher import Teacher
from .material import Material
from .shared import Shared, learn_shared
from .traits import marks_of
from .weigh import Kind, kinds_of, network_map, tuning_sets, weigh

CEILING = 0.99
BRIEF_GLOSS, LONGEST_GLOSS = 32, 60


# One thread is the fastest for such small matrices, and sums them in the same order on every run.
@threadpool_limits.wrap(1)
def main(data: Path, build: Path, seed: int = 0) -> None:
    # Millions of small objects live to the end, and the collector would keep visiting them.
    gc.disable()
    material = Material.of(data, build)
    shared = learn_shared(material, seed)
    learnt = learn_words(Teacher(material, shared), track(shared.priors, "Learning senses"), seed)
    model = weigh(assemble(material, shared, *learnt), material, tuning_sets(data))
    shutil.rmtree(build / "senses", ignore_errors=True)
    save_part(model, build / "senses", "senses")
    gc.enable()
    print(f"Found {len(material.model_tags):,} model-labelled tags and {len(material.cues):,} words' shares.")
    print(f"Learnt {len(model.labels):,} senses of {len(model):,} words.")


def learn_words(
    teacher: Teacher, words: Iterable[str], seed: int
) -> tuple[dict[str, Floats], dict[str, FittedWord]]:
    """What labels change in the words' priors, and the weights of the words that have enough of them."""
    changes, fitted = {}, {}
    for norm in words:
        knows_contexts = teacher.knows_contexts(norm)
        if knows_contexts or len(teacher.indexed_of(norm)):
            examples, changes[norm] = teacher.examples(norm, teacher.evidence(norm, seed))
            if knows_contexts:
                fitted[norm] = fit_word(examples, len(teacher.model_tagged.get(norm, ())))
    return changes, fitted


def assemble(
    material: Material, shared: Shared, changes: dict[str, Floats], fitted: dict[str, FittedWord]
) -> SenseModel:
    """A model that takes all evidence at face value."""
    senses = sorted({sense for word in material.words.values() for sense in word.senses})
    ids = {sense: number for number, sense in enumerate(senses)}
    priors = {}
    for norm, word in material.words.items():
        possible = word.possible[word.writing_of]
        logits = shared.priors.get(norm, np.zeros(possible.shape)) + changes.get(norm, 0)
        priors[norm] = WordPriors([ids[sense] for sense in word.senses], word.forms, logits, possible)
    inventory = pack_inventory(priors)
    subjects = [next(iter(material.dictionary.sense(sense).fields), "") for sense in senses]
    return SenseModel(
        labels=[material.dictionary.label(sense) for sense in senses],
        glosses=[short_gloss(material.dictionary.sense(sense)) for sense in senses],
        entries=np.array([sense.entry for sense in senses], dtype=np.int32),
        marks=np.array([marks_of(material.dictionary.sense(sense)) for sense in senses], dtype=np.uint8),
        subjects=np.unique(["", *subjects], return_inverse=True)[1][1:].astype(np.uint8),
        inventory=inventory,
        reader=shared.reader,
        shared=replace(
            shared.evidence, rows=np.array([shared.rows.get(s, 0) for s in senses], dtype=np.int32)
        ),
        network_map=network_map(material.network, material.lexicon.vectors),
        own=pack_weights(inventory, fitted),
        weighing=Weighing(kinds_of(material), np.ones((len(Kind), 4)), CEILING),
        shifts=np.zeros(0, dtype=np.float32),
    )


def short_gloss(sense: Sense) -> str:
    """The first glosses, as many as are brief. A long first one loses its asides, and then its end."""
    gloss = sense.glosses[0]
    for another in sense.glosses[1:3]:
        if len(gloss) + len(another) <= BRIEF_GLOSS:
            gloss += f"; {another}"
    if len(gloss) > LONGEST_GLOSS:
        gloss = re.sub(r"\s*\([^()]*\)", "", gloss).strip() or gloss
    if len(gloss) > LONGEST_GLOSS:
        gloss = gloss[:LONGEST_GLOSS].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return gloss


if __name__ == "__main__":
    typer.run(main)
