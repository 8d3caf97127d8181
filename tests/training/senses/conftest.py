import shutil
from pathlib import Path

import pytest

from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import save_part
from training.dictionary import pack
from training.entries import train as entries


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[3] / "training" / "sample"


@pytest.fixture
def data(sample, tmp_path):
    return Path(shutil.copytree(sample, tmp_path / "data"))


@pytest.fixture(scope="session")
def build(sample, tmp_path_factory):
    """The sample's dictionary and entries, with the bundled word vectors and network."""
    folder = tmp_path_factory.mktemp("build")
    for name in ("lexicon", "network"):
        save_part(getattr(load_model(), name), folder / name, name)
    pack.main(sample, folder)
    entries.main(sample, folder)
    return folder
