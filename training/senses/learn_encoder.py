"""Step `use-encoder`: lists the senses, and learns the space in which uses and glosses are compared."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.senses.encoder import UseEncoder
from spacy_newsense.senses.inventory import Inventory, Register
from spacy_newsense.senses.keys import entry_of
from spacy_newsense.store.parts import save_part

from ..dictionary.built import load_dictionary, load_entries
from .encoder import STEPS, train_encoder
from .inventory import glosses_of, inventory_of
from .labelled_uses import load_labelled
from .labels.label import SenseNames
from .labels.written import written_senses
from .raw_uses import load_raw
from .sample import Reader, Sample

_LEAST_USES = 4  # For an entry of one sense to be worth a vector.
_USES_A_STEP = 30  # A smaller corpus would only be learnt by heart.


@dataclass(frozen=True)
class SenseSpace:
    inventory: Inventory
    encoder: UseEncoder
    glosses: Floats  # For each of the inventory's DESCRIBED senses.


@threadpool_limits.wrap(1)
def main(build: Path, steps: int = STEPS, seed: int = 0) -> None:
    torch.set_num_threads(1)
    entries, words = load_entries(build), Reader.of(build).lexicon.vectors
    raw, labelled = load_raw(build).sample, load_labelled(build)
    written = list(written_senses(SenseNames(load_dictionary(build))))
    inventory = inventory_of(entries, written)
    is_described = _are_described(inventory, entries, raw, labelled)
    inventory = replace(
        inventory, registers=inventory.registers | is_described * np.uint8(Register.DESCRIBED)
    )
    keys, shares = inventory.keys[is_described], inventory.probabilities[is_described]
    glosses, steps = (
        glosses_of(keys, entries, written, words, build),
        min(steps, len(raw) // _USES_A_STEP + 1),
    )
    encoder, vectors = train_encoder(raw, labelled, keys, shares, glosses, words, steps, seed)
    save_part(SenseSpace(inventory, encoder, vectors.astype(np.float16)), build / "sense_space", "space")
    print(f"Trained the encoder for {steps:,} steps, with {len(keys):,} senses.")


def _are_described(inventory: Inventory, entries: dict[int, Entry], raw: Sample, labelled: Sample) -> Bools:
    """Those of the entries that the corpora use, are common and have a choice of senses, or are slang."""
    keys = inventory.keys
    slang = entry_of(keys[inventory.are(Register.MARKED, np.arange(len(keys)))])
    seen, uses = np.unique(raw.entry, return_counts=True)
    common = [each.number for each in entries.values() if any(form.priorities for form in each.readings)]
    numbers, sizes = np.unique(entry_of(keys), return_counts=True)
    polysemous = np.intersect1d(numbers[sizes > 1], np.union1d(seen, common))
    least = min(_LEAST_USES, len(raw) // 100_000)
    chosen = [seen[uses >= least], polysemous, slang, labelled.entry, entry_of(labelled.labels.ravel())]
    return np.isin(entry_of(keys), np.concatenate(chosen))


if __name__ == "__main__":
    typer.run(main)
