"""Step `thesaurus`: the lexicon (word vectors and the fused thesaurus) and the background."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import track

from spacy_newsense.parallel import Workers
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import Lexicon, Thesaurus, WordVectors
from spacy_newsense.thesaurus import fusion
from spacy_newsense.thesaurus.background import Background
from spacy_newsense.thesaurus.fusion import Topics

from ..data.corpus import Shard, shards_in
from .options import ClassesOption, CoverageOption, DomainOption, TopicsOption
from .vectors import learn_vectors

MOST_SHARDS_A_SOURCE = 6  # In G, so that the few large sources do not take all the topics.
FALLBACK_DOMAIN = "tatoeba"


def main(
    build: Path,
    topics: TopicsOption = fusion.TOPICS,
    classes: ClassesOption = fusion.CLASSES,
    domain_coverage: CoverageOption = fusion.DOMAIN_COVERAGE,
    general_coverage: CoverageOption = fusion.GENERAL_COVERAGE,
    domain: DomainOption = "chat",
    dimensions: Annotated[int, typer.Option(min=1, max=300)] = 128,
    fine: Annotated[int, typer.Option(min=1, help="Fine classes of word vectors.")] = 1000,
    coarse: Annotated[int, typer.Option(min=1, help="Coarse classes of word vectors.")] = 150,
    corpus_words_only: Annotated[bool, typer.Option(help="Keep no vectors for other words.")] = False,
    seed: int = 0,
) -> None:
    shards = shards_in(build)
    if not shards:
        raise typer.BadParameter(f"{build} holds no tokens. Run the step `tokenize` first.")
    only = {form.norm for shard in shards for form in shard.tokens().forms} if corpus_words_only else None
    vectors = learn_vectors(
        dimensions=dimensions, fine_classes=fine, coarse_classes=coarse, seed=seed, only=only
    )
    job = partial(topics_and_counts, vectors=vectors, kind=Trait.CONTENT, topics=topics, seed=seed)
    corpora = [domain_shards(shards, domain), general_shards(shards)]
    (specific, domain_counts), (general, general_counts) = track(
        Workers().map(job, corpora), "Learning topics", total=len(corpora)
    )
    alpha = fusion.alpha_of(
        fusion.representative_words(domain_counts, domain_coverage),
        fusion.representative_words(general_counts, general_coverage),
    )
    fused = fusion.cluster(fusion.join(specific, general, alpha), classes, seed)
    background = Background.of(general.words, general.vectors, general_counts, alpha)
    save_part(Lexicon(vectors, fused), build / "lexicon", "lexicon")
    save_part(background, build / "background", "background")
    sizes = np.bincount(fused.classes, minlength=1)
    print(
        f"Alpha is {alpha:.3f}. {len(fused.words):,} words are in {np.count_nonzero(sizes):,} classes, "
        f"the largest of which has {sizes.max():,}."
    )


def shards_named(shards: list[Shard], name: str) -> list[Shard]:
    return [shard for shard in shards if name in (shard.domain, shard.source)]


def domain_shards(shards: list[Shard], domain: str) -> list[Shard]:
    """The corpus S. Tatoeba, which every data folder has, stands in for a domain that is absent."""
    if found := shards_named(shards, domain):
        return found
    print(f"There is no corpus of the domain {domain!r}, so {FALLBACK_DOMAIN} is the domain.")
    return shards_named(shards, FALLBACK_DOMAIN)


def general_shards(shards: list[Shard]) -> list[Shard]:
    """The corpus G: a few evenly spaced shards of every source."""
    chosen = []
    for _, group in groupby(shards, key=lambda shard: shard.folder.parent):
        source = list(group)
        count = min(len(source), MOST_SHARDS_A_SOURCE)
        chosen += [source[step * len(source) // count] for step in range(count)]
    return chosen


def topics_and_counts(
    shards: Iterable[Shard], vectors: WordVectors, kind: Trait, topics: int, seed: int
) -> tuple[Topics, Counter[str]]:
    lexicon = Lexicon(vectors, Thesaurus.of({}))
    bags = [bag for shard in shards for bag in fusion.bags_of(Contexts(shard.tokens(), lexicon), kind)]
    return fusion.learn_topics(bags, topics, seed), fusion.word_counts_of(bags)


if __name__ == "__main__":
    typer.run(main)
