"""The thesauri of nouns that paper 2 compares."""

from dataclasses import dataclass
from functools import partial

from rich.progress import track

from spacy_newsense.parallel import Workers
from spacy_newsense.text.context import Trait
from spacy_newsense.text.lexicon import Thesaurus, WordVectors
from spacy_newsense.thesaurus import fusion

from ..data.corpus import Shard
from ..thesaurus.train import domain_shards, general_shards, shards_named, topics_and_counts

FUSED = "Fused"
SWEEP = [0.2, 0.4, 0.6, 0.8]
NEWS = "wikinews"


@dataclass(frozen=True)
class Recipe:
    domain: str
    topics: int
    classes: int
    domain_coverage: float
    general_coverage: float
    seed: int


@dataclass(frozen=True)
class Thesauri:
    names: list[str]
    thesauri: tuple[Thesaurus, ...]
    alpha: float


def swept(alpha: float) -> str:
    return f"α = {alpha}"


def noun_thesauri(shards: list[Shard], vectors: WordVectors, recipe: Recipe) -> Thesauri:
    domain, general = domain_shards(shards, recipe.domain), general_shards(shards)
    corpora = {"T_S": domain, "T_G": general, "T_S+G": domain + general}
    if news := shards_named(shards, NEWS):
        corpora["T_news"] = news
    job = partial(topics_and_counts, vectors=vectors, kind=Trait.NOUN, topics=recipe.topics, seed=recipe.seed)
    results = track(Workers().map(job, corpora.values()), "Learning topics", total=len(corpora))
    learnt = dict(zip(corpora, results, strict=True))
    alpha = fusion.alpha_of(
        fusion.representative_words(learnt["T_S"][1], recipe.domain_coverage),
        fusion.representative_words(learnt["T_G"][1], recipe.general_coverage),
    )
    topics = {name: each for name, (each, _) in learnt.items()}
    for name, weight in {FUSED: alpha, **{swept(each): each for each in SWEEP}}.items():
        topics[name] = fusion.join(topics["T_S"], topics["T_G"], weight)
    cluster = partial(fusion.cluster, classes=recipe.classes, seed=recipe.seed)
    clustered = track(Workers().map(cluster, topics.values()), "Clustering", total=len(topics))
    return Thesauri(list(topics), tuple(clustered), alpha)
