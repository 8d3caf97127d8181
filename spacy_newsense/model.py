"""A whole model: its parts, and the record of what made it."""

from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version

from .dictionary.packed import PackedDictionary
from .novelty.known import KnownUses
from .novelty.score import NoveltyModel, Reference
from .senses.classifier import SenseModel
from .senses.taught import TaughtSenses
from .text.context import Contexts
from .text.corpus_statistics import CorpusStatistics
from .text.lexicon import Lexicon, Thesaurus
from .text.network import Network
from .text.tokens import Tokens
from .thesaurus.background import Background
from .typos.conversion import TypoModel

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


@dataclass(frozen=True)
class Domain:
    """Ordinary use in a user's corpus, or in labelled examples, which bring no thesaurus."""

    known: KnownUses
    thesaurus: Thesaurus | None  # Takes the bundled one's place among the features of `known`.
    alpha: float | None


@dataclass(frozen=True)
class Model:
    card: Card
    lexicon: Lexicon
    network: Network
    background: Background
    dictionary: PackedDictionary
    senses: SenseModel
    novelty: NoveltyModel
    typos: TypoModel
    domains: tuple[Domain, ...] = ()
    taught: TaughtSenses | None = None

    def contexts(self, tokens: Tokens) -> Contexts:
        return Contexts(tokens, self.lexicon, self.network)

    @property
    def corpus(self) -> CorpusStatistics | None:
        return None

    @cached_property
    def domain_references(self) -> list[Reference]:
        """Each domain's known uses, ready to compare a use with."""
        return [
            self.novelty.reference(
                domain.known, replace(self.lexicon, thesaurus=domain.thesaurus or self.lexicon.thesaurus)
            )
            for domain in self.domains
        ]


def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}
