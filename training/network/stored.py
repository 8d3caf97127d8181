"""A network on disk, as the package runs it. Training can go on from it, and it holds no pickle."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.network import Network
from spacy_newsense.typos.edit_head import EditHead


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
        )

    def save(self, folder: Path) -> None:
        """The folder never holds parts of two networks."""
        partial = folder.with_name(f"{folder.name}.partial")
        for name, part in self._asdict().items():
            save_part(part, partial, name)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
