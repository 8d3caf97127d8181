"""Step `raw-uses`: reads an even sample of the corpora, and describes some uses of every entry in it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from rich.progress import track

from spacy_newsense.arrays import Bools, Ints
from spacy_newsense.entries.units import selected
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Tokens

from ..data.corpus import Shard, shards_in
from ..entries.index import split_of
from .sample import Reader, Sample

SHARDS = 48  # Each has half a million characters.
MOST_USES = 240  # Of an entry.
# How many more shards than others a source gives. Narrow or dated ones give fewer, and modern prose more.
_WEIGHTS = {
    "real_persona_chat": 3, "scp_tales": 3, "wikipedia_jaquad": 3, "wikinews": 3, "wikipedia_early": 3,
    "diet": 2, "manuals": 2, "tourist_comments": 2, "multiparty": 2, "essays": 2, "scp_more": 2,
    "wikipedia_articles": 2,
}  # fmt: skip
_TECHNICAL = frozenset({"software", "law", "essays", "white_papers"})


@dataclass(frozen=True)
class RawUses:
    sample: Sample
    is_technical: Bools  # (uses,) From a source whose jargon is to count as new.
    entries: Ints  # Sorted. Those that were some unit's likeliest,
    frequencies: Ints  # and how often.


def main(build: Path, shards: int = SHARDS, seed: int = 0) -> None:
    reader, random = Reader.of(build), np.random.default_rng(seed)
    chosen = spread(shards_in(build), shards)
    samples, found, is_technical = [], [], []
    taken: dict[int, int] = defaultdict(int)
    for number, index in enumerate(track(random.permutation(len(chosen)), "Reading"), 1):
        contexts, units = reader.read(tokens_of(chosen[index]))
        candidates = units.candidates
        entries = candidates.entry[candidates.unit.searchsorted(np.arange(len(units.head)))]
        found.append(entries)
        # The allowance grows shard by shard, so that a common word's uses come from them all.
        allowed, kept = -(-MOST_USES * number // len(chosen)), []
        order = random.permutation((~units.is_part).nonzero()[0])
        for unit, entry in zip(order.tolist(), entries[order].tolist(), strict=True):
            if taken[entry] < allowed:
                taken[entry] += 1
                kept.append(unit)
        samples.append(Sample.of(contexts, selected(units, np.sort(kept))))
        is_technical += [not _TECHNICAL.isdisjoint([chosen[index].domain, chosen[index].source])] * len(kept)
    raw = RawUses(
        Sample.joined(samples), np.array(is_technical), *np.unique(np.concatenate(found), return_counts=True)
    )
    save_part(raw, build / "raw_uses", "raw")
    print(f"Described {len(raw.sample):,} uses of {len(raw.entries):,} entries.")


def load_raw(build: Path) -> RawUses:
    return load_part(RawUses, build / "raw_uses", "raw")


def spread(shards: list[Shard], count: int) -> list[Shard]:
    """The sources take turns. Tatoeba's short textbook sentences are read only if there is nothing else."""
    by_source = defaultdict(list)
    for shard in [each for each in shards if each.source != "tatoeba"] or shards:
        by_source[shard.source].append(shard)
    turns = [
        ((turn + 0.5) / _WEIGHTS.get(source, 1), source, own[index])
        for source, own in by_source.items()
        for turn, index in enumerate(np.random.default_rng(0).permutation(len(own)))
    ]
    return [shard for *_, shard in sorted(turns, key=lambda each: each[:2])[:count]]


def tokens_of(shard: Shard) -> Tokens:
    """Without the sentences of Tatoeba that are reported on."""
    tokens = shard.tokens()
    if shard.source != "tatoeba":
        return tokens
    texts = [""] * len(tokens.text_ends)
    for position, text in enumerate(tokens.text_of(np.arange(len(tokens))).tolist()):
        if surface := tokens.form(position).surface:
            texts[text] = texts[text].ljust(tokens.starts[position]) + surface
    # The tokens do not tell which kind of space a sentence had, and so which split it is in.
    return tokenize(text for text in texts if " " not in text and split_of(text) != "reported")


if __name__ == "__main__":
    typer.run(main)
