"""How many of the words that `newsense discover` ranks highest have a sense of their own in the corpus."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from spacy_newsense.discovery import Finding, discover

from ..data.sources import sources
from .places import CASES, read_table
from .results import table, write_results

VERDICTS = CASES / "verdicts" / "discovery.tsv"
DIARIES = ("diary_family", "diary_otaku_parenting")
TOP = 20
OWN, ORDINARY = "own", "ordinary"

SourcesOption = Annotated[list[str] | None, typer.Option("--source", help="The two reported diaries.")]


class RankedWord(NamedTuple):
    source: str
    word: str
    entry: int  # JMdict's number, since two entries can be spelt alike.

    @classmethod
    def of(cls, row: dict[str, str]) -> "RankedWord":
        return cls(row["source"], row["word"], int(row["entry"]))


def main(data: Path, build: Path, names: SourcesOption = None, top: int = TOP) -> None:
    ranked, judged = top_words(data, build / "model", names or DIARIES, top), read_verdicts()
    figures = {
        name: figures_of([each for each in ranked if each.source == name], judged)
        for name in dict.fromkeys(each.source for each in ranked)
    }
    rows = [
        [name, each["own"], each["other"], len(each["unjudged"]), " ".join(each["top"])]
        for name, each in figures.items()
    ]
    header = ["Source", "A sense of its own", "None, or doubtful", "Unjudged", "Words"]
    title = f"Discovery: the top {top} known words, model-labelled"
    write_results(build, "discovery", figures, [table(title, header, rows)])


def top_words(data: Path, model: Path | None, names: Collection[str], top: int) -> dict[RankedWord, Finding]:
    """Source by source, the best first."""
    return {
        RankedWord(source.name, finding.word, finding.entry or 0): finding
        for source in (*sources(data, "reported"), *sources(data, "tuning"))
        if source.name in names
        for finding in discover(source.path, model_path=model, top=top, new_words=0).findings
    }


def figures_of(top: list[RankedWord], judged: dict[RankedWord, str]) -> dict[str, Any]:
    verdicts = [judged[each] for each in top if each in judged]
    return {
        "own": verdicts.count(OWN),
        "other": len(verdicts) - verdicts.count(OWN),
        "unjudged": [each.word for each in top if each not in judged],
        "top": [each.word for each in top],
    }


def read_verdicts(path: Path = VERDICTS) -> dict[RankedWord, str]:
    return {RankedWord.of(row): row["verdict"] for row in read_table(path)}


if __name__ == "__main__":
    typer.run(main)
