"""Runs the recipe of the senses again, with something withheld from it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_newsense.model import Model
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part, save_part

from ..senses import labelled_uses, learn_encoder, raw_uses, train


def relearnt(model: Model, data: Path, build: Path, seed: int, unread: Collection[str] = ()) -> Model:
    """With senses learnt on the model's lexicon, and from no raw or labelled use of the `unread` corpora.

    The other parts stay as they are, so the context network has still read those corpora.
    """
    with TemporaryDirectory() as temporary:
        own_data, own_build = Path(temporary, "data"), Path(temporary, "build")
        corpora = (path for path in data.glob("corpora/*/*") if path.name.partition(".")[0] not in unread)
        _link([*corpora, *(path for path in data.iterdir() if path.name != "corpora")], data, own_data)
        shards = (path for path in build.glob("tokens/*/*") if path.name not in unread)
        parts = (
            path for name in ("dictionary", "network", "entries", "glosses") for path in build.glob(name)
        )
        _link([*shards, *parts], build, own_build)
        save_part(model.lexicon, own_build / "lexicon", "lexicon")
        raw_uses.main(own_build, seed=seed)
        labelled_uses.main(own_data, own_build, seed=seed)
        learn_encoder.main(own_build, seed=seed)
        train.main(own_build, seed=seed)
        return replace(model, senses=load_part(SenseModel, own_build / "senses", "senses", mapped=False))


def _link(paths: Iterable[Path], old: Path, new: Path) -> None:
    for path in paths:
        link = new / path.relative_to(old)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path.absolute(), path.is_dir())
