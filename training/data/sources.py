"""Which held-out text may tune a model, and which only measures a finished one.

Whole sources are held out, since a judge that has learnt from an author does better on that author's other
documents than on anyone else's. Whatever is not named here tunes, so it cannot be reported on by mistake.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .corpus import read_texts
from .files import read_text

Role = Literal["tuning", "reported"]

REPORTED_SOURCES = frozenset(
    {
        "case_reports",
        "city_bulletin_kurashiki",
        "company_rules",
        "diary_family",
        "diary_otaku_parenting",
        "fan_criticism",
        "local_assemblies",
        "short_stories",
    }
)
# Of real errors. Neither the corpora nor a tuning source has text from these.
REPORTED_REPOSITORIES = frozenset(
    {
        "ElonaFoobar/ElonaFoobar",
        "elixirschool/elixirschool",
        "kaityo256/lab_startup",
        "stzn/the-swift-programming-language-jp",
        "takahiroanno2024/election2024",
        "zembutsu/docs.docker.jp",
    }
)
HELD_OUT_FOLDERS = ("unseen", "genres")


class SourceDocument(NamedTuple):
    source: str
    id: str
    text: str  # A newline separates its paragraphs. Stored labels give offsets into it.


class Source(NamedTuple):
    name: str
    path: Path

    def documents(self) -> Iterator[SourceDocument]:
        return (SourceDocument(self.name, *each) for each in read_texts(self.path))


def role_of(name: str) -> Role:
    """Of a source of text, or of a repository of real errors."""
    return "reported" if name in REPORTED_SOURCES or name in REPORTED_REPOSITORIES else "tuning"


def sources(data: Path, role: Role) -> list[Source]:
    """By name. A data folder without any, such as the sample, gives none."""
    paths = (path for folder in HELD_OUT_FOLDERS for path in data.glob(f"evaluation/{folder}/*.jsonl*"))
    found = (Source(path.name.partition(".")[0], path) for path in paths)
    return sorted(source for source in found if role_of(source.name) == role)


def documents(data: Path, role: Role) -> Iterator[SourceDocument]:
    for source in sources(data, role):
        yield from source.documents()


def real_typos(data: Path, role: Role) -> list[dict[str, Any]]:
    """The rows of `evaluation/real_typos.jsonl`: errors that authors later corrected."""
    lines = (
        line for path in data.glob("evaluation/real_typos.jsonl") for line in read_text(path).split("\n")
    )
    return [row for row in map(json.loads, filter(str.strip, lines)) if role_of(row["source"]) == role]
