"""Step `homophones`: counts of words in their contexts, and a referee between homophones."""

import math
import shutil
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from spacy_newsense.errors import InputError
from spacy_newsense.parallel import Workers
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.contests import Evidence

from ..data.corpus import Shard, shards_in
from ..data.jmdict import read_jmdict
from .counting import DAMPED_SOURCES, Totals, forms_in, read_dictionary, read_shard
from .fit_learner import BATCH, FitLearner
from .inventory import Inventory
from .referee import cases_of, learn_referee
from .swaps import slips_of

_SHARDS_WORTH_WORKERS = 10
# The counts are already the largest part of the model. These corpora teach only the network and the lists.
_UNCOUNTED_SOURCES = frozenset(
    "diet essays movies multiparty scp_articles scp_tales scp_translated sentences tourist_comments travel "
    "wikipedia_countries wikipedia_early".split()
)


def main(
    data: Path,
    build: Path,
    without: Annotated[str | None, typer.Option(help="A domain to leave out.")] = None,
    share: Annotated[float, typer.Option(min=0, max=1, help="Of each source's shards.")] = 1.0,
    workers: Annotated[int | None, typer.Option(min=1, help="All cores by default.")] = None,
    seed: int = 0,
) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon", mapped=False)
    shards = [each for each in shards_in(build) if each.source not in _UNCOUNTED_SOURCES]
    counted, held_out = split_shards(shards, without, share)
    run = Workers(workers or (1 if len(counted) < _SHARDS_WORTH_WORKERS else None)).map

    forms: Counter[Form] = Counter()
    for counts in track(run(forms_in, counted), "Listing spellings", len(counted)):
        forms.update(counts)
    entries = read_jmdict(data)
    inventory = Inventory(forms, entries)
    homophones, slips = inventory.homophones(lexicon.vectors), slips_of(inventory)
    totals = Totals(read_dictionary(homophones, lexicon, entries))
    del forms, entries, inventory

    read = partial(read_shard, homophones, lexicon, seed)
    totals.add(track(run(read, counted), "Counting contexts", len(counted)))
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        scenes, words = totals.take_examples()
        learner = FitLearner(lexicon.vectors, homophones.rows, seed)
        steps = math.ceil(len(words) / BATCH)
        for _ in track(learner.learn(scenes, words), "Learning what suits a context", steps):
            pass
        del scenes, words
        evidence = Evidence(homophones, (totals.table(),), learner.finish())
        unseen = held_out or counted
        cases = run(partial(cases_of, evidence, lexicon, slips, seed), unseen)
        referee = learn_referee(list(track(cases, "Making artificial errors", len(unseen))), seed)
    totals.add(track(run(read, held_out), "Counting the held-out text", len(held_out)))

    shutil.rmtree(build / "homophones", ignore_errors=True)
    save_part(replace(evidence, tables=(totals.table(),)), build / "homophones", "evidence")
    save_part(referee, build / "homophones", "referee")
    print(f"Learnt {len(homophones.words):,} words with {len(homophones.link_rival):,} links to rivals.")


def split_shards(shards: list[Shard], without: str | None, share: float) -> tuple[list[Shard], list[Shard]]:
    """The shards to learn the evidence from, and those to teach the referee how far it holds on new text.

    The latter are a tenth of each large source, and the whole of each small one, as a new genre.
    """
    if without is not None and all(shard.domain != without for shard in shards):
        raise InputError(f"No corpus has the domain {without}.")
    used, held_out = [], []
    for source, group in groupby(
        (each for each in shards if each.domain != without), lambda each: each.source
    ):
        own = list(group)
        size = max(round(len(own) * share), 1)
        chosen = [own[number * len(own) // size] for number in range(size)]
        used += chosen
        if len(own) == 1:
            held_out += chosen
        else:
            held_out += chosen[2::10][: 1 if source in DAMPED_SOURCES else None]
    held_out = held_out[: len(used) // 3]
    return [shard for shard in used if shard not in held_out], held_out


if __name__ == "__main__":
    typer.run(main)
