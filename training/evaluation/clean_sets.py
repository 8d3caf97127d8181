"""Documents held out of the corpora."""

from pathlib import Path

from spacy_newsense.arrays import key_of

from ..data.corpus import read_documents

HALVES = ("tuning", "reported")


def half_of(name: str) -> str:
    return HALVES[key_of(name) % 2]


def clean_sets(data: Path) -> dict[str, list[str]]:
    """The paragraphs of each set. A data folder without any, such as the sample, gives none."""
    return {
        path.name.partition(".")[0]: [text for _, texts in read_documents(path) for text in texts]
        for path in sorted(data.glob("evaluation/clean/*.jsonl*"))
    }
