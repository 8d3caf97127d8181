"""Step `senses`: the inventory of senses, their priors, and a classifier for each word with evidence."""

import gc
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.senses.features import CONTEXT_VECTORS
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form

from ..data.jmdict import Sense
from .dictionary import Dictionary
from .fitting import WordPriors, fit_word, pack_inventory, pack_weights
from .labels.teacher import Teacher, Word
from .pool import can_have_sense

# Chosen on the tuning set of plain uses; `training.evaluation.senses` reports the calibration.
SHARPNESS = 1.4
CEILING = 0.99
BRIEF_GLOSS, LONGEST_GLOSS = 32, 60


def main(data: Path, build: Path, seed: int = 0) -> None:
    # Millions of small objects live to the end, and the collector would keep visiting them.
    gc.disable()
    teacher = Teacher.of(data, build)
    model = train(teacher, track(known_words(teacher), "Learning senses"), seed)
    shutil.rmtree(build / "senses", ignore_errors=True)
    save_part(model, build / "senses", "senses")
    print(f"Found {len(teacher.model_tags):,} model-labelled tags, and cues for {len(teacher.cues):,} words.")
    print(f"Learnt {len(model.labels):,} senses of {len(model):,} words.")


def known_words(teacher: Teacher) -> list[Word]:
    """Every word of the corpora or of the dictionary that Sudachi takes as one token, if it has a sense."""
    listed = _listed_forms(teacher.dictionary)
    words = (teacher.word(norm, listed.get(norm, ())) for norm in sorted({*teacher.pool.uses, *listed}))
    return [word for word in words if word.senses]


def _listed_forms(dictionary: Dictionary) -> dict[str, list[Form]]:
    tokens = tokenize(dictionary.texts)
    single = np.diff(tokens.text_ends, prepend=0) == 2
    by_norm = defaultdict(list)
    for form in map(tokens.form, (tokens.text_ends[single] - 1).tolist()):
        if can_have_sense(form):
            by_norm[form.norm].append(form)
    # A word's first form gives its default priors, so that should be the usual spelling.
    return {norm: sorted(forms, key=lambda form: form.lemma != norm) for norm, forms in by_norm.items()}


def train(teacher: Teacher, words: Iterable[Word], seed: int) -> SenseModel:
    priors, fitted = {}, {}
    # One thread is the fastest for such small matrices, and sums them in the same order on every run.
    with threadpool_limits(1):
        for word in words:
            priors[word.norm] = word
            if len(word.senses) < 2:
                continue
            knows_contexts = teacher.knows_contexts(word.norm)
            if knows_contexts or len(teacher.indexed_of(word.norm)):
                examples, change = teacher.examples(word, teacher.evidence(word, seed))
                priors[word.norm] = word._replace(priors=word.priors + change)
                if knows_contexts:
                    fitted[word.norm] = fit_word(examples)
    for norm in priors.keys() - fitted.keys() - teacher.cues.keys():
        # The dictionary's own priors are already as sure as they deserve to be.
        priors[norm] = priors[norm]._replace(priors=priors[norm].priors / SHARPNESS)
    senses = sorted({sense for word in priors.values() for sense in word.senses})
    ids = {sense: number for number, sense in enumerate(senses)}
    inventory = pack_inventory(
        {
            norm: WordPriors([ids[sense] for sense in word.senses], word.forms, word.priors)
            for norm, word in priors.items()
        }
    )
    return SenseModel(
        labels=[teacher.dictionary.label(sense) for sense in senses],
        glosses=[short_gloss(teacher.dictionary.sense(sense)) for sense in senses],
        inventory=inventory,
        weights=pack_weights(inventory, fitted, CONTEXT_VECTORS * teacher.dimensions),
        sharpness=SHARPNESS,
        ceiling=CEILING,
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
