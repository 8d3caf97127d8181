"""The model-written sentences for each sense. `README.md` beside this file gives their form."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .label import Label, SenseNames

TABLES = Path(__file__).parent / "written"


class WrittenSense(NamedTuple):
    key: int
    spellings: tuple[str, ...]  # Of the word whose uses `share` divides, the commonest first.
    kind: str  # ordinary, marked or familiar
    share: float  # In percent.
    labels: list[Label]
    gloss: str = ""  # Of a sense that JMdict lacks.


def written_senses(names: SenseNames, folder: Path = TABLES) -> Iterator[WrittenSense]:
    """Those that the dictionary has."""
    spellings: tuple[str, ...] = ()
    for path in sorted(folder.glob("*.tsv")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("="):
                spellings = tuple(line.split()[1:])
                continue
            name, kind, share, *sentences = line.split("\t")
            name, _, gloss = name.partition(" ")
            if key := names.key_of(name):
                labels = [Label(*unmarked(each), (key,)) for each in sentences]
                yield WrittenSense(key, spellings, kind, float(share), labels, gloss)


def unmarked(sentence: str) -> tuple[str, int, int]:
    """The sentence as it would stand in a text, and the word's offsets."""
    text = sentence.replace("【", "").replace("】", "")
    return text + "。" * text[-1].isalnum(), sentence.index("【"), sentence.index("】") - 1
