"""Learns the judge of new senses again without each group of clues, and tests it on the written slang."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import roc_auc_score
from spacy_newsense.novelty.clues import CONTEXT_CLUES, WORD_CLUES
from spacy_newsense.novelty.encoder import DIMENSIONS

from spacy_newsense.annotations.options import NEW_SENSE_THRESHOLD
from spacy_newsense.novelty.generative import THESAURUS_FEATURES

from ..novelty import labels
from ..novelty.examples import Examples, Reader, reported_words, written_examples
from ..novelty.judge import learn_judge, ranks_of
from ..novelty.train import calibrated, examples_of, reader_of
from .results import table, write_results

_LEFT_OUT = {
    "Nothing": [],
    "Supervised LOF": ["lof"],
    "The generative model": ["generative"],
    "Both models": ["lof", "generative"],
    "The network": ["network"],
    "The dictionary's senses": ["dictionary"],
    "The fields' uses": ["fields"],
    "The labelled sorts of word": ["fertility"],
}


def main(data: Path, build: Path, seed: int = 0) -> None:
    reader, held_out = reader_of(build)
    examples = examples_of(reader, held_out, data)
    figures = {name: _tested(reader, examples, groups, seed) for name, groups in _LEFT_OUT.items()}
    reader = _without_thesaurus(reader)
    figures["The thesaurus's classes"] = _tested(reader, examples_of(reader, held_out, data), [], seed)
    rows = ([name, *row.values()] for name, row in figures.items())
    header = ["Left out", *figures["Nothing"]]
    write_results(build, "new_sense_clues", figures, [table("The score without each clue", header, rows)])


def _tested(reader: Reader, examples: Examples, without: list[str], seed: int) -> dict[str, float]:
    examples = _without(examples, without, reader)
    learnt = examples.select(~np.isin(examples.words, reported_words(reader.lexicon)))
    model = calibrated(reader, learn_judge(learnt, seed), examples)
    cases = labels.read_sentences(labels.REPORTED_SENTENCES)
    tested, scores = _without(written_examples(reader, cases), without, reader), np.zeros(len(cases))
    scores[tested.texts] = model.score_of(ranks_of(model.judge, tested))
    new = np.array([case.new for case in cases])
    flagged = float(np.mean(scores[new] >= NEW_SENSE_THRESHOLD))
    return {"AUC": float(roc_auc_score(new, scores)), "new uses flagged": flagged}


def _without(examples: Examples, groups: list[str], reader: Reader) -> Examples:
    clues = examples.clues
    word, context = (
        [group not in groups for group, names in each.items() for _ in names]
        for each in (WORD_CLUES, CONTEXT_CLUES)
    )
    clues = clues._replace(word=clues.word * word, context=clues.context * context)
    if "network" in groups:
        # Its vectors follow those of the nearest words, the paragraph and the partner.
        end = 2 * DIMENSIONS + reader.lexicon.vectors.table.shape[1]
        clues = clues._replace(context_vectors=clues.context_vectors[:, :end])
    return replace(examples, clues=clues)


def _without_thesaurus(reader: Reader) -> Reader:
    """The classes are silenced in both models, and only the judge is learnt again."""
    reference = reader.reference
    encoder = replace(reference.encoder, class_vectors=np.zeros_like(reference.encoder.class_vectors))
    generative = reference.known.generative
    is_kept = (generative.features < THESAURUS_FEATURES.start) | (
        generative.features >= THESAURUS_FEATURES.stop
    )
    generative = replace(generative, features=generative.features[is_kept], rates=generative.rates[is_kept])
    known = replace(reference.known, generative=generative)
    return reader._replace(reference=replace(reference, known=known, encoder=encoder))


if __name__ == "__main__":
    typer.run(main)
