"""A vector for every sense: the word vector that a word with only that sense would have.

Words teach how glosses turn into word vectors, since each word has both. No use is labelled for this.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from spacy_newsense.arrays import Floats, keys_of
from spacy_newsense.text.lexicon import VECTOR_LENGTH

from .dictionary import SenseId
from .encoder import encoded
from .glosses import GlossSpace
from .material import Material

# The vector of a rarer word is often only that of some neighbour.
LEAST_USES, ENOUGH_USES = 12, 400
LEAST_TEACHERS = 2000  # Fewer words cannot teach so many weights.
_HIDDEN, _EPOCHS, _BATCH, _RATE = 512, 8, 512, 2e-3
_INPUT_GAIN, _SHARPNESS = 12, 12


def sense_vectors(
    material: Material, senses: Sequence[SenseId], shares: Mapping[str, Floats], seed: int
) -> tuple[Floats, Floats]:
    """Vectors of length 1, and how specific each sense's glosses are. `shares` are those of words' senses."""
    vectors = material.lexicon.vectors
    rows = dict(zip(material.words, vectors.rows_of(keys_of(list(material.words))).tolist(), strict=True))
    counts = {word: len(material.pool.uses.get(word, ())) for word, row in rows.items() if row}
    teachers = [word for word, count in counts.items() if count >= LEAST_USES]
    listed = [sense for word in teachers for sense in material.words[word].senses]
    number = {sense: index for index, sense in enumerate(dict.fromkeys([*senses, *listed]))}
    sums = GlossSpace(material.dictionary, vectors).sums(list(number))
    lengths, described = np.linalg.norm(sums[: len(senses)], axis=1), normalize(sums).astype(np.float32)
    if len(teachers) < LEAST_TEACHERS:
        return described[: len(senses)], lengths

    read = encoded([material.dictionary.sense(sense) for sense in number], material.build)
    described = np.hstack([read - read.mean(axis=0), described])
    starts = np.cumsum([0, *(len(material.words[word].senses) for word in teachers)])
    parts = np.concatenate([shares.get(word, np.ones(1)) for word in teachers]).astype(np.float32)
    inputs = csr_array((parts, [number[each] for each in listed], starts), (len(teachers), len(number)))
    outputs = vectors.matrix[[rows[word] for word in teachers]] / VECTOR_LENGTH
    weights = np.sqrt(np.minimum([counts[word] / ENOUGH_USES for word in teachers], 1)).astype(np.float32)
    taught, asked = (inputs @ described, outputs, weights), described[: len(senses)]
    # The line is better at senses in different fields, and the network at those that are close.
    return normalize(normalize(asked @ _slopes(*taught)) + _by_network(*taught, asked, seed)), lengths


def _slopes(inputs: Floats, outputs: Floats, weights: Floats) -> Floats:
    weighted = inputs.T * weights
    return np.linalg.solve(weighted @ inputs + np.eye(len(weighted), dtype=np.float32), weighted @ outputs)


def _by_network(inputs: Floats, outputs: Floats, weights: Floats, asked: Floats, seed: int) -> Floats:
    """It learns to tell each word's glosses from those of the other words in a batch."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    width, size = inputs.shape[1], outputs.shape[1]
    straight = nn.Linear(width, size)
    bent = nn.Sequential(
        nn.Dropout(0.1), nn.Linear(width, _HIDDEN), nn.GELU(), nn.Dropout(0.3), nn.Linear(_HIDDEN, size)
    )

    def predict(rows: Floats) -> torch.Tensor:
        scaled = torch.tensor(rows * _INPUT_GAIN, dtype=torch.float32)
        return nn.functional.normalize(straight(scaled) + bent(scaled))

    steps = _EPOCHS * len(inputs) // _BATCH
    optimiser = torch.optim.AdamW([*straight.parameters(), *bent.parameters()], weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    chances = weights.astype(float) / weights.sum(dtype=float)
    for batch in np.random.default_rng(seed).choice(len(inputs), (steps, _BATCH), p=chances):
        logits = torch.tensor(outputs[batch]) @ predict(inputs[batch]).T * _SHARPNESS
        optimiser.zero_grad()
        nn.functional.cross_entropy(logits, torch.arange(_BATCH)).backward()
        optimiser.step()
        schedule.step()
    bent.eval()
    with torch.no_grad():
        return predict(asked).numpy()
