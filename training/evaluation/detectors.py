"""Runs paper 1's methods and ours on episodes, and pools their verdicts as its section 5.3 does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.papers import detect_new_senses
from spacy_newsense.papers.detection import PRIORITY, highest
from spacy_newsense.papers.generative import standardise
from spacy_newsense.papers.vectors import Usage, cosines, feature_matrix

from . import baselines
from .episodes import Episode, is_tuning_word
from .metrics import Ranked, best_threshold

PROPOSED = "G-model ∩ S-LOF"
TEN_METHODS = ["LOF", "OCS", "OCS ∩ LOF", "LOF-e", "OCS-e", "OCS ∩ LOF-e", "NN", "S-LOF", "G-model", PROPOSED]
COMBINATIONS = ["G-model ∩ NN", "NN ∩ S-LOF", PROPOSED]
CLASSIFIERS = ["SVM confidence", "SVM confidence × senses", "SVM one against the rest"]


@dataclass(frozen=True)
class Parameters:
    k: int
    top: int
    threshold: float
    seed: int


class Pool:
    """The usages of all episodes in one row: either the test usages, or each episode's labelled ones too."""

    def __init__(self, episodes: Sequence[Episode], *, with_labelled: bool = False) -> None:
        names, numbers = np.unique([episode.word for episode in episodes], return_inverse=True)
        self.tuning_words: Bools = np.array([is_tuning_word(name) for name in names])
        # 0 for a labelled usage, 1 for an ordinary test usage, 2 for a new one.
        roles = [np.pad(each.hidden + 1, (len(each.training) * with_labelled, 0)) for each in episodes]
        self.words: Ints = np.repeat(numbers, list(map(len, roles)))
        self.labelled: Bools = np.concatenate(roles) == 0
        self.new: Bools = np.concatenate(roles) == 2

    def ranked(self, values: Floats, output: Bools) -> Ranked:
        return Ranked(self.words, self.new, values, output)

    def at_best_threshold(self, values: Floats) -> Ranked:
        """For a method whose threshold is chosen from its results. Only the tuning words' results count."""
        tuning = self.tuning_words[self.words]
        return self.ranked(values, values >= best_threshold(values[tuning], self.new[tuning]))


def proposed_method(
    episodes: Sequence[Episode], usages: Sequence[Usage], senses: list[str], parameters: Parameters
) -> dict[str, Ranked]:
    """Supervised LOF, the generative model and their intersection."""

    def run(episode: Episode) -> dict[str, NDArray[Any]]:
        found = detect_new_senses(
            [usages[each] for each in episode.training],
            [senses[each] for each in episode.training],
            [usages[each] for each in episode.test],
            k=parameters.k,
            top=parameters.top,
            threshold=parameters.threshold,
        )
        return vars(found) | {"lof": standardise(found.lof)}

    pool, found = Pool(episodes), _pooled(map(run, episodes))
    lof = pool.ranked(found["lof"] + PRIORITY * found["lof_outliers"], found["lof_outliers"])
    generative = pool.ranked(found["generative"], found["generative_outliers"])
    return {"S-LOF": lof, "G-model": generative, PROPOSED: _intersection(generative, lof)}


def all_methods(
    episodes: Sequence[Episode], usages: Sequence[Usage], senses: list[str], parameters: Parameters
) -> tuple[dict[str, Ranked], list[dict[str, int]]]:
    """Every method by name, and the rows of Table 3."""
    found = _pooled(_run_baselines(episode, usages, senses, parameters) for episode in episodes)
    test, everything = Pool(episodes), Pool(episodes, with_labelled=True)
    methods = proposed_method(episodes, usages, senses, parameters)
    for suffix, pool, kept in (("", everything, slice(None)), ("-e", test, ~everything.labelled)):
        top = found[f"LOF{suffix} output"]
        lof = pool.ranked(found[f"LOF{suffix}"] + PRIORITY * top, top)
        svm = pool.ranked(found["OCS"][kept], found["OCS output"][kept])
        methods |= {f"LOF{suffix}": lof, f"OCS{suffix}": svm, f"OCS ∩ LOF{suffix}": _intersection(svm, lof)}
    methods |= {name: test.at_best_threshold(found[name]) for name in ["NN", *CLASSIFIERS]}
    methods["G-model ∩ NN"] = _intersection(methods["G-model"], methods["NN"])
    methods["NN ∩ S-LOF"] = _intersection(methods["NN"], methods["S-LOF"])

    outputs = [(everything, found[f"{copies} copies"]) for copies in range(1, parameters.k + 1)]
    copying = [
        {
            "copies": copies,
            "output": int(output.sum()),
            "labelled": int(output[pool.labelled].sum()),
            "correct": int(output[pool.new].sum()),
        }
        for copies, (pool, output) in enumerate([*outputs, (test, methods["S-LOF"].output)], start=1)
    ]
    return methods, copying


def _run_baselines(
    episode: Episode, usages: Sequence[Usage], senses: list[str], parameters: Parameters
) -> dict[str, NDArray[Any]]:
    size = len(episode.training)
    matrix = feature_matrix([usages[each] for each in (*episode.training, *episode.test)])
    similarity = cosines(matrix, matrix)
    distances = np.sqrt(2 - 2 * similarity)
    factors = [baselines.copied_lof(distances, size, 1 + more, parameters.k) for more in range(parameters.k)]
    found: dict[str, NDArray[Any]] = {
        f"{copies} copies": highest(lof, parameters.top) for copies, lof in enumerate(factors, start=1)
    }
    for name, lof in (("LOF", factors[0]), ("LOF-e", factors[0][size:])):
        found[name], found[f"{name} output"] = standardise(lof), highest(lof, parameters.top)
    found["OCS"], found["OCS output"] = baselines.one_class_svm(similarity)
    found["NN"] = baselines.nearest_neighbour_ratio(distances[size:, :size], distances[:size, :size])
    labels = np.array([senses[each] for each in episode.training])
    doubts = baselines.classifier_doubts(similarity, labels, parameters.seed)
    return found | dict(zip(CLASSIFIERS, doubts, strict=True))


def _intersection(first: Ranked, second: Ranked) -> Ranked:
    """Ranks by the first method's values, with the second's output ahead of all else."""
    values = first.values + PRIORITY * second.output
    return Ranked(first.words, first.new, values, first.output & second.output)


def _pooled(results: Iterable[dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    pieces = defaultdict(list)
    for result in results:
        for name, values in result.items():
            pieces[name].append(values)
    return {name: np.concatenate(values) for name, values in pieces.items()}
