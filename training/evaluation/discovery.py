"""How many of the words that `newsense discover` ranks highest have a sense of their own in the corpus."""

import csv
import random
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import typer

from spacy_newsense.discovery import Finding, discover

from ..data.corpus import read_documents
from .clean_sets import half_of
from .results import results_folder, table, write_results
from .surveys import as_file

VERDICTS = Path(__file__).parent / "cases" / "discovery_verdicts.tsv"
TOP = 30
_EXAMPLES = 6
_MARGIN = 30


def main(data: Path, build: Path, half: str = "reported", top: int = TOP) -> None:
    figures, unjudged = {}, []
    for source, documents in corpora_of(data, half).items():
        with as_file(documents) as path:
            findings = discover(path, model_path=build / "model", top=top, new_words=0).findings
        judged = _verdicts(source, half)
        figures[source] = figures_of([finding.word for finding in findings], judged)
        wanting = [finding for finding in findings if finding.word not in judged]
        # Shuffled, so that the judge cannot tell the ranks.
        random.Random(0).shuffle(wanting)
        unjudged += [[source, half, finding.word, examples_of(finding)] for finding in wanting]
    with (results_folder(build) / "discovery_unjudged.tsv").open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.writer(sheet, delimiter="\t", lineterminator="\n")
        writer.writerows([["source", "half", "word", "examples"], *unjudged])
    rows = [
        [source, each["own"], each["other"], len(each["unjudged"]), " ".join(each["top"])]
        for source, each in figures.items()
    ]
    header = ["Corpus", "A sense of its own", "None, or doubtful", "Unjudged", "Words"]
    title = f"Discovery: the top {top} known words of the {half} half, model-labelled"
    write_results(build, "discovery", figures, [table(title, header, rows)])


def corpora_of(data: Path, half: str) -> dict[str, list[str]]:
    """The documents of each unseen source and of the held-out statutes."""
    paths = [*sorted(data.glob("evaluation/unseen/*.jsonl*")), *data.glob("evaluation/clean/law.jsonl*")]
    return {
        path.name.partition(".")[0]: [
            "\n".join(paragraphs) for name, paragraphs in read_documents(path) if half_of(name) == half
        ]
        for path in paths
    }


def figures_of(top: list[str], judged: dict[str, str]) -> dict[str, Any]:
    counts = Counter(judged[word] == "own" for word in top if word in judged)
    unjudged = [word for word in top if word not in judged]
    return {"own": counts[True], "other": counts[False], "unjudged": unjudged, "top": top}


def examples_of(finding: Finding) -> str:
    """The first that a reader meets, from each group in turn."""
    in_turn = filter(None, chain(*zip_longest(*(group.examples for group in finding.groups))))
    shown = [*in_turn, *finding.ordinary][:_EXAMPLES]
    return " ‖ ".join(f"{use.left[-_MARGIN:]}《{use.word}》{use.right[:_MARGIN]}" for use in shown)


def _verdicts(source: str, half: str) -> dict[str, str]:
    with VERDICTS.open(encoding="utf-8", newline="") as lines:
        return {
            case["word"]: case["verdict"]
            for case in csv.DictReader(lines, delimiter="\t")
            if (case["source"], case["half"]) == (source, half)
        }


if __name__ == "__main__":
    typer.run(main)
