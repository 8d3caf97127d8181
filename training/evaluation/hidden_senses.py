"""Paper 1's Tables 1, 2, 3 and 7 and its WSD baselines, beside our default, on the hidden-sense protocol."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from spacy_newsense.novelty.features import NAMES
from spacy_newsense.papers import paper_features, thesaurus_classes, vector_classes
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts

from .bunrui import read_bunrui
from .default_method import episode_features
from .detectors import (
    CLASSIFIERS,
    COMBINATIONS,
    PROPOSED,
    TEN_METHODS,
    Parameters,
    Pool,
    all_methods,
    proposed_method,
)
from .episodes import episodes
from .metrics import Ranked, estimate, measures, shown, word_weights
from .reading import model_in
from .results import results_folder, table, write_results
from .semeval import read_semeval, read_split
from .tagged import human_tagged

NAME = "hidden_senses"
DEFAULT = "Our default"
OUR_PARTS = ["Our supervised LOF alone", "Our generative model alone"]
RECALLS = [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1.0]


def main(
    data: Path,
    build: Path,
    k: Annotated[int, typer.Option(min=1)] = 5,
    top: Annotated[int, typer.Option(min=1)] = 3,
    threshold: float = 1.1,
    repeats: Annotated[int, typer.Option(min=1)] = 12,
    seed: int = 0,
    semeval: Annotated[Path | None, typer.Option(help="SemEval-2010 data, in place of Tatoeba.")] = None,
    semeval_test: Annotated[Path | None, typer.Option(help="Test on this, with sense X as new.")] = None,
    bunrui: Annotated[Path | None, typer.Option(help="A table of `word, number` as the thesaurus.")] = None,
) -> None:
    if semeval_test and not semeval:
        raise typer.BadParameter("--semeval-test needs the training data as --semeval.")
    model = load_model(model_in(build))
    lexicon = model.lexicon
    thesauri = {"Bunrui Goi Hyo": read_bunrui(bunrui)} if bunrui else {}
    thesauri |= {"LDA": thesaurus_classes(lexicon.thesaurus), "word-vector": vector_classes(lexicon.vectors)}
    if semeval and semeval_test:
        tagged, drawn = read_split(semeval, semeval_test)
    else:
        tagged = read_semeval(semeval) if semeval else human_tagged(data, build)
        drawn = episodes(tagged, repeats, seed)
    if not any(episode.hidden.any() for episode in drawn):
        write_results(build, NAME, {}, ["No test usage has a new sense: these data have too few tags.\n"])
        return

    contexts, pool = Contexts(tagged.tokens, lexicon), Pool(drawn)
    parameters = Parameters(k, top, threshold, seed)
    features = {name: paper_features(contexts, tagged.positions, each) for name, each in thesauri.items()}
    first, *others = features
    methods, copying = all_methods(drawn, features[first], tagged.senses, parameters)
    papers = {name: f"{PROPOSED}, {name} classes" for name in others}
    for name, label in papers.items():
        methods[label] = proposed_method(drawn, features[name], tagged.senses, parameters)[PROPOSED]
    columns = episode_features(drawn, tagged, model)
    ours = [
        model.novelty.log_odds(columns),
        *(columns[:, NAMES.index(each)] for each in ("lof", "generative")),
    ]
    for name, values in zip((DEFAULT, *OUR_PARTS), ours, strict=True):
        methods[name] = pool.at_best_threshold(values)

    figures = {
        "classes": first,
        "words": len(pool.tuning_words),
        "episodes": len(drawn),
        "episodes_with_one_sense": sum(len({tagged.senses[i] for i in each.training}) == 1 for each in drawn),
        "test_usages": len(pool.new),
        "new_usages": int(pool.new.sum()),
        "copying": copying,
        "precision_at_recall": {name: _precisions(ranked) for name, ranked in methods.items()},
        **_measured(methods, [PROPOSED, *papers.values()], pool, seed),
    }
    _plot(methods, [*TEN_METHODS, *papers.values(), DEFAULT], results_folder(build) / f"{NAME}.png")
    write_results(build, NAME, figures, _sections(figures))


def _measured(methods: dict[str, Ranked], papers: list[str], pool: Pool, seed: int) -> dict[str, Any]:
    """All methods share the resamples of words, so that the intervals of the ratios are paired."""
    tuning = pool.tuning_words
    halves = {"all": tuning | ~tuning, "reported half": ~tuning, "tuning half": tuning}
    figures: dict[str, Any] = {"methods": {}, "default_ap_over": {}}
    for half, chosen in halves.items():
        weights = word_weights(chosen, seed)
        names = methods if half == "all" else [DEFAULT, *papers]
        resampled = {name: measures(methods[name], weights) for name in names}
        figures["methods"][half] = {
            name: {key: estimate(each[key]) for key in ("f", "ap", "auc")}
            | {key: int(each[key][0]) for key in ("output", "correct")}
            for name, each in resampled.items()
        }
        figures["default_ap_over"][half] = {
            name: estimate(resampled[DEFAULT]["ap"] / resampled[name]["ap"]) for name in papers
        }
    return figures


def _precisions(ranked: Ranked) -> list[float]:
    """The precision at the moment when each share of the new usages has been found."""
    cuts = np.quantile(-ranked.values[ranked.new], RECALLS, method="inverted_cdf")
    return [float(ranked.new[ranked.values >= -cut].mean()) for cut in cuts]


def _sections(figures: dict[str, Any]) -> Iterator[str]:
    yield (
        f"# New senses\n\n{figures['new_usages']:,} of {figures['test_usages']:,} test usages are new, in "
        f"{figures['episodes']:,} episodes of {figures['words']} words, so chance gives an AP of "
        f"{figures['new_usages'] / figures['test_usages']:.4f}. The papers' methods use {figures['classes']} "
        "classes, unless named otherwise. Brackets hold 95% bootstrap intervals over words. The thresholds "
        "of NN, the SVMs and our default are those with the best F on the tuning half of the words. LOF, OCS "
        "and OCS ∩ LOF also rank the labelled usages, which are easy negatives or false alarms.\n"
    )
    measured, header = figures["methods"], ["Output", "Correct", "F", "AP", "AUC"]

    def cells(name: str, half: str = "all") -> list[Any]:
        found = measured[half][name]
        return [found["output"], found["correct"], *(shown(found[key]) for key in ("f", "ap", "auc"))]

    def methods_table(title: str, names: list[str]) -> str:
        return table(
            title, ["Method", *header], ([name, *cells(name)] for name in [*names, *OUR_PARTS, DEFAULT])
        )

    yield table(
        "Our default beside the paper's method",
        ["Words", "Method", *header, "Our AP over this"],
        (
            [half, name, *cells(name, half), shown(ratios[name], ".2f") if name in ratios else ""]
            for half, ratios in figures["default_ap_over"].items()
            for name in [DEFAULT, *ratios]
        ),
    )
    yield methods_table("Table 1: F", TEN_METHODS)
    yield table(
        "Table 2: precision as the new usages are found",
        ["Method", *(f"{recall:.0%}" for recall in RECALLS), "AP"],
        (
            [name, *figures["precision_at_recall"][name], shown(measured["all"][name]["ap"])]
            for name in [*TEN_METHODS, DEFAULT]
        ),
    )
    yield f"![Precision against recall]({NAME}.png)\n"
    yield table(
        "Table 3: copies of the labelled usages in LOF",
        ["Copies", "Output", "Labelled usages in the output", "Correct"],
        (list(row.values()) for row in figures["copying"]),
    )
    yield methods_table("Table 7: other intersections", COMBINATIONS)
    yield methods_table("Section 6.2: a sense classifier's confidence", CLASSIFIERS)
    yield (
        f"In {figures['episodes_with_one_sense']:,} episodes the labelled usages have only one sense, so a "
        "classifier has no doubt of any usage.\n"
    )


def _plot(methods: dict[str, Ranked], names: list[str], path: Path) -> None:
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.add_subplot(xlabel="Recall", ylabel="Precision", yscale="log", title="New senses")
    for name in names:
        precision, recall, _ = precision_recall_curve(methods[name].new, methods[name].values)
        # One point for each new usage found, as in the paper's Table 2.
        found = np.flatnonzero(np.diff(recall))
        style: dict[str, Any] = {"color": "black", "linewidth": 2.5} if name == DEFAULT else {}
        axes.plot(
            recall[found], precision[found], "-" if PROPOSED in name or style else ":", label=name, **style
        )
    figure.legend(loc="outside right upper", fontsize="small")
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    typer.run(main)
