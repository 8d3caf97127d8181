"""The uses of an entry that the model has learnt from, which a corpus's uses are compared with."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, expand_ranges
from ..senses.classifier import SenseModel
from ..senses.encoder import LENGTH
from ..senses.inventory import Register
from ..senses.keys import is_listed, sense_key


class KnownUses(NamedTuple):
    centres: Floats  # (senses, dimensions) These and the vectors have length 1.
    vectors: Floats  # (kept uses, dimensions)
    features: Ints  # (kept uses, COLUMNS)
    senses: Ints  # (kept uses,) An index into `centres`.


def known_uses(model: SenseModel, entry: int, *, unlisted: bool) -> KnownUses:
    """Those of its ordinary senses, or in a search for `unlisted` senses of all the listed ones."""
    inventory, labelled = model.inventory, model.labelled
    bounds = np.array([sense_key(entry, 0), sense_key(entry + 1, 0)], dtype=inventory.keys.dtype)
    senses = np.arange(*inventory.keys.searchsorted(bounds))
    is_new = inventory.are(Register.MARKED, senses)
    if unlisted or is_new.all():
        is_new = ~is_listed(inventory.keys[senses])
    rows = inventory.described[senses[~is_new]]
    rows = rows[rows > 0]
    owners, kept = expand_ranges(labelled.starts[rows], labelled.starts[rows + 1])
    return KnownUses(
        labelled.centres[rows] / LENGTH, labelled.vectors[kept] / LENGTH, labelled.features[:, kept].T, owners
    )
