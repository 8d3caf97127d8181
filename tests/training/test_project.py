"""project.yml agrees with the code. CI also trains the sample through it."""

import bz2
import gzip
import tarfile
from pathlib import Path

import pytest
from weasel.util import load_project_config

from training.data.check import find_problems
from training.data.credits import SAMPLE

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def project():
    return load_project_config(ROOT)


def test_each_dependency_exists_or_is_made_by_an_earlier_step(project):
    made = set()
    for command in project["commands"]:
        assert [dep for dep in command.get("deps", []) if dep not in made and not (ROOT / dep).exists()] == []
        made.update(command.get("outputs", []))


def test_the_assets_as_published_are_a_whole_data_folder(project, tmp_path):
    for asset in project["assets"]:
        file = tmp_path / asset["dest"]
        file.parent.mkdir(parents=True, exist_ok=True)
        (source,) = SAMPLE.glob(f"*/{file.name.partition('.')[0]}.*")
        assert asset["url"].endswith(file.name)
        assert list(find_problems(tmp_path / "assets"))
        if ".tar" in file.suffixes:
            with tarfile.open(file, "w:bz2") as archive:
                archive.add(source, source.name)
        else:
            file.write_bytes({".bz2": bz2, ".gz": gzip}[file.suffix].compress(source.read_bytes()))
    assert list(find_problems(tmp_path / "assets")) == []
