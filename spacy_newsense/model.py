"""A whole model: its parts, and the record of what made it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from .arrays import Keys, keys_of
from .dictionary.packed import PackedDictionary
from .entries import EntryFinder
from .novelty.judge import NoveltyModel
from .senses.classifier import SenseModel
from .senses.corpus_topics import CorpusTopics
from .senses.examples import Examples, Row
from .senses.taught import TaughtSenses
from .text.context import Contexts
from .text.corpus_statistics import CorpusStatistics
from .text.lexicon import Lexicon
from .text.network import Network
from .text.tokens import Tokens
from .thesaurus.background import Background
from .typos.judge import TypoModel

_LIBRARIES = [
    "spacy-newsense",
    "spacy",
    "ja-ginza",
    "sudachipy",
    "sudachidict-core",
    "numpy",
    "onnxruntime",
    "scikit-learn",
    "gensim",
]


@dataclass(frozen=True)
class Card:
    sources: list[str]
    notice: str  # The licence and the credits, in Markdown.
    versions: dict[str, str]
    settings: dict[str, Any] = field(default_factory=dict)  # Those of project.yml. Older models have none.
    # By step of training: a digest of its "recipe" and one of its "data". Older models have none.
    digests: dict[str, dict[str, str]] = field(default_factory=dict)

    def settings_among(self, *names: str) -> dict[str, Any]:
        return {name: self.settings[name] for name in names if name in self.settings}


@dataclass(frozen=True)
class Additions:
    """What a user has added. None of it depends on the other parts, so it holds when they are replaced."""

    corpus: CorpusStatistics | None = None
    examples: Examples | None = None
    rows: tuple[Row, ...] = ()
    sources: list[str] = field(default_factory=list)  # Of a base of format 1 that now acts as a corpus.
    versions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    card: Card
    lexicon: Lexicon
    network: Network
    background: Background
    dictionary: PackedDictionary
    entries: EntryFinder
    senses: SenseModel
    novelty: NoveltyModel
    typos: TypoModel
    additions: Additions = field(default_factory=Additions)
    bundled: "Model | None" = field(default=None, repr=False)  # The parts shared with it are not saved.

    def borrows(self, part: str) -> bool:
        return self.bundled is not None and getattr(self, part) is getattr(self.bundled, part)

    def contexts(self, tokens: Tokens) -> Contexts:
        return Contexts(tokens, self.lexicon, self.network)

    @property
    def corpus(self) -> CorpusStatistics | None:
        return self.additions.corpus

    @cached_property
    def terms(self) -> Keys:
        """Those of the user's corpus."""
        assert self.corpus is not None
        general = self.background
        return self.corpus.terms(keys_of(general.words), general.counts / general.total)

    @cached_property
    def taught(self) -> TaughtSenses | None:
        if not (examples := self.additions.examples):
            return None
        return TaughtSenses(examples, self.additions.rows, self.senses, self.entries, self.contexts)

    @cached_property
    def corpus_topics(self) -> CorpusTopics | None:
        return CorpusTopics(self.corpus, self.lexicon, self.background) if self.corpus else None


def library_versions() -> dict[str, str]:
    versions = {}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):  # Python 3.14 has no gensim.
            versions[name] = version(name)
    return versions
