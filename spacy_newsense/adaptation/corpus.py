"""Adapts a model to a user's corpus: its fused thesaurus, its ordinary usage and its spellings."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ..counts import Tally
from ..errors import InputError
from ..model import Domain, Model
from ..novelty.learning import learn_domain_uses
from ..novelty.samples import Sample
from ..parallel import Workers
from ..store.folder import load_model
from ..text.context import Contexts
from ..text.lexicon import Thesaurus
from ..text.tokenizer import tokenize
from ..thesaurus.fusion import Bag, bags_of, fuse_with_background
from ..typos.sightings import adapt_typos, count_typo_evidence

SHARD_CHARACTERS = 300_000
Progress = Callable[[str], object]


def learn_domain(
    base: Path | None, shards: Iterable[list[str]], workers: Workers, seed: int, on_progress: Progress
) -> Model:
    """The model at `base`, with one more domain. Each shard is a list of paragraphs."""
    model = load_model(base)
    word_counts: Counter[str] = Counter()
    tallies = [Tally.merge([])]

    def bags() -> Iterator[Bag]:
        for shard_bags, tally in workers.map(
            partial(_first_pass, base), _spooled(shards, spool, on_progress)
        ):
            tallies.append(tally)
            if sum(map(len, tallies[1:])) > len(tallies[0]):
                tallies[:] = [Tally.merge(tallies)]
            for bag in shard_bags:
                word_counts.update(bag)
                yield bag
        on_progress("Building the thesaurus")

    # Uses are described by the thesaurus's classes, so the text is needed twice. Standard input comes once.
    with TemporaryFile("w+", encoding="utf-8") as spool:
        thesaurus, alpha = fuse_with_background(bags(), word_counts, model.background, seed)
        second_pass = partial(_second_pass, base, thesaurus)
        sample = Sample.merge(workers.map(second_pass, _replayed(spool, on_progress)))
    if len(sample.words) == 0:
        raise InputError("The corpus has no Japanese words to learn from.")
    on_progress("Learning the known uses")
    known = learn_domain_uses(model.novelty, replace(model.lexicon, thesaurus=thesaurus), sample)
    domain = Domain(known, thesaurus, alpha)
    typos = adapt_typos(model.typos, Tally.merge(tallies))
    return replace(model, domains=(*model.domains, domain), typos=typos)


def _first_pass(base: Path | None, texts: list[str]) -> tuple[list[Bag], Tally]:
    model = load_model(base)
    contexts = Contexts(tokenize(texts), model.lexicon)
    return bags_of(contexts), count_typo_evidence(model.typos, contexts)


def _second_pass(base: Path | None, thesaurus: Thesaurus, texts: list[str]) -> Sample:
    contexts = Contexts(tokenize(texts), replace(load_model(base).lexicon, thesaurus=thesaurus))
    return Sample.of(contexts, contexts.targets)


def _spooled(shards: Iterable[list[str]], spool: IO[str], on_progress: Progress) -> Iterator[list[str]]:
    characters = 0
    for texts in shards:
        spool.write(json.dumps(texts) + "\n")
        characters += sum(map(len, texts))
        on_progress(f"Reading: {characters:,} characters")
        yield texts


def _replayed(spool: IO[str], on_progress: Progress) -> Iterator[list[str]]:
    spool.seek(0)
    for number, line in enumerate(spool, 1):
        on_progress(f"Sampling uses: shard {number:,}")
        yield json.loads(line)
