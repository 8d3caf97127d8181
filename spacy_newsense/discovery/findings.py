"""What discovery returns. The reports read nothing else."""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


@dataclass(frozen=True, slots=True)
class Example:
    """One use in its sentence. `word` is spelt and inflected as in the text."""

    left: str
    word: str
    right: str
    path: str
    line: int
    column: int
    new_sense_score: float | None
    repeats: int  # The uses that it stands for: those in the same phrase or the same compound.
    point: Point  # Its place in the word's plot.


@dataclass(frozen=True, slots=True)
class Sense:
    sense: str
    gloss: str
    probability: float


@dataclass(frozen=True)
class Group:
    """Unusual uses of one word that resemble each other."""

    size: int  # Uses in the whole corpus. An estimate when the word had to be sampled.
    scattered: bool  # True for the last group of a word, if it holds the uses that fit no other.
    context_words: list[str]  # The most typical first.
    senses: list[Sense]  # The word's known senses, nearest first.
    examples: list[Example]  # The clearest first.


@dataclass(frozen=True)
class Finding:
    word: str  # Sudachi's normalised form.
    score: float
    uses: int
    unusual: int  # How many of the uses are unusual. An estimate when the word had to be sampled.
    known: bool  # Whether the model has uses of the word to compare with.
    groups: list[Group]
    ordinary: list[Example]  # A few of the other uses, for comparison.
    known_points: list[Point]  # The known uses in the word's plot.


@dataclass(frozen=True)
class Discovery:
    findings: list[Finding]  # Highest score first.
    scored: int  # The number of words with enough uses, whether listed or not.
    characters: int
    method: Method
