"""What discovery returns. The reports read nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from ..readers.passage import Part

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
    part: Part | None = None  # The page, slide, cell or chapter within which `line` counts.


@dataclass(frozen=True, slots=True)
class Sense:
    sense: str
    gloss: str
    probability: float


@dataclass(frozen=True)
class Side:
    """The uses that one corpus has in a group."""

    size: int  # An estimate when the word had to be sampled.
    share: float  # Of the word's uses in that corpus.
    documents: int  # Those that the sampled uses stand in.
    examples: list[Example]  # The clearest first.


@dataclass(frozen=True)
class Group(Side):
    """Uses of one word that resemble each other."""

    scattered: bool  # True for the last group of a word, if it holds the uses that fit no other.
    context_words: list[str]  # The most typical first.
    used_like: list[str]  # Other words that are used in this way, the most alike first.
    senses: list[Sense]  # The entry's senses, nearest first.
    against: Side | None = None  # In the corpus that this one is compared with.
    in_dictionary: bool = True  # False if most of its uses fit none of JMdict's senses.

    @property
    def sides(self) -> list[Side]:
        return [self] if self.against is None else [self, self.against]


@dataclass(frozen=True)
class Finding:
    word: str  # Its dictionary form, as the corpus usually spells it.
    spellings: list[str]  # Its other spellings and its readings.
    score: float
    uses: int
    unusual: int  # How many of the uses are unusual. An estimate when the word had to be sampled.
    known: bool  # Whether JMdict or the user's model has the word, or in a comparison the other corpus.
    groups: list[Group]
    ordinary: list[Example]  # A few of the uses that are in no group, for comparison.
    known_points: list[Point]  # The model's known uses in the word's plot.
    against_uses: int | None = None
    reading: str = ""  # In kana. The report sorts by it.
    entry: int | None = None  # JMdict's number.


@dataclass(frozen=True)
class Discovery:
    findings: list[Finding]  # Known words, highest score first.
    new_words: list[Finding]  # Likewise, but their scores are on another scale.
    scored: int  # The number of known words with enough uses, whether listed or not,
    new_scored: int  # and of new words.
    characters: int
    method: Method
    corpus_key: str  # The same whenever the same paths are given. A report keeps its labels under it.
    against_characters: int | None = None
    paths: tuple[str, ...] = ()  # As they were given.
    against_paths: tuple[str, ...] = ()
    min_uses: int = 1
    unlisted: bool = False  # Only uses that fit none of the dictionary's senses were searched for.

    @property
    def listed(self) -> list[Finding]:
        return self.findings + self.new_words

    @property
    def is_comparison(self) -> bool:
        return self.against_characters is not None
