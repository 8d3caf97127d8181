"""Paper 2's Tables 3 and 4 and its sweep of α: a linear SVM's sense accuracy with each thesaurus."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure
from sklearn.svm import SVC

from spacy_newsense.papers import Classes, paper_features, thesaurus_classes, vector_classes
from spacy_newsense.papers.vectors import Usage, feature_matrix
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts, Trait, traits_of
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.thesaurus import fusion

from ..data.corpus import shards_in
from ..thesaurus.options import ClassesOption, CoverageOption, DomainOption, TopicsOption
from .bunrui import read_bunrui
from .metrics import estimate, shown, word_weights
from .results import results_folder, table, write_results
from .semeval import read_semeval
from .tagged import TaggedUsages, WordFolds, human_tagged, sense_protocol
from .thesauri import FUSED, SWEEP, Recipe, noun_thesauri, swept

NAME = "paper2"
NONE, VECTORS, BUNRUI = "None", "Word-vector classes", "Bunrui Goi Hyo"


def main(
    data: Path,
    build: Path,
    topics: TopicsOption = fusion.TOPICS,
    classes: ClassesOption = fusion.CLASSES,
    domain_coverage: CoverageOption = fusion.DOMAIN_COVERAGE,
    general_coverage: CoverageOption = fusion.GENERAL_COVERAGE,
    domain: DomainOption = "chat",
    seed: int = 0,
    semeval: Annotated[Path | None, typer.Option(help="SemEval-2010 data, in place of Tatoeba.")] = None,
    bunrui: Annotated[Path | None, typer.Option(help="A table of `word, number` to compare too.")] = None,
) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    compared: dict[str, Classes | None] = {NONE: None, VECTORS: _of_nouns(vector_classes(lexicon.vectors))}
    if bunrui:
        compared[BUNRUI] = _of_nouns(read_bunrui(bunrui))
    tagged = read_semeval(semeval) if semeval else human_tagged(data, build)
    words = [word for word in sense_protocol(tagged, seed=seed) if len(set(word.folds)) > 1]
    if not words:
        write_results(build, NAME, {}, ["No word has two senses to compare: these data have too few tags.\n"])
        return
    recipe = Recipe(domain, topics, classes, domain_coverage, general_coverage, seed)
    learnt = noun_thesauri(shards_in(build), lexicon.vectors, recipe)
    for name, each in zip(learnt.names, learnt.thesauri, strict=True):
        compared[name] = _of_nouns(thesaurus_classes(each))

    contexts = Contexts(tagged.tokens, lexicon)
    chosen = np.concatenate([word.usages for word in words])
    shares = word_weights(np.ones(len(words), dtype=bool), seed) / len(words)
    resampled = {}
    for name, lookup in compared.items():
        features = paper_features(contexts, tagged.positions[chosen], lookup, e8=True)
        usages: dict[int, Usage] = dict(zip(chosen.tolist(), features, strict=True))
        resampled[name] = 100 * shares @ [_accuracy(word, usages, tagged) for word in words]
    figures = {
        "words": len(words),
        "usages": len(chosen),
        "alpha": learnt.alpha,
        "accuracy": {name: estimate(each) for name, each in resampled.items()},
        "fused_gain_over": {name: estimate(resampled[FUSED] - each) for name, each in resampled.items()},
    }
    _plot(figures, results_folder(build) / f"{NAME}.png")
    write_results(build, NAME, figures, _sections(figures))


def verdict(gains: dict[str, dict[str, float]]) -> str:
    """Whether the fused thesaurus beats each of its parts and no thesaurus, from its gain over each."""
    rivals = {name: gains[name] for name in ("T_S", "T_G", NONE)}
    if all(gain["low"] > 0 for gain in rivals.values()):
        finding = "Fusion helps"
    elif any(gain["high"] < 0 for gain in rivals.values()):
        finding = "Fusion does harm"
    else:
        finding = "Fusion does not help measurably"
    over = {name: shown(gain, "+.2f") for name, gain in rivals.items()}
    return (
        f"**{finding}.** It gains {over['T_S']} points over T_S, {over['T_G']} over T_G, "
        f"and {over[NONE]} over no thesaurus.\n"
    )


def _of_nouns(classes: Classes) -> Classes:
    return lambda form: classes(form) if traits_of(form) & Trait.NOUN.value else []


def _accuracy(word: WordFolds, usages: dict[int, Usage], tagged: TaggedUsages) -> float:
    matrix = feature_matrix([usages[each] for each in word.usages])
    kernel = (matrix @ matrix.T).toarray()
    senses = np.array([tagged.senses[each] for each in word.usages])
    accuracies = []
    for fold in np.unique(word.folds):
        test, training = word.folds == fold, word.folds != fold
        if len(set(senses[training])) == 1:
            predicted = senses[training][0]
        else:
            svm = SVC(kernel="precomputed").fit(kernel[np.ix_(training, training)], senses[training])
            predicted = svm.predict(kernel[np.ix_(test, training)])
        accuracies.append(np.mean(predicted == senses[test]))
    return float(np.mean(accuracies))


def _sections(figures: dict[str, Any]) -> Iterator[str]:
    accuracy, gains = figures["accuracy"], figures["fused_gain_over"]
    yield (
        f"# The fused thesaurus\n\nMean accuracy per word in five folds, on {figures['usages']:,} usages of "
        f"{figures['words']} words. Only nouns have classes. α is {figures['alpha']:.3f}. Brackets hold 95% "
        "bootstrap intervals over words, which leave out the chance in LDA's and k-means's seed.\n"
    )
    yield verdict(gains)
    for title, names in {
        "Table 3: accuracy by thesaurus": [NONE, "T_S", "T_G", FUSED],
        "Table 4: other thesauri": ["T_S+G", BUNRUI, "T_news", VECTORS, FUSED],
        "The sweep of α": list(map(swept, SWEEP)),
    }.items():
        rows = (
            [name, shown(accuracy[name], ".2f"), shown(gains[name], "+.2f") if name != FUSED else ""]
            for name in names
            if name in accuracy
        )
        yield table(title, ["Thesaurus", "Accuracy, %", "Fused minus this, points"], rows)
    yield f"![Accuracy against α]({NAME}.png)\n"


def _plot(figures: dict[str, Any], path: Path) -> None:
    accuracy = {name: each["value"] for name, each in figures["accuracy"].items()}
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="α (0 is T_S, 1 is T_G)", ylabel="Mean accuracy, %")
    sweep = [accuracy[name] for name in ("T_S", *map(swept, SWEEP), "T_G")]
    axes.plot([0, *SWEEP, 1], sweep, "o-", label="Fixed α")
    axes.plot(figures["alpha"], accuracy[FUSED], "*", markersize=14, label="The paper's α")
    axes.axhline(accuracy[NONE], color="grey", linestyle=":", label="No thesaurus")
    axes.legend()
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    typer.run(main)
