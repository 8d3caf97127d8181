"""The "Senses" protocol: our classifier beside the paper's SVM, tested on human tags in five folds."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from sklearn.svm import SVC

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.papers.classes import vector_classes
from spacy_newsense.papers.features import paper_features
from spacy_newsense.papers.vectors import cosines, feature_matrix
from spacy_newsense.text.context import Contexts

from ..senses.fitting import Examples, fit_word
from ..senses.labels.teacher import Teacher
from ..senses.tagged import TaggedUsages, WordFolds

# The papers give no cost, so the comparison is with whichever does best on the test folds.
SVM_COSTS = (1, 3, 10)
COMMONEST, TAGS_ALONE, OURS = "Commonest sense", "Ours, from the tags alone", "Ours"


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
    known = teacher.word(word.word)
    evidence = teacher.evidence(known, seed, always=tagged.positions[word.usages].tolist())
    count = len(word.usages)
    evidence.tags[count:][evidence.positions[count:] < len(tagged.tokens)] = -1
    gold = evidence.tags[:count]
    texts = teacher.indexed.text_ends.searchsorted(evidence.positions)
    folds = np.append(word.fold_of_group[teacher.indexed.text_groups], -1)[texts]
    for fold, test in _splits(word):
        examples, change = teacher.examples(known, evidence.take(folds != fold))
        held = evidence.take(np.flatnonzero(test))
        unknown = np.zeros_like(held.priors)
        questions = Examples(
            held.patterns, held.vectors, held.priors + change, unknown, unknown[:, 0], held.tags >= 0
        )
        for method, rows in ((TAGS_ALONE, examples.selected), (OURS, np.ones_like(examples.selected))):
            scores = fit_word(examples.take(rows)).scores(questions)
            yield method, _best_among(scores, np.unique(gold[~test])) == gold[test]


def _best_among(scores: Floats, columns: Ints) -> Ints:
    """Like the SVM, we choose among the senses that the training folds have."""
    return columns[scores[:, columns].argmax(axis=1)]
