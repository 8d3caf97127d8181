"""Our way of learning a word beside the paper's SVM, on human tags in five folds.

This is no figure of the shipped model. Like the SVM, ours here chooses only among the tagged senses, and
knows how often the taggers chose each.
"""

import gc
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from rich.progress import track
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.papers.classes import vector_classes
from spacy_newsense.papers.features import paper_features
from spacy_newsense.papers.vectors import cosines, feature_matrix
from spacy_newsense.text.context import Contexts

from ..senses.fitting import Examples, fit_word
from ..senses.labels.teacher import Teacher
from ..senses.material import Material
from ..senses.shared import learn_shared
from .results import table, write_results
from .tagged import TaggedUsages, WordFolds, human_tagged, sense_protocol

# The papers give no cost, so the comparison is with whichever does best on the test folds.
SVM_COSTS = (1, 3, 10)
COMMONEST, TAGS_ALONE, OURS = "Commonest sense", "Ours, from the tags alone", "Ours"


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, seed: int = 0) -> None:
    gc.disable()
    figures = compare(Material.of(data, build), human_tagged(data, build), seed)
    gc.enable()
    title = f"Beside the paper's SVM: human tags of {len(figures['by_word'])} words, in five folds"
    low, high = figures["fewer_errors_interval"]
    verdict = (
        f"Ours makes {figures['fewer_errors']:.1%} fewer errors than the best SVM "
        f"(95% interval over words: {low:.1%} to {high:.1%}).\n"
    )
    accuracies = table(title, ["Method", "Mean accuracy per word"], figures["accuracy"].items())
    write_results(build, "sense_folds", figures, [accuracies, verdict])


def compare(material: Material, tagged: TaggedUsages, seed: int) -> dict[str, Any]:
    words = sense_protocol(tagged, seed=seed)
    # The evidence that words share is weighed without the tested tags, so no fold leaks through it.
    tested = np.concatenate([tagged.positions[word.usages] for word in words])
    shared = learn_shared(replace(material, usable=~np.isin(material.indexed.positions, tested)), seed)
    teacher = Teacher(replace(material, usable=np.ones_like(material.usable)), shared)
    contexts = Contexts(tagged.tokens, material.lexicon)
    words = [word for word in words if word.word in shared.priors]
    by_word = {
        word.word: word_accuracies(word, tagged, contexts, teacher, seed) for word in track(words, "Folds")
    }
    errors = {
        method: 1 - np.array([each[method] for each in by_word.values()])
        for method in next(iter(by_word.values()))
    }
    svm = min((errors[svm_name(cost)] for cost in SVM_COSTS), key=np.mean)
    resampled = np.random.default_rng(seed).integers(len(svm), size=(2000, len(svm)))
    savings = 1 - errors[OURS][resampled].sum(axis=1) / svm[resampled].sum(axis=1).clip(1e-9)
    return {
        "accuracy": {method: 1 - float(each.mean()) for method, each in errors.items()},
        "fewer_errors": 1 - float(errors[OURS].sum() / max(svm.sum(), 1e-9)),
        "fewer_errors_interval": np.quantile(savings, [0.025, 0.975]),
        "by_word": by_word,
    }


def svm_name(cost: int) -> str:
    return f"Paper's SVM, C = {cost}"


def word_accuracies(
    word: WordFolds, tagged: TaggedUsages, contexts: Contexts, teacher: Teacher, seed: int
) -> dict[str, float]:
    """Each method's accuracy on one word. `contexts` are those of `tagged.tokens`."""
    right: Counter[str] = Counter()
    for method, answers in (*_baselines(word, tagged, contexts), *_ours(word, tagged, teacher, seed)):
        right[method] += int(answers.sum())
    return {method: count / len(word.usages) for method, count in right.items()}


def _splits(word: WordFolds) -> Iterator[tuple[int, Bools]]:
    for fold in np.unique(word.folds).tolist():
        if (word.folds != fold).any():
            yield fold, word.folds == fold


def _baselines(word: WordFolds, tagged: TaggedUsages, contexts: Contexts) -> Iterator[tuple[str, Bools]]:
    classes = vector_classes(contexts.lexicon.vectors)
    matrix = feature_matrix(paper_features(contexts, tagged.positions[word.usages], classes))
    kernel = cosines(matrix, matrix)
    senses = np.array([tagged.senses[each] for each in word.usages])
    for _, test in _splits(word):
        counts = Counter(senses[~test].tolist())
        predicted = np.array(counts.most_common(1)[0][0])
        yield COMMONEST, predicted == senses[test]
        for cost in SVM_COSTS:
            if len(counts) > 1:
                svm = SVC(C=cost, kernel="precomputed").fit(kernel[np.ix_(~test, ~test)], senses[~test])
                predicted = svm.predict(kernel[np.ix_(test, ~test)])
            yield svm_name(cost), predicted == senses[test]


def _ours(word: WordFolds, tagged: TaggedUsages, teacher: Teacher, seed: int) -> Iterator[tuple[str, Bools]]:
    """We get the same human tags as the SVM, and no label of any kind from a sentence of the test fold."""
    indexed = teacher.material.indexed
    evidence = teacher.evidence(word.word, seed, always=tagged.positions[word.usages].tolist())
    count = len(word.usages)
    in_tatoeba = (evidence.positions >= 0) & (evidence.positions < len(tagged.tokens))
    evidence.tags[count:][in_tatoeba[count:]] = False
    # A tag of an entry that the token cannot be is never right.
    gold = np.where(evidence.tags[:count].any(axis=1), evidence.tags[:count].argmax(axis=1), -1)
    texts = np.where(in_tatoeba, indexed.text_ends.searchsorted(evidence.positions), -1)
    folds = np.append(word.fold_of_group[indexed.text_groups], -1)[texts]
    for fold, test in _splits(word):
        examples, change = teacher.examples(word.word, evidence.take(folds != fold))
        held = evidence.take(np.flatnonzero(test))
        unknown = np.zeros_like(held.priors)
        questions = Examples(
            held.patterns,
            held.vectors,
            held.priors + change,
            unknown,
            unknown[:, 0],
            np.ones(len(unknown), dtype=bool),
        )
        for method, rows in ((TAGS_ALONE, examples.selected), (OURS, np.ones_like(examples.selected))):
            scores = fit_word(examples.take(rows)).scores(questions)
            yield method, _best_among(scores, np.unique(gold[~test].clip(0))) == gold[test]


def _best_among(scores: Floats, columns: Ints) -> Ints:
    """Like the SVM, we choose among the senses that the training folds have."""
    return columns[scores[:, columns].argmax(axis=1)]


if __name__ == "__main__":
    typer.run(main)
