"""Step `senses`: learns each sense from its labelled uses and from raw text, and weighs the evidence."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Bools, Floats, Ints, find, ranks_in
from spacy_newsense.senses.classifier import RAREST, SenseModel
from spacy_newsense.senses.encoder import UseEncoder
from spacy_newsense.senses.inventory import Register
from spacy_newsense.senses.keys import entry_of
from spacy_newsense.senses.labelled import LabelledUses
from spacy_newsense.senses.uses import FEATURES
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import WordVectors

from .labelled_uses import load_labelled
from .learn_encoder import SenseSpace
from .raw_uses import RawUses, load_raw
from .sample import Encoded, Reader, Sample
from .self_training import Guesses, guess, with_shares
from .weigh import START, weighed

MOST_RAW_USES = 150  # Of an entry.
MOST_KEPT = 12  # Of a sense's labelled uses. The rest only count towards its centre.
_SURE = 0.85  # The chance from which a raw use may be kept.
RAW_KEPT = 0.3  # An entry keeps so many raw uses, times the root of its frequency,
_LEAST_RAW_KEPT, _MOST_RAW_KEPT = 3, 10  # but none if that gives fewer than the first.


# One thread is the fastest for such small matrices, and sums them in the same order on every run.
@threadpool_limits.wrap(1)
def main(build: Path, seed: int = 0) -> None:
    space, words = load_part(SenseSpace, build / "sense_space", "space"), Reader.of(build).lexicon.vectors
    material = Material.of(space.encoder, words, load_labelled(build), load_raw(build), seed)
    model = learn_senses(
        space, material, Encoded.of(load_labelled(build, "held_out", "tuning"), space.encoder, words)
    )
    save_part(model, build / "senses", "senses")
    print(
        f"Learnt from {len(material.labelled.sample):,} labelled uses. Kept {len(model.labelled.vectors):,}."
    )


@dataclass(frozen=True)
class Material:
    labelled: Encoded  # The most worth keeping first.
    raw: Encoded  # In random order.
    is_technical: Bools
    entries: Ints
    frequencies: Ints

    @classmethod
    def of(
        cls, encoder: UseEncoder, words: WordVectors, labelled: Sample, raw: RawUses, seed: int
    ) -> "Material":
        order = np.random.default_rng(seed).permutation(len(raw.sample))
        some = order[ranks_in(raw.sample.likeliest_entries[order]) < MOST_RAW_USES]
        encoded = (Encoded.of(each, encoder, words) for each in (labelled, raw.sample.select(some)))
        return cls(next(encoded), next(encoded), raw.is_technical[some], raw.entries, raw.frequencies)


def learn_senses(space: SenseSpace, material: Material, tuning: Encoded) -> SenseModel:
    features = material.raw.sample.features
    rates = np.bincount(features.ravel(), minlength=FEATURES) / len(features)
    common = (rates > RAREST).nonzero()[0].astype(np.uint16)
    none = np.zeros(0, dtype=int)
    labelled = _learnt(space, material, Guesses(none, none, np.zeros(0)))
    model = SenseModel(
        space.inventory, space.encoder, labelled, common, rates[common].astype(np.float32), START
    )
    guesses = guess(weighed(model, tuning), material.raw)
    # Jargon that JMdict lacks would pass for an ordinary sense, and then be known.
    is_special = space.inventory.are(Register.MARKED | Register.FIELD, guesses.sense)
    guesses = Guesses._make(each[is_special | ~material.is_technical[guesses.use]] for each in guesses)
    inventory = with_shares(space.inventory, guesses)
    return weighed(replace(model, inventory=inventory, labelled=_learnt(space, material, guesses)), tuning)


def _learnt(space: SenseSpace, material: Material, guesses: Guesses) -> LabelledUses:
    inventory, labelled, raw = space.inventory, material.labelled, material.raw
    senses = np.concatenate([find(inventory.keys, labelled.sample.labels[:, 0]), guesses.sense])
    size = len(labelled.sample)
    is_kept = np.concatenate([ranks_in(senses[:size]) < MOST_KEPT, _are_kept(space, material, guesses)])
    # A particle is never scored, and is too common for its uses to be worth comparing one by one.
    is_kept &= ~inventory.are(Register.FUNCTION_WORD, senses)
    return LabelledUses.learn(
        inventory.described[senses],
        np.concatenate([labelled.vectors, raw.vectors[guesses.use]]),
        np.concatenate([labelled.sample.features, raw.sample.features[guesses.use]]),
        np.pad(space.glosses, ((1, 0), (0, 0))).astype(np.float32),
        np.concatenate([np.ones(size), guesses.weights()]),
        is_kept.nonzero()[0],
    )


def _are_kept(space: SenseSpace, material: Material, guesses: Guesses) -> Bools:
    """Some sure raw uses of each common word's ordinary senses, as known uses for the new-sense score."""
    is_kept = (guesses.probability >= _SURE) & ~space.inventory.are(Register.MARKED, guesses.sense)
    entries = entry_of(space.inventory.keys[guesses.sense[is_kept]])
    allowed: Floats = (
        RAW_KEPT * np.sqrt(np.append(material.frequencies, [0]))[find(material.entries, entries)]
    )
    is_kept[is_kept] = (allowed >= _LEAST_RAW_KEPT) & (
        ranks_in(entries) < np.minimum(allowed, _MOST_RAW_KEPT)
    )
    return is_kept


if __name__ == "__main__":
    typer.run(main)
