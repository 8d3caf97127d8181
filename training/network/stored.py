"""A network on disk, as the package runs it. Training can go on from it, and it holds no pickle."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.errors import InputError
from spacy_newsense.store import BUNDLED
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.network import Network
from spacy_newsense.typos.edit_head import EditHead

_VECTORS = "vectors.sha256"


@dataclass
class Progress:
    rounds: int = 0
    tokens_into_round: int = 0
    tokens: int = 0
    cpu_seconds: float = 0.0  # Of the process that learns, without its workers.


class StoredNetwork(NamedTuple):
    network: Network
    edits: EditHead
    progress: Progress
    vectors: str  # The `digest_of` the word vectors that it was trained with.

    @classmethod
    def load(cls, folder: Path) -> "StoredNetwork":
        """From a folder that `save` wrote, or from a whole model, whose progress counts from nothing."""
        if (folder / "progress.json").is_file():
            names, progress = ("network", "edits"), load_part(Progress, folder, "progress")
        elif (folder / "model.network.json").is_file():
            names, progress = ("model.network", "model.typos.edits"), Progress()
        else:
            raise InputError(
                f"{folder} holds no network. Give a model, or a folder that the step `network` wrote."
            )
        return cls(
            load_part(Network, folder, names[0], mapped=False),
            load_part(EditHead, folder, names[1], mapped=False),
            progress,
            _vectors_of(folder),
        )

    def save(self, folder: Path) -> None:
        """The folder never holds parts of two networks."""
        partial = folder.with_name(f"{folder.name}.partial")
        for name in ("network", "edits", "progress"):
            save_part(getattr(self, name), partial, name)
        (partial / _VECTORS).write_text(self.vectors, encoding="ascii")
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)


def digest_of(vectors: WordVectors) -> str:
    """Without their classes, which the network does not read."""
    arrays = vectors.keys, vectors.rows, vectors.table
    return hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()


def _vectors_of(folder: Path) -> str:
    """A model holds its own. A network that names none has the bundled model's."""
    if (folder / _VECTORS).is_file():
        return (folder / _VECTORS).read_text(encoding="ascii")
    model = folder if (folder / "model.lexicon.json").is_file() else BUNDLED
    return digest_of(load_part(WordVectors, model, "model.lexicon.vectors"))
