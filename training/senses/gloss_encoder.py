"""Reads English glosses with a pretrained sentence encoder. Only training does: none of it is shipped."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Floats, find, groups_of, keys_of
from spacy_newsense.dictionary.entries import Sense

ENCODER, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_GLOSSES, _LONGEST, _BATCH_TOKENS = 3, 24, 1024


def encoded(senses: Sequence[Sense], build: Path) -> Floats:
    """A vector of length 1 for each sense. They are kept in the build folder, as they take minutes."""
    texts = [", ".join(sense.glosses[:_GLOSSES]) for sense in senses]
    wanted, path = keys_of(texts), build / "glosses" / f"{REVISION}.npz"
    keys, vectors = np.empty(0, dtype=np.uint64), []
    if path.exists():
        with np.load(path) as kept:
            keys, vectors = kept["keys"], [kept["vectors"]]
    if missing := sorted({texts[each] for each in np.flatnonzero(find(keys, wanted) < 0)}):
        keys = np.concatenate([keys, keys_of(missing)])
        order = np.argsort(keys)
        keys, vectors = keys[order], [np.concatenate([*vectors, _encode(missing)])[order]]
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path.with_suffix(".new.npz"), keys=keys, vectors=vectors[0])
        path.with_suffix(".new.npz").replace(path)
    return vectors[0][find(keys, wanted)].astype(np.float32)


def _encode(texts: list[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    whole = AutoModel.from_pretrained(ENCODER, revision=REVISION).eval()
    model = torch.ao.quantization.quantize_dynamic(whole, {torch.nn.Linear}, torch.qint8)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)
    ids = tokenizer(texts, truncation=True, max_length=_LONGEST)["input_ids"]
    vectors = np.empty((len(texts), whole.config.hidden_size), dtype=np.float16)
    # Texts of one length need no padding.
    for alike in groups_of(np.array([len(each) for each in ids])):
        for batch in np.array_split(alike, len(alike) * len(ids[alike[0]]) // _BATCH_TOKENS + 1):
            with torch.inference_mode():
                states = model(torch.tensor([ids[each] for each in batch])).last_hidden_state
            vectors[batch] = torch.nn.functional.normalize(states.mean(1)).numpy()
    return vectors
