"""Fits the judge of new senses again without each group of features, and tests it on the tuning text.

Each source is scored by a judge that has not learnt from it. A use without a verdict counts as ordinary, and
the verdicts are on flags of judges that had all the features, which favours those.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from spacy_newsense.model import Model
from spacy_newsense.novelty.features import NAMES, Marked, Outlier, Word
from spacy_newsense.novelty.judge import NoveltyModel
from spacy_newsense.novelty.setting import Setting
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.lexicon import Thesaurus

from ..novelty.examples import Examples, hidden_sense_examples, scored_uses, written_examples
from ..novelty.labels import read_sentences, read_verdicts, tuning_text
from ..novelty.train import examples_of, fitted
from ..senses.labelled_uses import described, tuning_labels
from ..senses.labels.label import SenseNames
from ..senses.sample import Encoded, Reader
from .reading import model_in
from .results import table, write_results

FOLDS = 3
TOP = 100
LEFT_OUT = {
    "Nothing": (),
    "Supervised LOF": ("lof", "neighbourhood"),
    "The generative model": ("generative",),
    "All distances from the known uses": Outlier._fields,
    "Slang and jargon senses": Marked._fields,
    "The sort of word": Word._fields,
    "The text around": Setting._fields,
}


@threadpool_limits.wrap(1)
def main(data: Path, build: Path) -> None:
    model, figures = load_model(model_in(build)), {}
    if sum(1 for _ in tuning_text(data)) >= FOLDS:
        examples = _examples(model, data)
        figures = {name: tested(model.novelty, *examples, group) for name, group in LEFT_OUT.items()}
        bare = replace(model, lexicon=replace(model.lexicon, thesaurus=Thesaurus.of({})))
        figures["The thesaurus's classes, hidden"] = tested(model.novelty, *_examples(bare, data), ())
    rows = ([name, *row.values()] for name, row in figures.items())
    header = ["Left out", *figures.get("Nothing", ())]
    write_results(build, "new_sense_clues", figures, [table("The score without each group", header, rows)])


def _examples(model: Model, data: Path) -> tuple[list[Examples], Examples, Examples]:
    verdicts = read_verdicts()
    running = [
        examples_of(paragraphs, scored_uses(model, [each.text for each in paragraphs]), verdicts)
        for paragraphs in tuning_text(data)
    ]
    labels = tuning_labels(data, SenseNames(model.dictionary), "*_tuning")
    sample = described(Reader(model.lexicon, model.network, model.entries), labels)
    hidden = hidden_sense_examples(model, Encoded.of(sample, model.senses.encoder, model.lexicon.vectors))
    return running, written_examples(model, read_sentences()), hidden


def tested(
    blank: NoveltyModel, running: list[Examples], written: Examples, hidden: Examples, group: tuple[str, ...]
) -> dict[str, float]:
    is_read = np.array([name not in group for name in NAMES])
    written, hidden, *running = (
        each._replace(features=each.features * is_read) for each in (written, hidden, *running)
    )
    scores, truths = [], []
    for fold in range(FOLDS):
        others = [each for number, each in enumerate(running) if number % FOLDS != fold]
        judge = fitted(blank, others, written, hidden)
        scores += [judge.log_odds(each.features) for each in running[fold::FOLDS]]
        truths += [each.is_new for each in running[fold::FOLDS]]
    log_odds, is_new = np.concatenate(scores), np.concatenate(truths)
    return {
        "new uses": int(is_new.sum()),
        "average precision": float(average_precision_score(is_new, log_odds)),
        f"new among the top {TOP}": int(is_new[np.argsort(-log_odds, kind="stable")[:TOP]].sum()),
    }


if __name__ == "__main__":
    typer.run(main)
