"""Our learner beside paper 2's SVM, on Tatoeba's human tags in five folds.

This is no figure of the shipped model. Like the SVM, ours here knows only the tags of the other folds. Its
encoder has learnt from most of Tatoeba, so only the sentences that it was not given are counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import typer
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.model import Model
from spacy_newsense.papers import paper_features, thesaurus_classes
from spacy_newsense.papers.vectors import cosines, feature_matrix
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.senses.inventory import Options
from spacy_newsense.senses.labelled import LabelledUses
from spacy_newsense.senses.uses import CLASSES, Uses, describe
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts

from ..entries.index import split_of
from .metrics import estimate, shown, word_weights
from .reading import model_in
from .results import table, write_results
from .tagged import TaggedUsages, WordFolds, human_tagged, sense_protocol

# The papers give no cost, so the comparison is with whichever does best on the test folds.
SVMS = {f"Paper's SVM, C = {cost}": cost for cost in (1, 3, 10)}
COMMONEST, OURS, UNCLASSED = "Commonest sense", "Ours", "Ours, with the thesaurus's classes hidden"
TAGS_A_SENSE = {"All tags": None, "Five tags a sense": 5}


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, seed: int = 0) -> None:
    tagged = human_tagged(data, build)
    is_held_out = np.array([split_of(text) == "reported" for text in tagged.texts], dtype=bool)
    is_counted = is_held_out[tagged.tokens.text_of(tagged.positions)]
    figures = compare(load_model(model_in(build)), tagged, is_counted, seed)
    sections = (
        table(
            f"{name}: {each['uses']:,} uses of {each['words']} words",
            ["Method", "Mean accuracy per word"],
            ([method, shown(accuracy)] for method, accuracy in each["accuracy"].items()),
        )
        + f"\nThe share of the best SVM's errors that ours avoids: {shown(each['fewer_errors'])}.\n"
        for name, each in figures.items()
    )
    write_results(build, "sense_folds", figures, sections)


def compare(model: Model, tagged: TaggedUsages, is_counted: Bools, seed: int) -> dict[str, Any]:
    """Brackets hold 95% bootstrap intervals over words."""
    words = [
        word
        for word in sense_protocol(tagged, seed=seed)
        if is_counted[word.usages].any() and len(set(word.folds)) > 1
    ]
    contexts, figures = model.contexts(tagged.tokens), {}
    shares = word_weights(np.ones(len(words), dtype=bool), seed) / max(len(words), 1)
    for name, most in TAGS_A_SENSE.items() if words else ():
        by_word = [_accuracies(model, contexts, tagged, word, is_counted, most, seed) for word in words]
        accuracy = {method: shares @ [each[method] for each in by_word] for method in by_word[0]}
        svm = max((accuracy[method] for method in SVMS), key=lambda each: each[0])
        with np.errstate(divide="ignore", invalid="ignore"):
            fewer_errors = (accuracy[OURS] - svm) / (1 - svm).round(9)
        figures[name] = {
            "words": len(words),
            "uses": sum(int(is_counted[word.usages].sum()) for word in words),
            "accuracy": {method: estimate(each) for method, each in accuracy.items()},
            "fewer_errors": estimate(fewer_errors),
        }
    return figures


def _accuracies(
    model: Model, contexts: Contexts, tagged: TaggedUsages, word: WordFolds, is_counted: Bools,
    most: int | None, seed: int,
) -> dict[str, float]:  # fmt: skip
    positions, is_counted = tagged.positions[word.usages], is_counted[word.usages]
    senses = np.unique([tagged.senses[each] for each in word.usages], return_inverse=True)[1]
    classes = thesaurus_classes(model.lexicon.thesaurus)
    matrix = feature_matrix(paper_features(contexts, positions, classes, e8=True))
    kernel, uses = cosines(matrix, matrix), describe(contexts, positions, positions, positions)
    unclassed = uses._replace(features=uses.features.copy())
    unclassed.features[:, CLASSES] = 0
    right: dict[str, list[bool]] = defaultdict(list)
    random = np.random.default_rng(seed)
    for fold in np.unique(word.folds[is_counted]):
        test, others = (is_counted & (word.folds == fold)).nonzero()[0], word.folds != fold
        by_sense = ((others & (senses == sense)).nonzero()[0] for sense in np.unique(senses))
        training = np.concatenate([random.permutation(each)[:most] for each in by_sense])
        answers = dict(_baselines(kernel, senses, training, test))
        for method, each in ((OURS, uses), (UNCLASSED, unclassed)):
            answers[method] = _ours(model, each, senses, training, test)
        for method, answer in answers.items():
            right[method] += (answer == senses[test]).tolist()
    return {method: float(np.mean(each)) for method, each in right.items()}


def _baselines(kernel: Floats, senses: Ints, training: Ints, test: Ints) -> Iterator[tuple[str, Ints]]:
    counts = Counter(senses[training].tolist())
    answer = np.full(len(test), counts.most_common(1)[0][0])
    yield COMMONEST, answer
    for method, cost in SVMS.items():
        if len(counts) > 1:
            svm = SVC(C=cost, kernel="precomputed").fit(kernel[np.ix_(training, training)], senses[training])
            answer = svm.predict(kernel[np.ix_(test, training)])
        yield method, answer


def _ours(model: Model, uses: Uses, senses: Ints, training: Ints, test: Ints) -> Ints:
    """As for a user's labels: no glosses, and no written sentences."""
    learner: SenseModel = model.senses
    vectors = learner.encoder.encode(uses, model.lexicon.vectors)
    names, numbers, counts = np.unique(senses[training], return_inverse=True, return_counts=True)
    no_glosses = np.zeros((len(names), vectors.shape[1]))
    labelled = LabelledUses.learn(numbers, vectors[training], uses.features[training], no_glosses)
    owners, chosen = np.divmod(np.arange(len(test) * len(names)), len(names))
    zeros, log_shares = np.zeros(len(owners)), np.log(counts / counts.sum())
    options = Options(owners, np.full(len(owners), -1), zeros, zeros, log_shares[chosen])
    comparison = labelled.compare(vectors[test[owners]], uses.features[test[owners]], chosen, learner.rates)
    return names[learner.weigh(learner.features(options, comparison)).reshape(len(test), -1).argmax(axis=1)]


if __name__ == "__main__":
    typer.run(main)
