"""How well `newsense discover` finds the jargon of software manuals and of statutes."""

import csv
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import typer
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from spacy_newsense.discovery.evidence import evidence_of
from spacy_newsense.discovery.paper_rule import judge_by_paper
from spacy_newsense.discovery.ranking import judge_by_evidence
from spacy_newsense.discovery.search import MIN_USES, TOP
from spacy_newsense.discovery.survey import SHARD_CHARACTERS, Survey
from spacy_newsense.discovery.verdicts import best_first
from spacy_newsense.parallel import Workers
from spacy_newsense.readers import find_files, read_batches
from spacy_newsense.store.folder import load_model

from .results import table, write_results

CASES = Path(__file__).parent / "cases"
DOMAINS = ["software", "law"]
HALVES = ["all", "tuning", "reported"]


def main(data: Path, build: Path) -> None:
    figures = {
        domain: _evaluate(domain, folder, build / "model")
        for domain in DOMAINS
        if (folder := data / "corpora" / domain).is_dir()
    }
    aucs = [
        [domain, ranking, *by_half.values()]
        for domain, each in figures.items()
        for ranking, by_half in each["auc"].items()
    ]
    tops = [
        [
            domain,
            each["peculiar"],
            each["ordinary"],
            " ".join(each["unjudged"]) or "none",
            " ".join(each["top"]),
        ]
        for domain, each in figures.items()
    ]
    sections = [
        table("Discovery: AUC of jargon against plain words", ["Corpus", "Ranked by", *HALVES], aucs),
        table(
            f"Discovery: the top {TOP} words, model-labelled",
            ["Corpus", "Peculiar to the field", "Not", "Unjudged", "Words"],
            tops,
        ),
    ]
    write_results(build, "discovery", figures, sections)


def _evaluate(domain: str, corpus: Path, model_path: Path) -> dict[str, Any]:
    model, started = load_model(model_path), time.perf_counter()
    with TemporaryFile() as spool:
        survey = Survey(spool)
        shards = read_batches(find_files([corpus]), SHARD_CHARACTERS, print)
        characters = max(survey.read(shards, model_path, Workers()))
    samples = survey.words_with(MIN_USES)
    verdicts = judge_by_evidence(samples, survey, model)
    seconds = time.perf_counter() - started

    cases = _cases("discovery_words.tsv", domain)
    listed = [case["word"] for case in cases if case["word"] in samples]
    evidence = evidence_of(samples, survey, model)
    rankings = {
        "the score": {word: verdict.score for word, verdict in verdicts.items()},
        **{
            f"{kind} alone": dict(zip(samples, getattr(evidence, kind), strict=True))
            for kind in ("misfit", "shift", "cluster", "rise")
        },
        "uses alone": {word: survey.sample(word).uses for word in samples},
        "the paper's rule": {
            word: verdict.score for word, verdict in judge_by_paper(listed, survey, model).items()
        },
    }
    top = best_first(verdicts)[0][:TOP]
    judged = {case["word"]: case["verdict"] for case in _cases("discovery_judgments.tsv", domain)}
    counts = Counter(judged.get(word) for word in top)
    return {
        "characters": characters,
        "seconds": round(seconds, 1),
        "auc": {
            name: {half: auc(scores, cases, half) for half in HALVES} for name, scores in rankings.items()
        },
        "top": top,
        "peculiar": counts["peculiar"],
        "ordinary": counts["ordinary"],
        "unjudged": [word for word in top if word not in judged],
    }


def auc(scores: dict[str, Any], cases: list[dict[str, str]], half: str) -> float:
    """A word without a score ranks last."""
    chosen = [case for case in cases if half in ("all", case["half"])]
    ranks = rankdata([scores.get(case["word"], float("-inf")) for case in chosen])
    return float(roc_auc_score([case["kind"] == "jargon" for case in chosen], ranks))


def _cases(name: str, domain: str) -> list[dict[str, str]]:
    with (CASES / name).open(encoding="utf-8", newline="") as lines:
        return [case for case in csv.DictReader(lines, delimiter="\t") if case["domain"] == domain]


if __name__ == "__main__":
    typer.run(main)
