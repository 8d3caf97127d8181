"""Documents that training never sees, in two halves: one to tune on and one to report."""

from pathlib import Path

from spacy_newsense.arrays import key_of

from ..data.corpus import read_documents

HALVES = ("tuning", "reported")


def half_of(name: str) -> str:
    return HALVES[key_of(name) % 2]


def clean_sets(data: Path, half: str | None = None) -> dict[str, list[str]]:
    """The paragraphs of each set. A data folder without any, such as the sample, gives none."""
    return {
        path.name.partition(".")[0]: [
            text for name, texts in read_documents(path) if half in (None, half_of(name)) for text in texts
        ]
        for path in sorted(data.glob("evaluation/clean/*.jsonl*"))
    }
